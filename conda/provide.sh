#!/usr/bin/env bash
# Adds groups of packages to the environment in .conda/, as in `conda/provide.sh run test`. Each group is a file here.
# $CONDA_CLIENT names the client; by default it is micromamba, mamba or conda, or with none of them py-rattler.
set -euo pipefail
cd "$(dirname "$0")/.."
prefix=$PWD/.conda

lacking=()
for group in "$@"; do
  cmp -s "conda/$group.txt" "$prefix/groups/$group.txt" || lacking+=("conda/$group.txt")
done
[ ${#lacking[@]} -gt 0 ] || exit 0

# The groups that are there already are named again, so that the solver keeps to their bounds.
shopt -s nullglob
lists=("${lacking[@]}")
for installed in "$prefix"/groups/*.txt; do lists+=("conda/$(basename "$installed")"); done
mapfile -t packages < <(grep -hvE '^(#|PyPI: |$)' "${lists[@]}" | sort -u)
# The compiler would bring the newest one, which is twice the size.
[ "$(uname -sm)" != "Linux x86_64" ] || packages+=(sysroot_linux-64=2.28)

action=install
[ -d "$prefix/groups" ] || { rm -rf "$prefix" build/dev && action=create; }
before=("$prefix"/conda-meta/*.json)
client=${CONDA_CLIENT-$(command -v micromamba || command -v mamba || command -v conda || true)}
echo "Installing from conda-forge: ${lacking[*]}"
if [ -n "$client" ]; then
  "$client" "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}"
else
  python3 -m venv build/bootstrap
  build/bootstrap/bin/pip install --quiet py-rattler
  build/bootstrap/bin/python conda/install_without_client.py "$prefix" "${packages[@]}"
fi

mapfile -t wheels < <(sed -n 's/^PyPI: //p' "${lists[@]}")
[ ${#wheels[@]} -eq 0 ] || "$prefix/bin/python" -m pip install --quiet --root-user-action=ignore --no-deps "${wheels[@]}"

# A package's files keep their old dates, so a build cannot tell that one was replaced.
for package in "${before[@]}"; do
  [ -e "$package" ] || rm -rf build/dev build/sanitize build/fuzz
done
mkdir -p "$prefix/groups" && cp "${lacking[@]}" "$prefix/groups/"
