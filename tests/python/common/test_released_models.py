"""What a release has stored opens in every later one, and answers as it did."""

import json
import pickle
from pathlib import Path

import gudhi
import networkx as nx
import pytest

from gudhi_ext import load, save
from gudhi_ext.mapper import Mapper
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
def test_a_stored_model_answers_as_it_did(path, tmp_path):
    model = pickle.loads(path.read_bytes()) if path.suffix == ".pickle" else load(path)
    expected = json.loads(path.with_suffix(".expected").read_text())
    assert_agrees(model.get_params(), expected["parameters"])
    save(model, tmp_path / "again.json")
    for opened in (model, pickle.loads(pickle.dumps(model, protocol=0)), load(tmp_path / "again.json")):
        assert_agrees(store.as_plain(store.answers(path.stem, opened)), expected["answers"])


def test_a_stored_model_spells_labels_as_it_did_until_it_is_refitted():
    model = pickle.loads((MODELS / "0.1.0/vertex-measures.pickle").read_bytes())
    graph = nx.path_graph(2)
    nx.set_node_attributes(graph, {0: (6, 0), 1: (6.0, 0.0)}, "label")
    nx.set_node_attributes(graph, 1.0, "attributes")
    assert model.transform([graph])[0][0].argmax(axis=1).tolist() == [0, 5]
    assert model.fit([graph]).transform([graph])[0][0].argmax(axis=1).tolist() == [0, 0]


def test_a_mapper_that_the_first_release_pickled_under_this_gudhi_with_the_users_changes():
    released = pickle.loads((MODELS / "0.1.0/mapper.pickle").read_bytes())
    tree = gudhi.SimplexTree()
    for number, simplex in enumerate([[0, 1, 3], [2, 3], [1, 40], [5]]):
        tree.insert(simplex, number / 3)
    del released.node_info_[1]
    attributes = {name: getattr(released, name) for name in [*released.get_params(), "node_info_", "noise_"]}
    model = Mapper.__new__(Mapper)
    model.__setstate__({**attributes, "simplex_tree_": pickle.dumps(tree)})
    for opened in (model, pickle.loads(pickle.dumps(model))):
        assert list(opened.simplex_tree_.get_simplices()) == list(tree.get_simplices())
        assert list(opened.node_info_) == list(released.node_info_)
