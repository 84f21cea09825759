#!/usr/bin/env bash
# Makes the portable archive from a finished build, and prints its path. See docs/install.md.
set -euo pipefail
build=$1
here=$(dirname "$0")
# shellcheck source=tools/setup/install.sh
. "$here/../setup/install.sh"

machine=$(uname -m)
system=/usr/lib/$machine-linux-gnu
if [[ ! -e $system/libpocl.so.2 || ! -e $build/bin/clsandbox-oclgrind.so ]]; then
  say "The archive is made of packages that apt has installed, with PoCL and the simulator among them."
  exit 2
fi
name=clsandbox-$("$build/bin/clsandbox" --version | cut -d' ' -f2)-linux-$machine
top=$build/package/$name
programs=$top/lib/clsandbox
rm -rf "$build/package"
say "Gathering $name."
cmake --install "$build" --prefix "$top" --strip >/dev/null
mkdir -p "$programs"/{libraries,spare,opencl/include,pocl/{bin,lib/driver,share}} "$top/licences"

# Copies files of the system into the folder $1, and remembers them for their licences.
taken=()
take() {
  cp -rL "${@:2}" "$1"
  taken+=("${@:2}")
}

if [[ ! -d $programs/simulator ]]; then
  copy_oclgrind / "$programs/simulator"
  taken+=("$system"/liboclgrind-*.so)
fi
take "$programs/pocl/lib/driver" "$system/libpocl.so.2" "$system/pocl"
take "$programs/pocl/share" /usr/share/pocl
take "$programs/pocl/bin" "/usr/bin/$machine-linux-gnu-ld.bfd"
# Clang, inside PoCL, looks for a linker of this name before it looks for ld.
install "$here/link_kernel.sh" "$programs/pocl/bin/$machine-pc-linux-gnu-ld"
take "$programs/opencl/include" /usr/include/CL
take "$programs/opencl" "$system/libOpenCL.so.1"
ln -s libOpenCL.so.1 "$programs/opencl/libOpenCL.so"
mapfile -t -O ${#taken[@]} taken < <(sed -n 's/^CLSANDBOX_FONT_.*:FILEPATH=//p' "$build/CMakeCache.txt")
# These are compiled into the programs.
taken+=(/usr/include/{imgui/imgui.h,CLI/CLI.hpp,nlohmann/json.hpp,CL/opencl.hpp} /usr/bin/glad)

programs_and_libraries() {
  find "$programs" -type f -exec grep -laP -m1 '^\x7fELF' {} + | grep -Ev '\.(bc|pch)$'
}

# The system's GL and GPU drivers load X11, Wayland, zlib and the like too, and break on an older
# copy. So only the libraries named here are always ours. The others are spares, for a system that
# has none of its own.
while read -r library; do
  case ${library##*/} in
    libclsandbox.* | libOpenCL.* | libpocl* | liboclgrind*) ;;
    libSDL2* | libfmt.* | libLLVM* | libclang* | libbfd* | libctf* | libstb.*) take "$programs/libraries" "$library" ;;
    *) take "$programs/spare" "$library" ;;
  esac
done < <(programs_and_libraries | LD_LIBRARY_PATH=$programs/simulator xargs -d '\n' ldd |
  loaded_files | grep -vF "$programs/")
programs_and_libraries | while read -r file; do
  up=\$ORIGIN/$(realpath --relative-to="${file%/*}" "$programs")
  own=$up:$up/opencl:$up/libraries:$up/simulator:$up/pocl/lib/driver:$up/pocl/lib/driver/pocl
  patchelf --set-rpath "$own:$system:/usr/lib64:/usr/lib:$up/spare" "$file"
done

# dpkg knows a file by its name under either /lib or /usr/lib.
realpath "${taken[@]}" | sed 'p; s|^/usr||' | { xargs -d '\n' dpkg-query --search 2>/dev/null || true; } |
  sed 's/: .*//; s/, /\n/g' | grep -v '^diversion' | sort -u | while read -r package; do
  cp -L "/usr/share/doc/${package%:*}/copyright" "$top/licences/${package%:*}"
  dpkg-query --show --showformat '${Package}\t${source:Package}\t${source:Version}\n' "$package"
done >"$top/licences/packages.tsv"
cp -rL /usr/share/common-licenses "$top/licences"
sed "s/@GLIBC@/$(getconf GNU_LIBC_VERSION)/; s|@SYSTEM@|$(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release)|" \
  "$here/README.txt" >"$top/README.txt"

say "Compressing. That takes a few minutes."
# In blocks, so that a newer xz unpacks on all cores.
tar -C "$build/package" --owner=0 --group=0 --sort=name -c "$name" |
  xz --threads=0 --block-size=32MiB -"${XZ_LEVEL:-6}" >"$build/$name.tar.xz"
echo "$build/$name.tar.xz"
