#!/usr/bin/env bash
# check_tree.sh BUILD install|deb
# Uses Clave as a stranger would: installed and then moved, or unpacked from its .deb.
set -euo pipefail
build=$1
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset LD_LIBRARY_PATH

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

make_install_tree() {
    cmake --install "$build" --prefix "$work/first" >/dev/null
    mv first moved
    tree=$work/moved
}

make_deb_tree() {
    cpack --config "$build/CPackConfig.cmake" -B packed
    dpkg-deb --field packed/clave_*.deb Depends | grep -i 'opencl.*' >/dev/null ||
        fail "the package does not depend on an OpenCL loader"
    dpkg-deb --extract packed/clave_*.deb root
    tree=$work/root/usr
}

check_files() {
    [[ $(ls "$tree/include") == $'clave\nclave.h' ]] || fail "a header could shadow an original"
    [[ -z $(find "$tree/lib" -maxdepth 1 -name '*.so*' ! -name 'libclave.so*') ]] ||
        fail "a library could shadow an original"
    [[ -z $(find "$tree" -xtype l -o -lname '/*') ]] || fail "a link leads out of the tree"
    for file in lib/libclave.so.0 lib/clave/lib{clBLAS.so.2,clFFT.so.2,clave_cblas.so} \
        include/clave/compat/cl{BLAS,FFT,blast_c}.h libexec/clave/clFFT-client; do
        [[ -e $tree/$file ]] || fail "$file is missing"
    done
    for file in "$tree"/bin/clave "$tree"/lib/clave/lib{clBLAS,clFFT,clave_cblas}.so; do
        [[ $(ldd "$file") == *"libclave.so.0 => $tree/"* ]] || fail "$file looks elsewhere for Clave"
    done
    for name in $(nm -D --defined-only --format=just-symbols "$tree/lib/libclave.so"); do
        grep -rqw "$name" "$tree"/include/clave/*.h || fail "$name is exported but not public"
    done
}

check_program() {
    "$tree/bin/clave" bench gemm -p s -m 64 -n 64 -k 64 --against openblas --json gemm.json
    "$tree/bin/clave" bench syrk -p s -n 64 -k 64 --against openblas --json syrk.json
    "$tree/bin/clave" bench fft -p c --shape 64 --against fftw --json fft.json
    jq -es '[.[].results[].status] == [range(6) | "ok"]' ./*.json >/dev/null ||
        fail "a result is not ok"

    mkdir no-drivers
    if advice=$(env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS=no-drivers "$tree/bin/clave" devices 2>&1); then
        fail "clave succeeds without a driver"
    fi
    [[ $advice == *pocl-opencl-icd* ]] || fail "without a driver, clave says: $advice"
}

# The manual's first example is a program, and each later one goes in where that one says so.
# Their comments say what they print.
check_examples() {
    cp -r "$here/outside" .
    awk '/^```c$/ { blocks++; inside = 1; if (blocks > 1) print "{"; next }
         /^```$/ && inside { inside = 0; if (blocks > 1) print "}" }
         !inside { next }
         blocks == 1 && (ending || /examples go here/) { ending = ending $0 "\n"; next }
         { print }
         END { printf "%s", ending }' "$tree/share/doc/clave/docs/api.md" >outside/example.c
    sed -n 's|.*/\* prints: \(.*\) \*/|\1|p' outside/example.c >expected
    [[ -s expected ]] || fail "the manual has no examples"

    cmake -S outside -B outside/build -DCMAKE_PREFIX_PATH="$tree" >/dev/null
    cmake --build outside/build >/dev/null
    outside/build/example | diff expected -

    read -ra flags <<<"$(PKG_CONFIG_PATH=$tree/lib/pkgconfig pkg-config --cflags --libs clave)"
    cc -std=c11 -Wall -Wextra -Werror outside/example.c "${flags[@]}" -o example
    LD_LIBRARY_PATH=$tree/lib ./example | diff expected -
}

"make_$2_tree"
check_files
check_program
check_examples
