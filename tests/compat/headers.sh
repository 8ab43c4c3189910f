#!/usr/bin/env bash
# headers.sh DROP_IN_FOLDER ORIGINAL_HEADER
# Holds one of our compatible headers against the original. A probe prints the type, size and value
# of every name in the original; built with either header, it must print the same. Every function
# that the original declares must be exported, too.
# NAME.h.txt stands in for a header that no package has: it is what the probe printed for that.
# RECORD=FILE writes one.
set -euo pipefail
drop_ins=$1 original=$2
header=$(basename "$original" .txt)
ours=$(dirname "$0")/../../include
cxx=${CXX:-c++}
[[ -f $original ]] || exit 77
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# The original, preprocessed.
text() {
    "$cxx" -x c++ -w -DCL_TARGET_OPENCL_VERSION=120 -I "$(dirname "$original")" -E -P -dD "$original"
}

exported() {
    nm -D --defined-only -j "$1" | sort
}

c_names() {
    text | grep -oE '\b(clblas|clfft|CLBlast|CLFFT_|END[DLPT]|(PRE|POST)CALL|(Float|Double)Compl)\w+' |
        grep -vx CLFFT_H | sort -u
}

cpp_names() {
    text | sed -n '/^namespace clblast/,$p' | tr -d '\n' | grep -oE 'enum class \w+ *\{[^}]*\}' |
        while read -r _ _ type values; do
            echo "clblast::$type"
            grep -oE '\bk[A-Z]\w+' <<<"$values" | sed "s/^/clblast::$type::/"
        done
}

# A mangled name spells out a signature: these are the original library's, for the header's names.
cpp_symbols() {
    text | sed -n '/^namespace clblast/,$p' | grep -oE '\b[A-Z]\w+\(' |
        awk '{ sub(/\(/, ""); print "^_ZN7clblast" length($0) $0 "[IE]" }' >"$work/patterns"
    exported "$("$cxx" -print-file-name=libclblast.so)" | grep -f "$work/patterns"
}

cat >"$work/probe.cpp" <<'END'
#include <cstdio>
#include <type_traits>
#include <typeinfo>

template <typename Type> static void show(const char *name) {
    std::printf("%s type %s, %zu bytes\n", name, typeid(Type).name(), sizeof(Type));
}

template <auto value> static void show(const char *name) {
    const char *type = typeid(value).name();
    if constexpr (std::is_pointer_v<decltype(value)>)
        std::printf("%s function %s\n", name, type);
    else
        std::printf("%s constant %s = %ld\n", name, type, static_cast<long>(value));
}

#define SHOW(name) show<name>(#name)

int main() {
#include "names.inc"
}
END

probe() {
    "$cxx" -std=c++17 -w -DCL_TARGET_OPENCL_VERSION=120 -I "$1" -I "$work" -include "$1/$header" \
        "$work/probe.cpp" -o "$work/probe"
    "$work/probe"
}

if [[ $original == *.txt ]]; then
    grep -v '^#' "$original" >"$work/original"
    sed 's/ .*//; s/.*/SHOW(&);/' "$work/original" >"$work/names.inc"
else
    if [[ $header == clblast.h ]]; then cpp_names; else c_names; fi | sed 's/.*/SHOW(&);/' >"$work/names.inc"
    probe "$(dirname "$original")" | tee "${RECORD:-/dev/null}" >"$work/original"
fi
probe "$ours" >"$work/ours"
diff "$work/original" "$work/ours"

if [[ $header == clblast.h ]]; then
    cpp_symbols
else
    awk '$2 == "function" { print $1 }' "$work/original" | sort
fi >"$work/functions"
library=${header%.h}
exported "$drop_ins/lib${library%_c}.so" | comm -13 - "$work/functions" | sed 's/^/not exported: /' >"$work/missing"
cat "$work/missing"
[[ -s $work/functions && ! -s $work/missing ]]
echo "$header: $(wc -l <"$work/ours") names agree, and $(wc -l <"$work/functions") functions are exported"
