import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

BLOCKS = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "README.md").read_text("utf-8"), re.DOTALL)


def test_the_readme_has_its_examples():
    assert len(BLOCKS) == 4


@pytest.mark.parametrize("code", BLOCKS[:3], ids=range(3))
def test_an_example_prints_a_good_score(code, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    plt.close("all")
    assert float(capsys.readouterr().out) > 0.9


def test_the_last_example_writes_a_page(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    exec(BLOCKS[-1], {})
    assert "loop" in capsys.readouterr().out
    assert '"name":"digit"' in (tmp_path / "mapper.html").read_text("utf-8")
