"""What a build needs is declared, and what it lacks is named."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def names_in(requirements):
    return {re.match(r"[\w-]+", requirement)[0].removesuffix("-base") for requirement in requirements}


def imported_packages():
    for source in (ROOT / "gudhi_ext").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield node.module.partition(".")[0]


def test_every_import_is_declared():
    extras = [requirement for extra in PROJECT["optional-dependencies"].values() for requirement in extra]
    imported = {name.replace("sklearn", "scikit-learn") for name in imported_packages()} - sys.stdlib_module_names
    assert imported == names_in([*PROJECT["dependencies"], *extras])


def test_conda_has_every_dependency():
    recipe = (ROOT / "conda/recipe.yaml").read_text("utf-8").partition("  run:\n")[2].partition("\n\n")[0]
    environment = (ROOT / "conda/run.txt").read_text("utf-8")
    for listed in (re.findall(r"- (.*)", recipe), re.findall(r"^\w.*", environment, re.MULTILINE)):
        assert names_in(PROJECT["dependencies"]) <= names_in(listed)


@pytest.mark.skipif(not shutil.which("cmake"), reason="there is no CMake")
@pytest.mark.parametrize(
    ("header", "newer_header"),
    [
        ("include/gudhi/GIC.h", "include/gudhi/ripser.h"),
        ("src/Nerve_GIC/include/gudhi/GIC.h", "src/Ripser/include/gudhi/ripser.h"),
    ],
    ids=["prefix", "checkout"],
)
def test_an_old_gudhi_is_named_as_the_cause(header, newer_header, tmp_path):
    def configure_with(name):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
        settings = [f"-DGUDHI_ROOT={tmp_path}", f"-DCMAKE_MODULE_PATH={ROOT / 'cmake'}"]
        return subprocess.run(["cmake", tmp_path, *settings], cwd=tmp_path, capture_output=True, text=True)

    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 4.4)\nproject(user NONE)\nfind_package(GUDHI MODULE REQUIRED)\n"
    )
    assert "3.11 or later is needed" in configure_with(header).stderr
    assert f"Found GUDHI: {tmp_path}" in configure_with(newer_header).stdout
