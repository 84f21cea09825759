#!/bin/sh
# The linker for the archive's PoCL. It links a kernel to the system's own run-time libraries, so it
# needs no development files. A link with start files is no kernel's, and goes to the system's ld.
case "$*" in *crti.o*) exec ld "$@" ;; esac
for word; do
  shift
  case $word in
    -lm) word=-l:libm.so.6 ;;
    -lc) word=-l:libc.so.6 ;;
    -lgcc | -lgcc_s) word=-l:libgcc_s.so.1 ;;
  esac
  set -- "$@" "$word"
done
exec "${0%-pc-linux-gnu-ld}-linux-gnu-ld.bfd" "$@" -L/usr/lib64
