#!/usr/bin/env bash
# Builds a wheel from the sdist, makes it self-contained, and tries it in a clean venv with the newest packages from PyPI.
#
# It builds on the system's Python, compiler and libraries, and takes only GUDHI's headers from .conda/. conda-forge's
# libraries need a newer libstdc++ than most systems have, and a wheel may not bring a shared one of its own. So does
# our code, which therefore links it statically, and hides it from other modules.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir -p "$work/gudhi/include" && cp -r .conda/include/gudhi "$work/gudhi/include/"
python3 -m venv "$work/tools"
"$work/tools/bin/pip" install --quiet build auditwheel patchelf
export LDFLAGS="-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL"
GUDHI_ROOT="$work/gudhi" "$work/tools/bin/python" -m build --outdir "$work/built" . > "$work/build.log" 2>&1 ||
  { cat "$work/build.log"; exit 1; }
PATH="$work/tools/bin:$PATH" auditwheel repair --wheel-dir "$work/repaired" "$work"/built/*.whl

python3 -m venv "$work/clean"
"$work/clean/bin/pip" install --quiet --no-compile "$(echo "$work"/repaired/*.whl)[explore]"
cd "$work"
env -i HOME="$work" clean/bin/python "$root/tests/smoke.py"
mkdir -p "$root/dist" && cp repaired/*.whl built/*.tar.gz "$root/dist/"
