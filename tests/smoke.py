"""Runs both methods from an installed package. Run it from a folder outside the checkout."""

import tempfile
from pathlib import Path

import networkx as nx
from sklearn.datasets import load_iris

import gudhi_ext
from gudhi_ext.mapper import Mapper, SpineClassifier
from gudhi_ext.plotting import explore_mapper, plot_spine
from gudhi_ext.representations import AlphaPersistence, GraphAtol

assert GraphAtol(n_jobs=2).fit_transform([nx.petersen_graph(), nx.path_graph(5)]).any()
assert AlphaPersistence(1).transform([[[0, 0], [2, 0], [0, 2], [2, 2]]])[0].tolist() == [[1, 2]]
X, y = load_iris(return_X_y=True)
mapper = Mapper().fit(X)
assert "Bokeh.Plotting" in explore_mapper(mapper, confidence=mapper.confidence()).to_html()
with tempfile.TemporaryDirectory() as folder:
    gudhi_ext.save(SpineClassifier(random_state=0).fit(X, y), path := Path(folder, "model.json"))
    assert gudhi_ext.load(path).score(X, y) > 0.9
    plot_spine(gudhi_ext.load(path), X, y).figure.savefig(Path(folder, "model.png"))
print(f"gudhi-ext {gudhi_ext.__version__} works, from {Path(gudhi_ext.__file__).parent}")
