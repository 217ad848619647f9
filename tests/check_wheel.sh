#!/usr/bin/env bash
# Builds a wheel from the sdist, makes it self-contained, and tries it in a clean venv with the newest packages from PyPI.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python -m venv "$work/tools"
"$work/tools/bin/pip" install --quiet build auditwheel patchelf
"$work/tools/bin/python" -m build --outdir "$work/built" . > "$work/build.log" || { cat "$work/build.log"; exit 1; }
PATH="$work/tools/bin:$PATH" LD_LIBRARY_PATH="$CONDA_PREFIX/lib" auditwheel repair --wheel-dir "$work/repaired" "$work"/built/*.whl

# $TEST_PYTHON may name a Python of the same version from outside the environment.
"${TEST_PYTHON:-python}" -m venv "$work/clean"
"$work/clean/bin/pip" install --quiet "$work"/repaired/*.whl
cd "$work"
env -i HOME="$work" clean/bin/python "$root/tests/smoke.py"
if ldd clean/lib/python*/site-packages/gudhi_ext/_core*.so | grep -e "$CONDA_PREFIX" -e "not found"; then exit 1; fi
mkdir -p "$root/dist" && cp repaired/*.whl built/*.tar.gz "$root/dist/"
