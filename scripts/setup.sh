# shellcheck shell=bash disable=SC2034
# The one list of Debian and Ubuntu packages, and the steps that the scripts share.
# Sourcing this file moves to the top of the checkout.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

build_packages=(build-essential cmake ocl-icd-opencl-dev pocl-opencl-icd libjansson-dev libffi-dev)
peer_packages=(libopenblas-dev libfftw3-dev libclblast-dev libclfft-dev libvkfft-dev)
test_packages=(
    libcmocka-dev oclgrind gnuplot-nox openmpi-bin pkg-config dpkg-dev file git jq
    libblas-test libblas3 clblast-tests clfft-client python3-gpyfft python3-parameterized
    python3-numpy liblapack-test octave libstarpu-dev libopenmpi-dev libscalapack-openmpi-dev
)
windows_packages=(gcc-mingw-w64-x86-64-posix wine wine64 ninja-build dpkg-dev jq)
lint_packages=(clang clang-format clang-tidy libclang-rt-dev shellcheck)

# Up to clang 16, a sanitizer crashes where a loaded library's thread-local block happens to start
# 16 bytes into a page: it takes what lies before that for an old glibc's header.
export {LSAN,TSAN}_OPTIONS=intercept_tls_get_addr=0

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing. Releases differ in which peers they
# carry, so one that is not on offer is named and passed over.
install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Going on as if these were installed: $*"
        return
    fi
    local package missing=() offered=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Missing packages: ${missing[*]}"
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
    as_root apt-get update -qq || echo "Going on with the package lists that this machine has."
    for package in "${missing[@]}"; do
        if LC_ALL=C apt-cache policy "$package" | grep 'Candidate: [0-9]' >/dev/null; then
            offered+=("$package")
        else
            echo "This release does not offer $package: going on without it."
        fi
    done
    ((${#offered[@]} > 0)) || return 0

    echo "Installing: ${offered[*]}"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "${offered[@]}" >/dev/null
}

# build FOLDER [CMAKE OPTIONS...] builds everything, or the targets in $target.
build() {
    cmake -S . -B "$1" "${@:2}"
    # shellcheck disable=SC2086
    cmake --build "$1" --parallel "$(nproc)" ${target:+--target $target}
}

# build_sanitized FOLDER SANITIZERS
# VkFFT and CLBlast's C++ templates are left out: they would take most of the time. So is StarPU,
# whose tests are not run there.
build_sanitized() {
    CC=clang build "$1" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-gline-tables-only \
        -DCLAVE_SANITIZE="$2" -DCMAKE_CXX_COMPILER=OFF -DVKFFT_INCLUDE_DIR=OFF -DCLAVE_STARPU=OFF
}

# run_tests FOLDER [CTEST OPTIONS...]
# The tests keep out of the user's caches, tuning file and settings. PoCL's own cache is enough to
# make a second run quick.
run_tests() (
    unset "${!CLAVE_@}"
    export XDG_CONFIG_HOME=$PWD/build/no-config
    export CLAVE_CACHE=off POCL_CACHE_DIR=${POCL_CACHE_DIR:-$PWD/build/pocl-cache}
    export LSAN_OPTIONS+=":print_suppressions=0:suppressions='$PWD/tests/safety/driver_leaks.txt'"
    cd "$1" && ctest --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
)
