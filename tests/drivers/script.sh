#!/usr/bin/env bash
# scripts/drivers, with a stand-in for clave: it passes only where the intended driver passed on
# both paths.
set -euo pipefail
script=$1
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
mkdir -p "$folder/pocl/conda-meta"
touch "$folder"/pocl/conda-meta/pocl-cpu-{,minimal-}7.1-0.json
cat >"$folder/clave" <<'END'
#!/bin/sh
[ "$*" = "check gemm" ] && [ "$OCL_ICD_VENDORS" = "$DRIVERS/pocl/etc/OpenCL/vendors" ] || exit 2
echo "- Driver: Portable Computing Language ${RAN:-7.1}"
echo "- Kernels: ${TAKEN:-${CLAVE_KERNELS:-cpu}}"
[ "${CLAVE_KERNELS:-cpu}" != "${WRONG:-}" ]
END
chmod +x "$folder/clave"

# expect STATUS [VARIABLE=VALUE]
expect() {
    local status=0
    env DRIVERS="$folder" PROGRAM="$folder/clave" "${@:2}" "$script" pocl -- gemm || status=$?
    ((status == $1)) || { echo "With ${*:2}, the status is $status, not $1." && exit 1; }
}

expect 0
expect 1 RAN=3.1+debian
expect 1 TAKEN=portable
expect 1 WRONG=cpu
expect 1 WRONG=portable
expect 2 PROGRAM="$folder/nothing"
