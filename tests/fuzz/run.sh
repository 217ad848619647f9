#!/usr/bin/env bash
# Fuzzes the model reader and the TU reader side by side, each for some seconds (600 by default).
set -euo pipefail
root=$PWD build=$PWD/build/fuzz
sanitizers="-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"

cmake -S . -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=None -DGUDHI_EXT_TESTS=ON -DGUDHI_EXT_FUZZER=ON \
  -DCMAKE_EXE_LINKER_FLAGS="-L$CONDA_PREFIX/lib -Wl,-rpath,$CONDA_PREFIX/lib" \
  -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="$sanitizers -fsanitize=fuzzer-no-link -DHWY_COMPILE_ONLY_STATIC"
cmake --build "$build" --target fuzz_models fuzz_data_sets

mkdir -p "$build"/{models,data_sets,seed} && cd "$build"
cp "$root"/tests/models/*.json "$root"/tests/models/*/*.json models/
python "$root/tests/fuzz/seed_models.py" models
printf '1, 2\n2, 1\n3, 4\n|1\n1\n2\n2\n|1\n-1\n|a\n2\n3.0\n4\n|1, 2\n3, 4\n5, 6\n7, 8e1\n|x\nx\n2\n|.5\n.5\n1\n|1, 2\n3, 4\n' \
  > data_sets/folder
printf '1, 2\n' > seed/T_A.txt && printf '1\n1\n' > seed/T_graph_indicator.txt
cmake -E tar cf data_sets/set.zip --format=zip seed

fuzz() {
  "tests/cpp/fuzz_$1" "$1" -max_total_time="$2" -timeout=10 -artifact_prefix="$1-" 2> "$1.log" ||
    { tail -n 60 "$1.log" && return 1; }
  echo "$1: $(grep -E '^#[0-9]+\s+DONE' "$1.log")"
}
fuzz models "${1:-600}" &
status=0
fuzz data_sets "${1:-600}" || status=1
wait $! && exit $status
