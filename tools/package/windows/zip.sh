#!/usr/bin/env bash
# Builds for Windows in the folder $1/windows, makes the zip in $1, and prints its path. Further
# words are for CMake. See docs/windows.md.
set -euo pipefail
build=$1/windows
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/setup/install.sh
. "$here/../../setup/install.sh"
libraries=$build/libraries
mingw=x86_64-w64-mingw32

"$here/libraries.sh" "$libraries"
cmake -S "$here/../../.." -B "$build" -G Ninja --toolchain "$here/toolchain.cmake" --log-level=WARNING \
  -DWINDOWS_LIBRARIES="$libraries" -DIMGUI_SOURCE="$libraries/sources/imgui" "${@:2}" >&2
cmake --build "$build" --target product --parallel "$(getconf _NPROCESSORS_ONLN)" >&2

name=clsandbox-$(sed -n 's/^CMAKE_PROJECT_VERSION:.*=//p' "$build/CMakeCache.txt")-windows-x86_64
top=$build/package/$name
rm -rf "$build/package" "$1/$name.zip"
cmake --install "$build" --prefix "$top" --strip >/dev/null
# These serve only a lesson of one's own, which needs the same compiler and libraries.
rm -r "${top:?}"/{include,lib}
mkdir -p "$top"/{bin/opencl/include,licences}
cp -r "$libraries/include/CL" "$top/bin/opencl/include"
cp "$libraries/share/OpenCL.lib" "$top/bin/opencl"

# Copies the DLLs that the files need, and those that they need. The others are Windows's own.
gather() {
  local dll folder
  for dll in $($mingw-objdump -p "$@" | sed -n 's/^\tDLL Name: //p' | sort -u); do
    for folder in "$libraries/bin" "$(dirname "$($mingw-g++-posix -print-libgcc-file-name)")" /usr/$mingw/lib; do
      if [[ -e $folder/$dll && ! -e $top/bin/$dll ]]; then
        $mingw-strip -o "$top/bin/$dll" "$folder/$dll"
        gather "$folder/$dll"
      fi
    done
  done
}
gather "$top"/bin/*.{exe,dll}

# The terms of what was built from source, and of the packages that were taken as they are.
for source in "$libraries"/sources/*/; do
  for terms in "$source"{debian/copyright,LICENSE.md}; do
    [[ ! -e $terms ]] || { cp "$terms" "$top/licences/$(basename "$source").txt" && break; }
  done
done
mapfile -t fonts < <(sed -n 's/^CLSANDBOX_FONT_.*:FILEPATH=//p' "$build/CMakeCache.txt")
for package in gcc-mingw-w64-base mingw-w64-common libz-mingw-w64 opencl-c-headers opencl-clhpp-headers \
  libcli11-dev nlohmann-json3-dev python3-glad $(dpkg-query --search "${fonts[@]}" | cut -d: -f1); do
  cp -L "/usr/share/doc/$package/copyright" "$top/licences/$package.txt"
done
cp -rL /usr/share/common-licenses "$top/licences"
cp "$libraries"/sources/libexif_*.{dsc,tar.*} "$top/licences"
sed "s|@SYSTEM@|$(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release)|; s/\$/\r/" \
  "$here/README.txt" >"$top/README.txt"

(cd "$build/package" && cmake -E tar cf "$1/$name.zip" --format=zip "$name")
echo "$1/$name.zip"
