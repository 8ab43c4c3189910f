#!/usr/bin/env bash
# check_layer.sh LIBRARY LAYER
# The layer must stand in for every OpenCL function that the library calls, or some go untested.
set -euo pipefail

opencl_names() {
    nm -D --format=just-symbols --without-symbol-versions "$@" | grep '^cl[A-Z]' | sort
}

diff <(opencl_names --undefined-only "$1") <(opencl_names --defined-only "$2")
