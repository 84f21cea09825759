# shellcheck shell=bash
# For a distribution that has dropped Oclgrind: the packages of an older release, from the user's
# own mirror, checked by apt and unpacked into one folder. Deleting that folder undoes it.

own_simulator=${XDG_DATA_HOME:-$HOME/.local/share}/clsandbox/simulator

# From ldd's output, the files of the libraries, but for those that every system has.
loaded_files() {
  sed -n 's|.* => \(/.*\) (0x.*|\1|p' | sort -u |
    grep -Ev '/(ld-linux|lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s)\.so)'
}

# Copies Oclgrind from the tree of packages $1 into the flat folder $2, where the programs look.
copy_oclgrind() {
  local lib
  lib=$1/usr/lib/$(uname -m)-linux-gnu
  mkdir -p "$2" &&
    cp "$1/usr/lib/oclgrind/liboclgrind-rt-icd.so" "$lib"/liboclgrind-*.so \
      "$lib"/oclgrind/*/{*-64.pch,*.h} "$2"
}

# The address of the distribution's own archive among the user's sources. The arguments are the
# apt-get to ask, whose lists must be fetched.
own_mirror() {
  # shellcheck disable=SC2016
  "$@" indextargets --format '$(ORIGIN)=$(LABEL) $(REPO_URI)' 'Identifier: Packages' 'Component: main' |
    awk '$1 ~ /^(Debian=Debian|Ubuntu=Ubuntu)$/ && !found++ { print $2 }'
}

# Works in the empty folder $1, and leaves the result in $1/simulator.
download_simulator() {
  # own_apt then keeps its lists here.
  local own_packages=$1 tree=$1/root machine mirror keyring release older file
  machine=$(uname -m)-linux-gnu
  keyring=/usr/share/keyrings/debian-archive-keyring.gpg release='bookworm main'
  if grep -qE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
    keyring=/usr/share/keyrings/ubuntu-archive-keyring.gpg release='noble main universe'
  fi
  mkdir -p "$1"/{apt/lists/partial,apt/archives/partial,nothing} && : >"$1/status" || return
  # One source that is out of order must not keep the others from being used.
  own_apt apt-get update -qq || true
  mirror=$(own_mirror own_apt apt-get)
  [[ $mirror ]] || { echo "None of your apt sources that answer is Debian's or Ubuntu's." && return 1; }
  echo "deb [signed-by=$keyring] $mirror $release" >"$1/sources.list"

  # apt sees that release alone, on a system where nothing is installed.
  older=(own_apt apt-get -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts="$1/nothing"
    -o Dir::Etc::Preferences="$1/status" -o Dir::Etc::PreferencesParts="$1/nothing"
    -o APT::Default-Release= -o Dir::State::status="$1/status" -o APT::Get::AllowUnauthenticated=false)
  "${older[@]}" update -qq --error-on=any &&
    "${older[@]}" install -qq --download-only --no-install-recommends oclgrind liboclgrind-dev &&
    extract_packages "$1/apt/archives" "$tree" && copy_oclgrind "$tree" "$1/simulator" || return

  # The system's C and C++ libraries are newer, and serve.
  rm -f "$tree"{,/usr}/lib/"$machine"/lib{c,m,dl,rt,pthread,stdc++,gcc_s}.so*
  LD_LIBRARY_PATH=$tree/usr/lib/$machine:$tree/lib/$machine ldd "$1"/simulator/*.so |
    loaded_files | xargs -d '\n' cp -Lf -t "$1/simulator" &&
    cp -r "$tree/usr/include" "$1/simulator" && mkdir "$1/simulator/licences" || return
  for file in "$tree"/usr/share/doc/*/copyright; do
    cp "$file" "$1/simulator/licences/$(basename "$(dirname "$file")")" || return
  done
}

has_simulator() {
  [[ -d $own_simulator || -d /usr/include/oclgrind || -d /usr/local/include/oclgrind ]]
}

# After a failure it waits a day, so that a machine with no network starts at once. With an
# argument it tries in any case.
get_simulator() {
  local failed=$own_simulator.log unpacked=$own_packages/root work
  if has_simulator || [[ -n ${CLSANDBOX_NO_SIMULATOR:-} ]] ||
    [[ $# == 0 && -n $(find "$failed" -mtime -1 2>/dev/null) ]]; then
    return
  fi
  mkdir -p "$(dirname "$own_simulator")"
  if [[ -d $unpacked/usr/include/oclgrind ]]; then
    copy_oclgrind "$unpacked" "$own_simulator" && ln -s "$unpacked/usr/include" "$own_simulator"
    return
  elif command -v apt-get >/dev/null; then
    say "This distribution has no Oclgrind, the simulator. Unpacking an older release's into $own_simulator."
    work=$(mktemp -d "$own_simulator.XXXXXX")
    download_simulator "$work" >"$failed" 2>&1 && mv -T "$work/simulator" "$own_simulator" && rm "$failed"
    rm -r "$work"
  else
    echo "This system has no apt." >"$failed"
  fi
  [[ -e $failed ]] || return 0
  say "The simulator could not be had:"
  tail -n 5 "$failed" | sed 's/^/  /' >&2
  say "The lessons work without it, but races are not found, passes are provisional, and there is no"
  say "replay and no grading. ./run doctor tries again; docs/install.md has other ways to get it."
}
