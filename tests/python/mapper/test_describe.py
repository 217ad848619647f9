import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import ks_2samp

import gudhi_ext
from gudhi_ext.mapper import Mapper

FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 2)), columns=["a", "b"])
MAPPER = Mapper().fit(FRAME, filters="a")
NODES = [4, 5]
INSIDE = np.isin(range(300), np.concatenate([MAPPER.node_info_[node]["indices"] for node in NODES]))


@given(st.integers(0, 10**6), st.sampled_from([np.array, scipy.sparse.csr_array]))
def test_effects_are_scipys_kolmogorov_smirnov_statistics(seed, form):
    rng = np.random.default_rng(seed)
    shifted = rng.normal(size=(300, 6)) + np.outer(INSIDE, rng.normal(size=6))
    table = np.c_[shifted, shifted.round(), shifted.clip(0), shifted.clip(None, 0), shifted > 0]
    description = MAPPER.describe(NODES, form(table))
    assert description["effect"].is_monotonic_decreasing
    for name, row in description.iterrows():
        column = table[:, int(name[1:])]
        assert_allclose(row["effect"], ks_2samp(column[INSIDE], column[~INSIDE], method="asymp").statistic)
        meets = pd.DataFrame({"x": column}).eval(f"x {row['condition']}")
        assert_allclose([row["share"], row["share_elsewhere"]], [meets[INSIDE].mean(), meets[~INSIDE].mean()])


def test_columns_of_every_type():
    table = pd.DataFrame(
        {
            "text": np.where(INSIDE, "<b>", np.resize(["x", "y"], 300)),
            "flag": ~INSIDE,
            "code": pd.Categorical(np.where(INSIDE, 7, np.resize([1, 9], 300))),
            "gaps": pd.Series(range(300), dtype="Int64").mask(INSIDE),
            "answered": pd.Series(map(str, range(300))).where(INSIDE),
            "day": pd.to_datetime(np.where(INSIDE, "2024-03-01", "2024-02-01"), utc=False),
            "wait": pd.to_timedelta(np.where(INSIDE, 90, 300), "s"),
            "filled": np.where(INSIDE, 1.25, np.resize([1e20, np.inf, 2], 300)),
            "lists": [[1] if own else [] for own in INSIDE],
            "constant": 3,
            "empty": None,
        }
    )
    description = MAPPER.describe(NODES, table)
    assert description["condition"].to_dict() == {
        **{"text": "= <b>", "flag": "= False", "code": "= 7", "gaps": "is missing", "answered": "is not missing"},
        **{"day": "> 2024-02-01", "wait": "<= 0 days 00:01:30", "filled": "<= 1.6", "lists": "= [1]"},
        **{"constant": "", "empty": ""},
    }
    assert description["effect"].tolist() == [1] * 9 + [0] * 2
    assert description.loc["filled", "median"] == 1.25


def test_dates_in_other_forms_and_long_identifiers():
    days = pd.Series(pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(300) + 1000 * INSIDE, "D"))
    table = pd.DataFrame({"date": days.dt.date, "period": days.dt.to_period("D"), "id": 10**18 + INSIDE})
    table["zoned"] = (days + pd.Timedelta(hours=12) - pd.DateOffset(years=2)).dt.tz_localize("America/Sao_Paulo")
    description = MAPPER.describe([NODES[:1], NODES[1:]], table)
    assert description["effect"].tolist() == [1] * 4
    assert description.loc["id", "condition"] == f"= {10**18 + 1}"


def test_rows_in_another_order_are_refused_also_by_a_fit_and_a_loaded_model(tmp_path):
    shuffled = FRAME.sample(frac=1, random_state=0)
    gudhi_ext.save(MAPPER, tmp_path / "model.json")
    with pytest.raises(ValueError, match="another order"):
        gudhi_ext.load(tmp_path / "model.json").describe(0, shuffled)
    for name in ("filters", "colors"):
        with pytest.raises(ValueError, match="another order"):
            Mapper().fit(shuffled, **{name: FRAME["a"]})
    assert MAPPER.describe(0, shuffled.loc[FRAME.index]).equals(MAPPER.describe(0))


def test_a_fit_names_a_bad_column_and_skips_missing_colours():
    with pytest.raises(ValueError, match="the column 'day' holds dates"):
        Mapper().fit(FRAME.assign(day=pd.Timestamp("2020-01-01")))
    colors = FRAME["b"].mask(FRAME.index % 10 == 0)
    for info in Mapper().fit(FRAME, colors=colors).node_info_.values():
        assert_allclose(info["colors"], colors[info["indices"]].mean())


def test_the_training_rows_are_the_default_table():
    description = MAPPER.describe(NODES)
    assert description.equals(MAPPER.describe(set(NODES), FRAME))
    assert description.index.tolist() == ["a", "b"]
    assert description.loc["b", "median_elsewhere"] == FRAME["b"][~INSIDE].median()


@pytest.mark.parametrize(
    ("nodes", "table", "message"),
    [
        ([], None, "at least one node"),
        (999, None, "no node 999"),
        ([True], None, "no node True"),
        (list(MAPPER.node_info_), None, "every row"),
        (0, FRAME[1:], "299 rows"),
        (0, FRAME.sort_values("a"), "another order"),
        (0, FRAME[[]], "no columns"),
        (0, "a", "rows and columns"),
    ],
)
def test_bad_input(nodes, table, message):
    with pytest.raises(ValueError, match=message):
        MAPPER.describe(nodes, table)


@pytest.mark.parametrize(("write", "read"), [(nx.write_graphml, nx.read_graphml), (nx.write_gexf, nx.read_gexf)])
def test_networkx_writes_sizes_and_colours(write, read, tmp_path):
    mapper = Mapper().fit(FRAME, colors=["b", "a"])
    write(mapper.get_networkx(), tmp_path / "graph")
    graph = read(tmp_path / "graph", node_type=int)
    assert mapper.color_names_ == ["b", "a"]
    assert nx.utils.edges_equal(graph.edges, mapper.get_networkx().edges)
    for node, info in mapper.node_info_.items():
        assert [graph.nodes[node][key] for key in ("size", "color_0", "color_1")] == [info["size"], *info["colors"]]
