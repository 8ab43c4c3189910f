#!/usr/bin/env bash
# outside.sh DROP_IN_FOLDER gpyfft | clfft-client | clblast-tests [ROUTINE...]
# Runs Debian's builds of other people's programs, unchanged, on the drop-ins. The dynamic linker's
# log shows that every call was bound to ours, and Clave's trace that the calls arrived.
set -euo pipefail
drop_ins=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

fail() {
    cat "$work/output"
    echo "FAILED: $*"
    exit 1
}

# on_clave PRELOAD SYMBOL_PATTERN TRACE_PATTERN COMMAND...
on_clave() {
    rm -f "$work"/{bindings.*,trace}
    LD_PRELOAD=$1 LD_DEBUG=bindings LD_DEBUG_OUTPUT=$work/bindings CLAVE_TRACE=$work/trace \
        "${@:4}" >"$work/output" 2>&1 || fail "${*:4}"
    grep -hE "symbol \`($2)" "$work"/bindings.* | grep -v 'binding file [^ ]*/libclblast' >"$work/bound" ||
        fail "no call was bound"
    if grep -vF " to $drop_ins/" "$work/bound"; then fail "those calls went to the original"; fi
    grep -qE "^$3 " "$work/trace" || fail "no $3 reached Clave"
}

on_clfft() {
    on_clave "$drop_ins/libclFFT.so.2" clfft fft "$@"
}

gpyfft() {
    /usr/bin/python3 -c 'import gpyfft, parameterized' || exit 77
    on_clfft /usr/bin/python3 -B -m unittest gpyfft.test.test_{batched,callback,gpyfft,gpyfftlib}
    grep -A2 -E '^Ran [1-9][0-9]+ tests' "$work/output" || fail "too few tests ran"
}

# The client exits with 0 even when its check fails. Layouts: 1 interleaved, 2 planar,
# 3 and 4 their Hermitian forms, 5 real.
clfft-client() {
    [[ -x /usr/bin/clFFT-client ]] || exit 77
    while read -ra flags; do
        on_clfft /usr/bin/clFFT-client --all "${flags[@]}"
        grep -q 'Client Test \*\*\*\*\*PASS' "$work/output" || fail "clFFT-client ${flags[*]}"
        echo "passed: clFFT-client ${flags[*]}"
    done <<'END'
-x 1024
-x 1000 -b 3 --double --inv
-x 16 -y 8 -z 4 -o
-x 64 -b 2 --inLayout 2 --outLayout 2
-x 64 -o --inLayout 1 --outLayout 2
-x 64 --inLayout 5 --outLayout 3
-x 32 -y 8 -o --inLayout 5 --outLayout 4
-x 64 -o --inLayout 3 --outLayout 5
END
}

# These programs also import CLBlast's internal helpers, so the original is loaded after ours.
# Its public routines are the names that return a StatusCode.
clblast-tests() {
    [[ -x /usr/bin/clblast_test_xgemm ]] || exit 77
    local programs=("${@/#//usr/bin/clblast_test_x}") program original compared legends
    (($#)) || programs=(/usr/bin/clblast_test_x*)
    original=$(ldd /usr/bin/clblast_test_xgemm | awk '/libclblast/ { print $3 }')
    for program in "${programs[@]}"; do
        on_clave "$drop_ins/libclblast.so.1 $original" \
            '_ZN7clblast(\w+I(St7complexI.E)?[fdt]?EENS_10StatusCodeE|18OverrideParameters)' \
            '[a-z_0-9]+' "$program"
        # They count any refusal as a pass; a green colon marks a result that was compared.
        compared=$(grep -o '\[32m:' "$work/output" | wc -l) legends=$(grep -c Legend "$work/output")
        ((compared > legends)) || fail "$program compared no result"
        echo "passed: ${program##*/}, $((compared - legends)) results compared"
    done
}

"${@:2}"
