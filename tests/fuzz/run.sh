#!/usr/bin/env bash
# Fuzzes the TU and model readers for some seconds (600 by default). It needs a clang++ with libFuzzer, named by $CLANG.
set -euo pipefail
root=$PWD build=$PWD/build/fuzz
sanitizers="-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"

cmake -S . -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=None -DGUDHI_EXT_TESTS=ON -DGUDHI_EXT_FUZZER=ON \
  -DCMAKE_EXE_LINKER_FLAGS="-L$CONDA_PREFIX/lib -Wl,-rpath,$CONDA_PREFIX/lib" \
  -DCMAKE_CXX_COMPILER="${CLANG:-clang++}" -DCMAKE_CXX_FLAGS="$sanitizers -fsanitize=fuzzer-no-link -DHWY_COMPILE_ONLY_STATIC"
cmake --build "$build" --target fuzz_readers

mkdir -p "$build/corpus" "$build/seed" && cd "$build"
cp "$root"/tests/models/*.json corpus/
printf '1, 2\n2, 1\n3, 4\n|1\n1\n2\n2\n|1\n-1\n|a\n2\n3.0\n4\n|1, 2\n3, 4\n5, 6\n7, 8e1\n' > corpus/folder
printf '1, 2\n' > seed/T_A.txt && printf '1\n1\n' > seed/T_graph_indicator.txt
cmake -E tar cf corpus/set.zip --format=zip seed
tests/cpp/fuzz_readers corpus -max_total_time="${1:-600}" -max_len=4096 -timeout=10
