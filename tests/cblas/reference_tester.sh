#!/bin/sh
# Runs reference BLAS's three CBLAS testers of one precision on libclave_cblas.so: on the device,
# or, given a folder that hides the system's BLAS, in the plain loops.
# Usage: reference_tester.sh TESTERS_FOLDER LIBRARY PRECISION [NO_BLAS_FOLDER]
set -eu
testers=$1 library=$2 precision=$3 no_blas=${4:-}
[ -x "$testers/xscblat1" ] || exit 77 # they come with libblas-test
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    cat output
    echo "$tester: $1" >&2
    exit 1
}

# Invalid calls go to the reference library, whose own way of numbering arguments the testers check.
invalid='unknown value|is negative|leading dimension|diag is neither|cannot be the'
error_exits=T
if [ -n "$no_blas" ]; then
    error_exits=F
    export OCL_ICD_VENDORS="$no_blas"
    unset OCL_ICD_FILENAMES
fi

for level in 1 2 3; do
    tester=x${precision}cblat$level
    if [ $level = 1 ]; then
        : >input
    else
        sed "/TEST ERROR EXITS/s/^T/$error_exits/" "$testers/${precision}in$level" >input
    fi
    : >trace
    LD_LIBRARY_PATH=${no_blas:-$testers} LD_PRELOAD=$library \
        CLAVE_OFFLOAD=always CLAVE_LOG=1 CLAVE_TRACE=trace \
        "$testers/$tester" <input >output 2>log || fail "it stopped with an error"

    if grep -qE 'FAIL|FATAL|SUSPECT|ABANDONED|NOT TESTED|^cblas_[a-z0-9_]*: ' output log; then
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

    # A fallback would pass too, so the log names each call that stayed on the host.
    if [ -n "$no_blas" ]; then
        ran=$(grep 'in plain loops' log | cut -d' ' -f2 | sort -u | wc -l)
    else
        if grep 'stays on the host' log | grep -vE "$invalid" | head | grep .; then
            fail "those valid calls did not run on the device"
        fi
        ran=$(grep -v '^#' trace | cut -d' ' -f1 | sort -u | wc -l)
    fi
    [ "$ran" -ge $((wanted / 2)) ] || fail "only $ran routines ran where they should"
    echo "$tester: $passed tests passed, of $ran routines"
done
