import json
import os
import pickle
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.exceptions import NotFittedError

from gudhi_ext import load, save
from gudhi_ext.mapper import SpineClassifier
from gudhi_ext.representations import Atol

MODELS = Path(__file__).parents[2] / "models"
X, y = make_blobs(300, 3, centers=2, cluster_std=4, random_state=0)
CLOUDS = np.split(X, 10)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "модель.json"


@pytest.mark.parametrize(
    "atol",
    [
        Atol(KMeans(3), "iidproba", "laplacian"),
        Atol(n_centers=400, random_state=np.random.RandomState(0)),
        Atol(X[:3], bandwidth=[1, 2, 3]),
        Atol("macqueen", bandwidth=0.1, random_state=np.int64(3)),
    ],
)
@pytest.mark.parametrize("samples", [CLOUDS, [[cloud] for cloud in CLOUDS], [[cloud, []] for cloud in CLOUDS]])
def test_atol_round_trip(atol, samples, path):
    save(atol.fit(samples), path)
    loaded = load(path)
    assert_array_equal(loaded.transform(samples), atol.transform(samples))
    np.testing.assert_equal(loaded.centers, atol.centers)
    assert loaded.fit_transform(samples).shape == atol.transform(samples).shape


def test_a_stream_goes_on_after_loading(path):
    atol = Atol(n_centers=4, random_state=0).partial_fit(CLOUDS[:5])
    save(atol, path)
    assert_array_equal(load(path).partial_fit(CLOUDS[5:]).centers, atol.partial_fit(CLOUDS[5:]).centers)


@pytest.mark.parametrize(
    "labels",
    [
        np.array([-(2**63), 2**63 - 1]),
        np.array([3, 7], np.uint8),
        np.array([1.0, 2.0]),
        np.array([False, True]),
        np.array(['"1"\n', "猫🐈"]),
        np.array(["1", "true"], object),
    ],
)
def test_spine_round_trip(labels, path):
    table = pd.DataFrame(X, columns=["größe", "</b>", "طول"])
    budget = dict(zip(labels.tolist(), (4, 5), strict=True))
    spine = SpineClassifier(budget, use_edges=labels.dtype != bool, random_state=0).fit(table, labels[y])
    save(spine, path)
    loaded = load(path)
    assert loaded.get_params() == spine.get_params()
    assert_array_equal(loaded.predict_proba(table), spine.predict_proba(table))
    for name in (
        "classes_",
        "vertices_",
        "edges_",
        "exemplars_",
        "feature_names_in_",
        "screened_betti_numbers_",
        "metric_",
    ):
        assert_array_equal(getattr(loaded, name), getattr(spine, name), strict=True)


def test_numpys_variable_width_strings(path):
    save(SpineClassifier().fit(X, np.array(["a", "bb"], np.dtypes.StringDType())[y]), path)
    assert load(path).classes_.tolist() == ["a", "bb"]


@pytest.fixture(scope="module")
def warped_and_shared():
    points = np.random.default_rng(0).integers(3, size=(300, 2))
    points[0, 0] = -9999
    return SpineClassifier(random_state=0).fit(points, np.arange(300) % 3), points


def test_warps_and_shares_come_back(warped_and_shared, path):
    spine, points = warped_and_shared
    save(spine, path)
    stored = json.loads(path.read_bytes())
    assert stored["version"] == 2
    assert stored["model"]["warps"][0]["knots"][0] == -9999
    assert any(graph["shares"] for graph in stored["model"]["graphs"])
    np.testing.assert_array_equal(load(path).predict_proba(points * 1.5), spine.predict_proba(points * 1.5))


@pytest.mark.parametrize(
    "damage",
    [
        lambda model: model["warps"].pop(),
        lambda model: model["warps"][0]["images"].reverse(),
        lambda model: model["bounds"][0].reverse(),
        lambda model: model["graphs"][0].update(scale=0),
        lambda model: model["graphs"][0].update(offset=-1),
        lambda model: model["graphs"][0].update(shares=[[0.1, 0.1, 0.1]] * 99),
        lambda model: model.update(used_columns=[1, 0]),
        lambda model: model.update(empty_columns=5),
        lambda model: model.update(map=[[], []]),
    ],
)
def test_damage_to_the_metric_or_the_shares(warped_and_shared, damage, path):
    save(warped_and_shared[0], path)
    stored = json.loads(path.read_bytes())
    damage(stored["model"])
    path.write_text(json.dumps(stored))
    with pytest.raises(ValueError, match="damaged"):
        load(path)


def test_version_1_files_open():
    spine, atol = load(MODELS / "spine-v1.json"), load(MODELS / "atol-v1.json")
    assert spine.predict(pd.DataFrame([[0, 0], [9, 9]], columns=["x", "größe"])).tolist() == ["small", "大"]
    assert (spine.vertices_.shape, spine.budget) == ((6, 2), 6)
    np.testing.assert_allclose(atol([[[0, 1]], [[5, 5]]]), [1, np.exp(-2), 0, 0, 0, 0])


@pytest.mark.parametrize("name", ["spine-v1.json", "atol-v1.json"])
def test_files_saved_from_cpp_have_no_notes(name, path):
    path.write_text(json.dumps({**json.loads((MODELS / name).read_bytes()), "notes": {}}))
    assert load(path).get_feature_names_out().tolist() == load(MODELS / name).get_feature_names_out().tolist()


def test_a_cpp_program_predicts_from_our_file(path):
    program = Path(__file__).parents[3] / "build/dev/tests/cpp/predict_from_file"
    if not program.exists():
        pytest.skip("the C++ examples are not built")
    spine = SpineClassifier(use_edges=False).fit(X, np.array(["a", "é"])[y])
    save(spine, path)
    rows = "\n".join(" ".join(map(repr, row)) for row in X.tolist())
    assert subprocess.check_output([program, path], input=rows, encoding="utf-8").split() == spine.predict(X).tolist()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-20], "damaged"),
        (lambda text: b"", "damaged"),
        (lambda text: b"\x80\x04pickle", "damaged"),
        (lambda text: b"[1, 2]", "not a gudhi-ext model"),
        (lambda text: text.replace(b'"version":1', b'"version":3'), "newer.*upgrade"),
        (lambda text: text.replace(b'"edges":[', b'"edges":[[0,99],'), "damaged.*edge"),
        (lambda text: text.replace(b'"origin":[', b'"origin":[1e999,'), "damaged"),
        (lambda text: text.replace(b'"budget"', b'"__class__"'), "damaged"),
    ],
)
def test_damaged_and_newer_files(change, message, path):
    path.write_bytes(change((MODELS / "spine-v1.json").read_bytes()))
    with pytest.raises(ValueError, match=message):
        load(path)


@settings(max_examples=300)
@given(
    st.sampled_from(["spine-v1.json", "atol-v1.json"]),
    st.randoms(),
    st.sampled_from([None, True, -1, 0.5, 1e300, "x", [], {}]),
)
def test_any_wrong_value_is_refused_or_harmless(tmp_path_factory, name, random, value):
    node = document = json.loads((MODELS / name).read_bytes())
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not isinstance(node[key], dict | list) or not node[key] or random.random() < 0.1:
            break
        node = node[key]
    node[key] = value
    path = tmp_path_factory.getbasetemp() / "changed.json"
    path.write_text(json.dumps(document))
    try:
        model = load(path)
    except ValueError:
        return
    assert len(model.get_feature_names_out()) >= 2


def test_what_cannot_be_saved_or_found(path):
    with pytest.raises(NotFittedError):
        save(Atol(), path)
    with pytest.raises(ValueError, match="estimator of gudhi-ext; got a KMeans"):
        save(KMeans(), path)
    with pytest.raises(FileNotFoundError):
        load(path)
    with pytest.raises(FileNotFoundError):
        save(Atol().fit(CLOUDS), path / "inside.json")
    with pytest.raises(IsADirectoryError):
        save(Atol().fit(CLOUDS), path.parent)


def test_saving_keeps_links_and_permissions(path):
    path.touch(0o600)
    (link := path.with_name("link.json")).symlink_to(path)
    save(Atol(n_centers=3).fit(CLOUDS), link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777, load(path).n_centers) == (True, 0o600, 3)


@pytest.mark.parametrize("handler", ["SIG_IGN", "SIG_DFL"], ids=["full disk", "killed while writing"])
def test_a_failed_save_leaves_the_old_file(path, handler):
    path.write_bytes(old := (MODELS / "atol-v1.json").read_bytes())
    code = f"""
import resource, signal, sys, gudhi_ext
model = gudhi_ext.load(sys.argv[1])
signal.signal(signal.SIGXFSZ, signal.{handler})
resource.setrlimit({resource.RLIMIT_CORE}, (0, 0))
resource.setrlimit({resource.RLIMIT_FSIZE}, (100, 100))
gudhi_ext.save(model, sys.argv[2])
"""
    result = subprocess.run(
        [sys.executable, "-c", code, MODELS / "spine-v1.json", path], capture_output=True, text=True
    )
    assert path.read_bytes() == old
    if handler == "SIG_IGN":
        assert "File too large" in result.stderr
        assert os.listdir(path.parent) == [path.name]
    else:
        assert result.returncode < 0


def test_pickles_hold_no_training_data():
    points, labels = make_blobs(20_000, 3, random_state=0)
    for model in (SpineClassifier(9).fit(points, labels), Atol(KMeans(3)).fit([points])):
        assert len(pickle.dumps(model)) < 6000
