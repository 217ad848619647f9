"""Draws the README's picture."""

from pathlib import Path

import matplotlib.pyplot as plt
import networkx as nx
from sklearn.datasets import make_moons

from gudhi_ext import plotting
from gudhi_ext.mapper import SpineClassifier
from gudhi_ext.representations import Atol, HeatKernelPersistence

figure, (left, middle, right) = plt.subplots(1, 3, figsize=(12, 3.6), layout="constrained")
graphs = [nx.watts_strogatz_graph(30, 4, 0.25, seed) for seed in range(40)]
plotting.plot_signature(graphs[0], 10, axes=left).set_title("A graph's heat kernel signature")
diagrams = HeatKernelPersistence([10]).transform(graphs)
atol = Atol(n_centers=10, random_state=0).fit(diagrams)
plotting.plot_atol(atol, diagrams, position=3, axes=middle).set_title("Atol's centres on the cycles of 40 graphs")
X, y = make_moons(1500, noise=0.16, random_state=0)
plotting.plot_spine(SpineClassifier(24, random_state=0).fit(X, y), X, y, axes=right).set_title(
    "SPINE: 1500 rows as 24 vertices"
)
figure.savefig(Path(__file__).parent / "overview.png", dpi=90)
