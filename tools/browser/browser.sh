#!/usr/bin/env bash
# What --browser starts: clsandbox-browser PORT json|text PROGRAM WORDS...
#
#   browser -> websockify, on loopback -> a socket in a private folder -> Xvnc <- PROGRAM
#
# Two fresh secrets keep the machine's other users out: a token for websockify and a cookie for the
# X display. Neither appears on a command line, where ps would show it.
set -euo pipefail

if (($# < 3)); then
  echo "This program is a part of clsandbox. Try: clsandbox --browser" >&2
  exit 2
fi
wanted_port=$1 form=$2
shift 2
programs=$(dirname "$0")

fail() {
  printf '%s\n' "${@:2}" >&2
  exit "$1"
}

lacks() {
  fail 3 "--browser needs $1, which is not installed. From a checkout, ./run --browser installs it all." \
    "On Debian and Ubuntu the packages are tigervnc-standalone-server, matchbox-window-manager," \
    "novnc, websockify and xauth."
}

x_server=$(command -v Xtigervnc || command -v Xvnc) || lacks TigerVNC
for program in websockify matchbox-window-manager xauth setpriv setsid; do
  command -v $program >/dev/null || lacks $program
done
for novnc in {"$(dirname "$(command -v websockify)")/..",/usr}/share/{,webapps/}novnc ''; do
  [[ ! -e $novnc/core/rfb.js ]] || break
done
[[ $novnc ]] || lacks noVNC
((wanted_port == 0 || wanted_port >= 1024)) ||
  fail 2 "--browser takes a port from 1024 to 65535, not $wanted_port. A lesson goes before it, as in: clsandbox 04 --browser"

private=$(mktemp -d /tmp/clsandbox-browser.XXXXXX)
started=()

# Last started, first ended: the lesson still has its display while it saves its drafts.
finish() {
  trap '' INT TERM HUP
  for ((i = ${#started[@]} - 1; i >= 0; --i)); do
    kill -TERM "${started[i]}" 2>/dev/null || true
    wait "${started[i]}" 2>/dev/null || true
    kill -KILL -- "-${started[i]}" 2>/dev/null || true
  done
  rm -rf "$private"
}
trap finish EXIT
trap 'exit 130' INT
trap 'exit 143' TERM HUP

# Starts a program out of Ctrl+C's reach. It ends with this script, even if that is killed.
start() {
  setsid setpriv --pdeathsig TERM "$@" </dev/null &
  started+=($!)
}

# Waits until the file $1 matches $2. Fails if the program that was started last ends first.
await() {
  until grep -qs "$2" "$1"; do
    kill -0 "${started[-1]}" 2>/dev/null || return
    sleep 0.05
  done
}

secret() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }

# The server takes any cookie in its file. Clients look theirs up by the display's number, which is
# known only once the server has chosen it.
export XAUTHORITY=$private/cookie
cookie=$(secret)
: >"$XAUTHORITY"
xauth -q source - <<<"add :0 . $cookie"
keyboards=$(dirname "$x_server")/../share/X11/xkb
[[ -d $keyboards ]] || keyboards=/usr/share/X11/xkb
start "$x_server" -displayfd 3 -auth "$XAUTHORITY" -nolisten tcp -xkbdir "$keyboards" \
  -geometry 1280x720 -depth 24 -desktop clsandbox -AlwaysShared -SendPrimary=0 -SetPrimary=0 \
  -rfbport -1 -rfbunixpath "$private/screen" -SecurityTypes None \
  3>"$private/display" &>"$private/x.log"
await "$private/display" '^[0-9]' || fail 3 "TigerVNC did not start:" "$(tail -n 8 "$private/x.log")"
DISPLAY=:$(<"$private/display")
xauth -q source - <<<"add $DISPLAY . $cookie"
export DISPLAY SDL_VIDEODRIVER=x11 CLSANDBOX_IN_BROWSER=1
unset WAYLAND_DISPLAY

# It keeps the window as large as the screen, which follows the browser.
start matchbox-window-manager -use_titlebar no &>/dev/null

# NVIDIA's driver can draw for any X server, and lesson 12 can then share its textures.
if [[ -e /dev/nvidiactl && -z ${__GLX_VENDOR_LIBRARY_NAME:-} ]] &&
  [[ $(__GLX_VENDOR_LIBRARY_NAME=nvidia "$programs/clsandbox-system-probe" gl 2>&1) == NVIDIA* ]]; then
  export __GLX_VENDOR_LIBRARY_NAME=nvidia
fi

token=$(secret)
echo "$token: unix_socket:$private/screen" >"$private/token"
mkdir "$private/site"
cp "$programs/clsandbox-browser.html" "$private/site/index.html"
ln -s "$novnc" "$private/site/novnc"
ports=("$wanted_port")
((wanted_port != 0)) || ports=({6080..6179})
for port in "${ports[@]}"; do
  log=$private/websockify-$port.log
  start websockify --web "$private/site" --token-plugin TokenFile --token-source "$private/token" \
    "127.0.0.1:$port" &>"$log"
  await "$log" 'proxying from' && break
  unset 'started[-1]'
  grep -q 'Errno 98' "$log" || fail 3 "websockify did not start:" "$(tail -n 8 "$log")"
  [[ $port != "${ports[-1]}" ]] || fail 2 "Port $port is in use. Name another after --browser."
done

# The token follows a #, so it is in no request for a page.
url="http://localhost:$port/#$token"
tunnel="ssh -L $port:127.0.0.1:$port $(id -un)@$(uname -n)"
people=1
if [[ $form == json ]]; then
  printf '{"event":"browser","url":"%s"}\n' "$url"
  people=2
fi
cat >&"$people" <<END
Open this in a browser. Whoever has the address can act as you, so keep it to yourself.

  $url

If the browser is on another machine, first run this there:

  $tunnel

Ctrl+C ends the lesson.
END

start "$@"
wait "${started[-1]}"
