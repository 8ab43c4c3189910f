#!/usr/bin/env bash
# check_layer.sh LAYER LIBRARY...
# The layer must stand in for every OpenCL function that the libraries call, or some go untested;
# and for no other.
set -euo pipefail

# Fails on a file that is missing, or that has no such name.
opencl_names() {
    nm -D --format=just-symbols --without-symbol-versions "$@" | grep '^cl[A-Z]' | sort -u
}

offered=$(opencl_names --defined-only "$1")
called=$(opencl_names --undefined-only "${@:2}")
diff <(echo "$called") <(echo "$offered")
