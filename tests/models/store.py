"""Stores small models with the installed release, beside what they answer: ``python tests/models/store.py FOLDER``.

Run it once for each release. The tests open every such folder, so its files never change.
"""

import json
import pickle
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

import gudhi_ext
from gudhi_ext.mapper import Mapper, SpineClassifier
from gudhi_ext.representations import Atol, DiagramAtol, GraphAtol, VertexMeasures


def scattered(rows, columns, start=0):
    """Irregular numbers in [0, 1) that no library's version can change."""
    counts = np.arange(start, start + rows * columns).reshape(rows, columns)
    return (counts * counts * 7919 + counts * 104729) % 1009 / 1009


def diagrams(start):
    return [[scattered(4 + i, 2, start + 20 * i), scattered(i % 3, 2, start + i)] for i in range(6)]


def bars(start):
    return [np.sort(first) for first, _ in diagrams(start)]


def table(start):
    return pd.DataFrame(scattered(120, 3, start) * [1, 2, 3], columns=["x", "y", "größe"])


def molecules(start):
    graphs = [nx.lollipop_graph(3, 1 + (start + i) % 3) for i in range(3)]
    for graph in graphs:
        for node, data in graph.nodes.items():
            data["label"] = ["C", 8, 0.0001, (6, 0), 2.5e-7][(node + start) % 5]
            data["attributes"] = [node / 2 + start]
    return graphs


def bare_graphs(start):
    return [nx.cycle_graph(4 + start), nx.star_graph(3 + start)]


def fitted_models():
    X = table(0)
    y = np.array(["low", "mid", "高"])[(X.x + X.y).to_numpy().astype(int)]
    angles = np.linspace(0, 2 * np.pi, 80, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return {
        "atol": Atol(n_centers=3, contrast="laplacian", random_state=0).fit(diagrams(0)),
        "atol-stream": Atol("macqueen", "iidproba", n_centers=3, bandwidth=0.5, random_state=0).fit(diagrams(0)),
        "diagram-atol": DiagramAtol(random_state=0).fit(bars(0)),
        "spine-default": SpineClassifier(12, random_state=0, keep_phases=True).fit(X, y),
        "spine-paper": SpineClassifier(9, recipe="paper", random_state=0).fit(X, y),
        "vertex-measures": VertexMeasures(1).fit(molecules(0)),
        "graph-atol-labelled": GraphAtol(random_state=0).fit(molecules(0)),
        "graph-atol-bare": GraphAtol(random_state=0).fit(bare_graphs(0)),
        "mapper-of-a-table": Mapper().fit(pd.DataFrame(circle, columns=["x", "y"]), filters="x"),
        "mapper": Mapper(resolutions=4, gains=0.25).fit(circle, colors=circle),
    }


def answers(name, model):
    """What a model says, mostly of input that it was not fitted on."""
    if isinstance(model, DiagramAtol):
        return {"features": model.transform(bars(7)), "names": model.get_feature_names_out()}
    if name == "mapper-of-a-table":
        return {
            "nodes": model.locate(pd.DataFrame({"x": [0.6, 0], "y": [0.8, 0]})),
            "features": model.confidence()["nodes"].tolist(),
            "effects": model.describe(0)["effect"].to_dict(),
        }
    if isinstance(model, Atol):
        return {
            "features": model.transform(diagrams(7)),
            "names": model.get_feature_names_out(),
            "bandwidths": model.bandwidths_,
            "centers": model.centers_,
        }
    if isinstance(model, SpineClassifier):
        X = table(500)[:12]
        attributes = ("classes_", "vertices_", "edges_", "exemplars_", "metric_", "betti_numbers_", "feature_names_in_")
        return {
            "predictions": model.predict(X),
            "probabilities": model.predict_proba(X),
            "scores": model.decision_function(X),
            "places": model.explain(X).point,
            **{attribute: getattr(model, attribute) for attribute in attributes},
        }
    if isinstance(model, Mapper):
        return {
            "simplices": sorted(simplex for simplex, _ in model.simplex_tree_.get_simplices()),
            "nodes": list(model.node_info_.values()),
            "edges": sorted(model.get_networkx().edges),
            "noise": model.noise_,
        }
    graphs = bare_graphs(1) if name.endswith("bare") else molecules(1)[:2]
    return {"output": model.transform(graphs), "columns": len(model.get_feature_names_out())}


def as_plain(values):
    return json.loads(json.dumps(values, default=lambda array: array.tolist()))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for name, model in fitted_models().items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(model))
        gudhi_ext.save(model, folder / f"{name}.json")
        expected = {"parameters": model.get_params(), "answers": answers(name, model)}
        (folder / f"{name}.expected").write_text(json.dumps(as_plain(expected)) + "\n")
