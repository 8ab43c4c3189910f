#!/usr/bin/env bash
# assemble.sh SOURCE.cl CAPABILITY [OPTIMIZATION]
# Makes SOURCE.cl.cubin, and prints ptxas's account of its registers and local memory. clang is not
# the driver's front end, and knows no Hopper: the header is rewritten, and the instructions that
# kernels hide from the driver are uncovered, as the library does. The PTX is of the oldest version
# that the library allows those instructions.
set -euo pipefail
shopt -s nullglob
source=$1 target=sm_${2/90/90a} level=${3:--O1}
libclc=(/usr/{lib,share}/cl[c]/nvptx64--nvidiacl.bc)
ptxas=$(PATH=$PATH:/usr/local/cuda/bin command -v ptxas) || ptxas=
if [[ -z $ptxas || ${#libclc[@]} == 0 ]] || ! command -v clang >/dev/null; then
    echo "skipped: this needs clang, libclc and the CUDA toolkit's ptxas"
    exit 77
fi
case $2 in
75) version=6.5 ;;
80 | 86) version=7.4 ;;
89 | 90) version=8.0 ;;
*) version=8.7 ;;
esac

# clang 14 declares vload_half only with cl_khr_fp16, which OpenCL does not ask for.
clang -x cl -cl-std=CL1.2 -Xclang -cl-ext=+cl_khr_fp64,+cl_khr_fp16 "$level" -w -Dasm=__asm__ \
    -target nvptx64--nvidiacl -march=sm_75 -Xclang -mlink-builtin-bitcode -Xclang "${libclc[0]}" \
    -S "$source" -o "$source.ptx" "${@:4}"
sed -i -e "s/^\.version .*/.version $version/" -e "s/^\.target .*/.target $target/" -e 's|//@||g' \
    "$source.ptx"
# The size of a group limits its registers.
read -r _ word group _ <"$source"
[[ $word != group ]] || sed -i "/^\.visible \.entry\|^\.entry/,/^)/s/^)/) .reqntid $group/" "$source.ptx"
"$ptxas" -v "$level" -arch="$target" "$source.ptx" -o "$source.cubin" 2>&1
