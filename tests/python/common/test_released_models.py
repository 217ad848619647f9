"""What a release has stored opens in every later one, and answers as it did."""

import json
import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from gudhi_ext import _core, load
from gudhi_ext._graph import as_graph
from tests.models import store

MODELS = Path(store.__file__).parent
STORED = sorted([*MODELS.glob("*/*.pickle"), *MODELS.glob("*/*.json")])


def assert_agrees(actual, expected):
    """To round-off, since features may differ by that between SIMD targets. A dict may have gained keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_agrees(actual[key], value)
    elif isinstance(expected, list):
        for ours, theirs in zip(actual, expected, strict=True):
            assert_agrees(ours, theirs)
    else:
        assert actual == pytest.approx(expected, rel=1e-9, abs=1e-9)


def test_the_first_release_is_whole():
    assert sum(path.parent.name == "0.1.0" for path in STORED) == 12


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_stored_model_answers_as_it_did(path):
    model = pickle.loads(path.read_bytes()) if path.suffix == ".pickle" else load(path)
    expected = json.loads(path.with_suffix(".expected").read_text())
    assert_agrees(model.get_params(), expected["parameters"])
    for opened in (model, pickle.loads(pickle.dumps(model))):
        assert_agrees(store.as_plain(store.answers(path.stem, opened)), expected["answers"])


@pytest.mark.parametrize(
    "label", [(np.int64(6), np.float32(0.1)), [True, np.False_], (1e-5,), -2.5e-7, 1e22, ("C", 1), "1.50", "np.x", ()]
)
def test_a_label_as_the_first_release_printed_it_is_still_known(label):
    printed = str(int(label)) if label == 1e22 else str(label)
    model = _core.VertexMeasures.__new__(_core.VertexMeasures)
    model.__setstate__((0, False, [printed], 1, [], []))
    graph = nx.Graph()
    graph.add_node(0, label=label)
    assert model.transform([as_graph(graph, "label")], (1, None))[0][0].tolist() == [[1, 0]]
