"""The page, in a real browser."""

import datetime
import shutil

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from playwright.sync_api import expect, sync_playwright

from benchmarks.shapes import SHAPES
from gudhi_ext.mapper import Mapper
from gudhi_ext.plotting import explore_mapper

MARKUP = '</script><img src=x onerror="window.ran=1"><!-- $$x$$ $data'
X = SHAPES["concentric circles"].sample(2000, 0.03, 0)
TABLE = pd.DataFrame(
    {
        "x": X[:, 0],
        MARKUP: np.where(np.hypot(*X.T) < 0.7, MARKUP, "outer"),
        "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(100 * X[:, 1], "D"),
        "until": [
            datetime.date(9999, 12, 31) if row % 7 == 0 else datetime.date(2020, 1, 1 + row % 5) for row in range(2000)
        ],
        "gaps": np.where(X[:, 0] > 0, np.nan, 1e20),
        "empty": None,
    },
    index=[f"<i>{row}" for row in range(2000)],
)
MAPPER = Mapper().fit(X)


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium"))), None)
    if not program:
        pytest.skip("there is no Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def tab(browser):
    """Fails the test on any error, and on any request for anything but a file."""
    faults, opened = [], browser.new_page(offline=True)
    opened.on("pageerror", faults.append)
    opened.on("console", lambda message: message.type == "error" and faults.append(message.text))
    opened.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    yield opened
    opened.close()
    assert faults == []


def visit(tab, page, folder):
    page.write_html(folder / "page.html")
    tab.goto((folder / "page.html").as_uri())
    tab.locator("body.ready").wait_for()


def place_of(tab, node):
    script = """(node) => {
      const view = Bokeh.index.get_one(plot), { left, top } = view.el.getBoundingClientRect();
      return [left + view.frame.x_scale.compute(data.x[node]), top + view.frame.y_scale.compute(data.y[node])];
    }"""
    return tab.evaluate(script, node)


def test_colours_details_and_features(tab, tmp_path):
    visit(tab, explore_mapper(MAPPER, TABLE, confidence=MAPPER.confidence(), title=MARKUP), tmp_path)
    before = tab.locator("#graph").screenshot()
    for name in reversed(TABLE.columns[1:]):
        tab.select_option("#color", label=name)
    expect(tab.locator("#legend > span")).to_have_text([f"● {MARKUP}", "● outer"])
    assert len(set(tab.evaluate("nodes.data.color"))) == 2
    assert tab.locator("#graph").screenshot() != before

    node, info = next(
        (node, info) for node, info in MAPPER.node_info_.items() if TABLE[MARKUP].iloc[info["indices"][0]] == MARKUP
    )
    tab.mouse.click(*place_of(tab, node))
    details = tab.locator("#details")
    expect(details).to_contain_text(f"Node {node}: {info['size']} rows")
    expect(details).to_contain_text(f"{MARKUP} = {MARKUP}")
    assert set(details.locator("table").last.locator("th").all_inner_texts()[1:]) < set(TABLE.index[info["indices"]])

    tab.locator("#features tr", has_text="loop").first.click()
    expect(tab.locator("#features .chosen")).to_contain_text("100%yes")
    assert tab.evaluate("markedEdges.data.x0.length") == len(MAPPER.confidence()["nodes"][2])
    assert tab.title() == MARKUP
    assert tab.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_pan_and_zoom(tab, tmp_path):
    visit(tab, explore_mapper(MAPPER), tmp_path)
    start = np.array([place_of(tab, node) for node in (0, 5)])
    tab.mouse.move(300, 300)
    tab.mouse.down()
    tab.mouse.move(360, 320, steps=4)
    tab.mouse.up()
    tab.wait_for_timeout(300)
    assert (place_of(tab, 0) - start[0] > 10).all()
    tab.mouse.wheel(0, -300)
    tab.wait_for_timeout(300)
    assert np.linalg.norm(np.subtract(place_of(tab, 0), place_of(tab, 5))) > 1.1 * np.linalg.norm(start[0] - start[1])


def test_in_a_notebook(tab):
    tab.set_content(explore_mapper(Mapper().fit([[1, 2]]), n_rows=0, title=MARKUP)._repr_html_())
    expect(tab.frame_locator("iframe").locator("body.ready h1")).to_have_text(MARKUP)


def test_the_size_follows_the_graph():
    def size(rows):
        points = SHAPES["circle"].sample(rows, 0.03, 0)
        table = pd.DataFrame(np.tile(points, 10)).assign(name=[f"person {row}" for row in range(rows)])
        return len(explore_mapper(Mapper(resolutions=10).fit(points), table).to_html())

    assert abs(size(50_000) - size(1000)) < 5000


def test_a_very_wide_table_keeps_its_telling_columns():
    noise = scipy.sparse.random_array((2000, 50_000), density=1e-4, rng=0)
    text = explore_mapper(MAPPER, scipy.sparse.hstack([noise, X])).to_html()
    assert '{"name":"x50001"' in text
    assert len(text) < 3e6


def test_a_node_shows_no_more_rows_than_it_has():
    assert explore_mapper(MAPPER, n_rows=10**12).to_html() == explore_mapper(MAPPER, n_rows=len(X)).to_html()


def test_the_page_holds_only_the_table():
    frame = pd.DataFrame(X, columns=["salary", "height"], index=TABLE.index)
    mapper = Mapper().fit(frame, colors="salary")
    assert "salary" not in explore_mapper(mapper, frame[["height"]]).to_html()
    people = frame.assign(name=[f"person {row}" for row in range(2000)])
    assert "person 1" not in explore_mapper(mapper, people, n_rows=0, confidence=mapper.confidence()).to_html()
    assert "u003ci>" in explore_mapper(mapper).to_html()
    assert "u003ci>" not in explore_mapper(mapper, n_rows=0).to_html()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"table": TABLE[1:]}, "1999 rows"),
        ({"color": "z"}, "name a column"),
        ({"color": TABLE["x"]}, "name a column"),
        ({"confidence": True}, "DataFrame"),
        ({"confidence": Mapper(resolutions=9).fit(X).confidence()}, "does not fit"),
        ({"n_rows": -1}, "n_rows"),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(ValueError, match=message):
        explore_mapper(MAPPER, **settings)
