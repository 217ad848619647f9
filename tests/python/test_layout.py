"""The folders include what doc/contributing.md says that they may."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROWS = re.findall(r"^\| `(\w+/src/\S+)` \|.*\|(.*)\|$", (ROOT / "doc/contributing.md").read_text("utf-8"), re.MULTILINE)
MAY_INCLUDE = {Path(folder): re.findall(r"`(\w+)`", names) for folder, names in ROWS}
MODULES = ("common", "representations", "mapper")


def test_every_folder_is_listed():
    sources = [path for module in MODULES for path in (ROOT / module / "src").rglob("*.*")]
    assert {path.parent.relative_to(ROOT) for path in sources} == set(MAY_INCLUDE)


@pytest.mark.parametrize("folder", MAY_INCLUDE, ids=str)
def test_includes_point_one_way(folder):
    for source in (ROOT / folder).glob("*.*"):
        for header in map(Path, re.findall(r'#include "(.*)"', source.read_text("utf-8"))):
            names = {header.parts[0], header.parent.name}
            assert header.parent == folder or names & set(MAY_INCLUDE[folder]), f"{source.name} includes {header}"


@pytest.mark.parametrize("module", MODULES)
def test_public_headers_need_no_other_library(module):
    headers = list((ROOT / module / "include").rglob("*.h"))
    included = {name for header in headers for name in re.findall(r"#include (.*)", header.read_text("utf-8"))}
    assert included
    assert [name for name in included if not re.fullmatch(r"<(\w+|gudhi_ext/\w+\.h)>", name)] == []
