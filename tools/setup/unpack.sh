# shellcheck shell=bash
# For a user without root: the distribution's own packages, checked by apt and unpacked into a
# folder. Deleting that folder undoes it.

own_packages=${XDG_DATA_HOME:-$HOME/.local/share}/clsandbox/packages

own_apt() {
  "$1" -o Dir::State::Lists="$own_packages/apt/lists" -o Dir::Cache="$own_packages/apt" \
    -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

own_apt_cache() { own_apt apt-cache "$@"; }

# Unpacks the .deb files of the folder $1 into the tree $2.
extract_packages() {
  mkdir -p "$2" && find "$1" -name '*.deb' -print0 |
    xargs -0 -P "$(getconf _NPROCESSORS_ONLN)" -I{} dpkg-deb --extract {} "$2"
}

unpack_packages() {
  local tree=$own_packages/root wanted needed=() name file target
  mkdir -p "$own_packages"/{apt/lists/partial,apt/archives/partial,have,debs} "$tree"
  own_apt apt-get update -qq >&2
  mapfile -t wanted < <(obtainable own_apt_cache "$@")
  for name in $(own_apt apt-get install --simulate --no-install-recommends "${wanted[@]}" |
    awk '$1 == "Inst" { print $2 }'); do
    [[ -e $own_packages/have/$name ]] || needed+=("$name")
  done
  if ((${#needed[@]} > 0)); then
    (cd "$own_packages/debs" && own_apt apt-get download -q "${needed[@]}" >&2)
    say "Unpacking ${#needed[@]} packages."
    extract_packages "$own_packages/debs" "$tree"
  fi

  # A link may mean another unpacked file, or one that the system already has.
  find "$tree" -type l -print0 | while IFS= read -r -d '' file; do
    target=$(readlink "$file")
    if [[ $target == /* && $target != "$tree"/* && (-e $tree$target || -L $tree$target) ]]; then
      ln -sfn "$tree$target" "$file"
    elif [[ $target != /* && ! -e $file ]]; then
      target=$(dirname "${file#"$tree"}")/$target
      [[ ! -e $target ]] || ln -sfn "$target" "$file"
    fi
  done
  # Packages' own descriptions and scripts name /usr.
  find "$tree" -type f -name '*.pc' -exec sed -i -E "s#(=|-I|-L)/usr#\\1$tree/usr#g" {} +
  find "$tree" -type f \( -name libc.so -o -name libm.so \) -exec sed -i -E \
    "s# /usr/lib/[^ ]*/([^ /]*\\.a)# \\1#g" {} +
  local python=$tree/usr/bin/python3
  [[ -e $python ]] || python=/usr/bin/python3
  for file in "$tree"/usr/bin/{glad,websockify}; do
    [[ ! -e $file ]] || sed -i "1s|.*|#!/usr/bin/env -S '$python'|" "$file"
  done
  # The X server runs xkbcomp from a folder that is compiled into it. An empty name means PATH.
  [[ ! -e $tree/usr/bin/Xtigervnc ]] ||
    LC_ALL=C sed -i 's|\x00/usr/bin\x00|\x00\x00usr/bin\x00|' "$tree/usr/bin/Xtigervnc"
  # These links are made by scripts that only a real installation runs.
  [[ ! -e $tree/usr/bin/gcc ]] || ln -sf gcc "$tree/usr/bin/cc"
  [[ ! -e $tree/usr/bin/g++ ]] || ln -sf g++ "$tree/usr/bin/c++"
  if [[ -d $tree/etc/OpenCL/vendors ]]; then
    find /etc/OpenCL/vendors -name '*.icd' -exec ln -sf {} "$tree/etc/OpenCL/vendors/" \; 2>/dev/null || true
  fi

  (cd "$own_packages/have" && touch "${needed[@]}" "${wanted[@]}")
  rm -r "${own_packages:?}"/{apt,debs}
}

use_unpacked_packages() {
  local tree=$own_packages/root machine
  [[ -d $tree/usr ]] || return 0
  machine=$(uname -m)-linux-gnu
  local lib=$tree/usr/lib/$machine
  export PATH=$tree/usr/bin:$PATH
  export LD_LIBRARY_PATH=$lib:$lib/pulseaudio:$tree/lib/$machine:$tree/usr/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  export LIBRARY_PATH=$lib:$tree/lib/$machine
  # PoCL links each kernel against libgcc.
  local cxx='' folder
  for folder in "$tree/usr/lib/gcc/$machine"/*; do [[ ! -d $folder ]] || LIBRARY_PATH+=:$folder; done
  export C_INCLUDE_PATH=$tree/usr/include/$machine:$tree/usr/include
  # The C++ library's headers must come before the C library's, which they wrap.
  for folder in "$tree"/usr/include/{,"$machine"/}c++/*; do [[ ! -d $folder ]] || cxx+=$folder:; done
  export CPLUS_INCLUDE_PATH=$cxx$C_INCLUDE_PATH
  export PKG_CONFIG_PATH=$lib/pkgconfig:$tree/usr/lib/pkgconfig:$tree/usr/share/pkgconfig
  export CMAKE_PREFIX_PATH=$tree/usr
  export PYTHONPATH=$tree/usr/lib/python3/dist-packages
  [[ ! -d $tree/etc/OpenCL/vendors ]] || export OCL_ICD_VENDORS=${OCL_ICD_VENDORS:-$tree/etc/OpenCL/vendors}
  [[ ! -d $lib/dri ]] || export LIBGL_DRIVERS_PATH=$lib/dri:/usr/lib/$machine/dri
  [[ ! -d $tree/usr/share/glvnd ]] ||
    export __EGL_VENDOR_LIBRARY_DIRS=$tree/usr/share/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d
}
