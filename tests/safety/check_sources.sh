#!/usr/bin/env bash
# check_sources.sh CAPTURE small|CAPABILITY
# Compiles what the library would build on a device that is not here. For a small one, the kernels
# must be OpenCL C 1.2 without a double. For NVIDIA's, their inline PTX must assemble.
set -euo pipefail
shopt -s nullglob
capture=$1 pose=$2

skip() {
    echo "skipped: this needs $1"
    exit 77
}

command -v clang >/dev/null || skip clang
if [[ $pose != small ]]; then
    ptxas=$(PATH=$PATH:/usr/local/cuda/bin command -v ptxas) || skip "the CUDA toolkit's ptxas"
    found=(/usr/{lib,share}/cl[c]/nvptx64--nvidiacl.bc)
    libclc=${found[0]:-}
    [[ $libclc ]] || skip libclc
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# clang 14 declares vload_half only with cl_khr_fp16, which OpenCL does not ask for.
compile() {
    clang -x cl -cl-std=CL1.2 -Xclang "-cl-ext=$1,+cl_khr_fp16" "${@:2}"
}

check_portable() {
    compile -all -target spir64 -fsyntax-only -Werror -Wno-constant-logical-operand "$1"
}

# clang is not the driver's front end, and knows no Hopper: the header is rewritten, and
# the instructions that kernels hide from the driver are uncovered, as the library does.
assemble() {
    local target=sm_${pose/90/90a}
    compile +cl_khr_fp64 -O1 -w -Dasm=__asm__ -target nvptx64--nvidiacl -march=sm_75 \
        -Xclang -mlink-builtin-bitcode -Xclang "$libclc" -S "$1" -o "$1.ptx"
    sed -i -e 's/^\.version .*/.version 8.3/' -e "s/^\.target .*/.target $target/" -e 's|//@||g' "$1.ptx"
    # Before Hopper, ptxas holds static arrays to CUDA's 48 KB. Only the instructions are checked.
    ((pose >= 90)) || sed -i -E '/^\s*\.shared /s/\[[0-9]+\]/[16]/' "$1.ptx"
    "$ptxas" -O1 -arch="$target" "$1.ptx" -o /dev/null
}

CLAVE_CACHE=off CLAVE_KERNELS='' "$capture" "$pose"
checked=0
for source in *.cl; do
    [[ $pose == small ]] || grep -qE 'asm( volatile)?\(' "$source" || continue
    if [[ $pose == small ]]; then check_portable "$source"; else assemble "$source"; fi
    checked=$((checked + 1))
done
echo "checked $checked sources"
((checked > 0))
