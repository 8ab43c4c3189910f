#!/usr/bin/env bash
# overhead.sh BUILD [RUNS]
# A benchmark: the whole time of a program that makes a million tiny CBLAS calls, by itself, with
# libclave_cblas preloaded, and under `clave run --cblas`. The three take turns; medians are shown.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
build=$(realpath "$1") runs=${2:-41}
program=$build/tests/tiny_calls

microseconds() {
    local start=${EPOCHREALTIME/./}
    "$@" >/dev/null 2>&1 || { echo "failed: $*" >&2; return 1; }
    echo $((${EPOCHREALTIME/./} - start))
}

median() {
    printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"
}

for kind in ddot daxpy dgemv dgemm mixed; do
    alone=() preloaded=() started=()
    for ((run = 0; run < runs; run++)); do
        alone+=("$(microseconds "$program" $kind)")
        preloaded+=("$(LD_PRELOAD=$build/lib/clave/libclave_cblas.so microseconds "$program" $kind)")
        started+=("$(microseconds "$build/bin/clave" run --cblas "$program" $kind)")
    done
    echo "$kind $(median "${alone[@]}") $(median "${preloaded[@]}") $(median "${started[@]}")"
done | awk '{ printf "%-6s %6.1f ms alone, %.2fx preloaded, %.2fx under clave run\n", $1, $2 / 1000, $3 / $2, $4 / $2 }'
