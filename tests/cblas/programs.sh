#!/usr/bin/env bash
# programs.sh tiny|numpy LIBRARY TINY_CALLS
# Programs that know nothing of Clave, with libclave_cblas preloaded.
set -euo pipefail
library=$2 tiny_calls=$3
unset CLAVE_OFFLOAD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# overhead.sh measures the time. Here: the calls reach Clave, and OpenCL is not even loaded.
check_tiny() {
    "$tiny_calls" mixed >expected
    timeout 20 env LD_PRELOAD="$library" LD_DEBUG=files,bindings "$tiny_calls" mixed 2>loader | diff expected -
    grep -q "to $library .*cblas_ddot" loader
    if grep -E 'file=.*(libOpenCL|libclave\.so|libclave_offload)' loader; then exit 1; fi
}

# NumPy loads its BLAS privately, and its pools fork after the device has been at work.
check_numpy() {
    /usr/bin/python3 -c 'import numpy' || exit 77
    cat >pool.py <<'END'
import multiprocessing, numpy
def product(n):
    a = numpy.ones((n, n), numpy.float32)
    return int((a @ (2 * a)).sum())
print(product(70))
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*pool.map(product, [80, 90]))
END
    timeout 60 env LD_PRELOAD="$library" CLAVE_OFFLOAD=always CLAVE_TRACE=trace /usr/bin/python3 pool.py |
        diff - <(printf '686000\n1024000 1458000\n')
    [[ $(grep -c '^gemm' trace) == 1 ]]
}

"check_$1"
