#!/usr/bin/env bash
# check_nvidia.sh TILE_SOURCES CAPABILITY [all]
# Assembles GEMM's kernels for that chip: no instruction may be too new for it or for the oldest
# driver that gets it, each kernel must take the local memory that the selector expects, and the
# assembler must let warpgroup products overlap.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Without "all", the kernels that differ between this chip and the others in CI.
case $2 in
75) sample='^staged_mma' ;;
90) sample='^tensor_(wgmma.*-[bo]-|split)|^async_(mma.*-d-|split)' ;;
*) sample='^async_(mma.*-[ho]-|fma.*-c-)' ;;
esac

"$1" "sm_$2" "${@:3}"
checked=0
for source in *.cl; do
    [[ $source =~ $sample || $# -gt 2 ]] || continue
    account=$("$here/assemble.sh" "$source" "$2") || { status=$? && echo "$source: $account" && exit $status; }
    read -r _ _ _ _ expected <"$source"
    [[ $account == *" $expected bytes smem"* ]] || { echo "$source expects $expected: $account" && exit 1; }
    [[ $account != *serialized* ]] || { echo "$source: $account" && exit 1; }
    checked=$((checked + 1))
done
echo "checked $checked sources"
((checked > 0))
