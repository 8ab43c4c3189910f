#!/bin/sh
# Runs reference BLAS's three CBLAS testers of one precision on libclave_cblas.so.
# Usage: reference_tester.sh TESTERS_FOLDER LIBRARY PRECISION
set -eu
testers=$1 library=$2 precision=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    cat output
    echo "$tester: $1" >&2
    exit 1
}

for level in 1 2 3; do
    tester=x${precision}cblat$level
    # The error exits are off: they test the reference's own way of numbering arguments.
    if [ $level = 1 ]; then
        : >input
    else
        sed '/TEST ERROR EXITS/s/^T/F/' "$testers/${precision}in$level" >input
    fi
    # The reference library stays on the path, for the testers' RowMajorStrg.
    LD_LIBRARY_PATH=$testers LD_PRELOAD=$library LD_DEBUG=bindings LD_DEBUG_OUTPUT=$tester \
        "$testers/$tester" <input >output 2>&1 || fail "it stopped with an error"

    if grep -qE 'FAIL|FATAL|SUSPECT|ABANDONED|NOT TESTED|^cblas_[a-z0-9_]*: ' output; then
        fail "a test failed"
    fi
    if [ $level = 1 ]; then
        wanted=$(grep -c 'Test of subprogram' output)
        passed=$(grep -c -- '- PASS -' output || true)
    else
        wanted=$((2 * $(grep -c '^cblas_' input)))
        passed=$(grep -cE 'PASSED THE .*COMPUTATIONAL TESTS' output || true)
    fi
    [ "$passed" -eq "$wanted" ] || fail "$passed of $wanted tests passed"

    # The loader's own record shows where each routine came from.
    grep -h "symbol .cblas_" "$tester".* | grep -v cblas_xerbla >bindings
    if grep -vF " to $library " bindings; then
        fail "those routines fell back to another library"
    fi
    [ "$(wc -l <bindings)" -ge $((wanted / 2)) ] || fail "too few routines were bound"
    echo "$tester: $passed tests passed; all $(wc -l <bindings) routines were Clave's"
done
