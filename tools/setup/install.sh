# shellcheck shell=bash
# Gets the packages of packages.txt: through apt where that is allowed, and else into a folder of
# the user's. Sourced by ./run and .ci/run.

setup=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tools/setup/unpack.sh
. "$setup/unpack.sh"
# shellcheck source=tools/setup/simulator.sh
. "$setup/simulator.sh"

say() { printf '%s\n' "$*" >&2; }

# The lines of packages.txt for some groups, without the group.
packages_of() {
  awk -v groups=" $* " 'index(groups, " " $1 " ") && NF > 1 { $1 = ""; print substr($0, 2) }' \
    "$setup/packages.txt"
}

list_packages() {
  say "clsandbox needs these, with their development files. The names on the left are Debian's."
  packages_of "$@" | while read -r name purpose; do printf '  %-22s %s\n' "$name" "$purpose" >&2; done
  say "docs/install.md has the steps for other systems."
}

is_installed() {
  [[ -e $own_packages/have/$1 || $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == *installed &&
    $(dpkg-query -W -f '${db:Status-Status}' "$1") != *not-installed ]]
}

# Prints those of the packages that can be had; only `extra` and `peers` may be left out.
# The first argument is the apt-cache command to ask.
obtainable() {
  local ask=$1 optional name
  shift
  optional=" $(packages_of extra peers | cut -d' ' -f1 | tr '\n' ' ')"
  for name in "$@"; do
    if [[ $optional != *" $name "* || $(LC_ALL=C "$ask" policy "$name") == *"Candidate: "[0-9]* ]]; then
      echo "$name"
    else
      [[ $name == *oclgrind* ]] || say "This distribution has no $name. Carrying on without it."
      mkdir -p "$own_packages/have" && touch "$own_packages/have/$name"
    fi
  done
}

# Asking sudo itself would prompt those who have no rights for a password.
may_use_sudo() {
  [[ -z ${CLSANDBOX_NO_SUDO:-} ]] && command -v sudo >/dev/null &&
    { sudo -n true 2>/dev/null || [[ " $(id -nG) " =~ \ (sudo|admin|wheel)\  ]]; }
}

install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    # Without apt, CMake finds out what is missing, and a failure lists the packages.
    command -v cmake >/dev/null && command -v ninja >/dev/null && return
    list_packages "$@"
    exit 1
  fi

  local name missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for name in $(packages_of "$@" | cut -d' ' -f1); do
    is_installed "$name" || missing+=("$name")
  done
  if ((${#missing[@]} > 0)); then
    if ((EUID == 0)) || may_use_sudo; then
      say "Installing with apt: ${missing[*]}"
      if ((EUID != 0)); then
        say "sudo is used for this and nothing else. CLSANDBOX_NO_SUDO=1 ./run does without it."
        as_root=(sudo "${as_root[@]}")
      fi
      "${as_root[@]}" apt-get update -qq >&2 || say "Some package lists are out of date. Trying anyway."
      mapfile -t missing < <(obtainable apt-cache "${missing[@]}")
      ((${#missing[@]} == 0)) || "${as_root[@]}" apt-get install -y -q --no-install-recommends "${missing[@]}" >&2
    else
      say "No sudo here, so these are unpacked into $own_packages: ${missing[*]}"
      unpack_packages "${missing[@]}"
    fi
  fi
  use_unpacked_packages
}
