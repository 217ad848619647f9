"""DiagramAtol beside GUDHI's vectorisers: the same diagrams, the same learner, and at most 100 columns a diagram."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from gudhi.representations import BettiCurve, Landscape, PersistenceImage, Silhouette
from scipy.stats import gmean
from sklearn.ensemble import ExtraTreesClassifier
from threadpoolctl import threadpool_limits

from gudhi_ext.representations import Atol, DiagramAtol

from .data import Array
from .diagram_sets import DIAGRAM_SETS, Diagrams, training_and_test
from .experiment import parser, run_all, show
from .measuring import measure, measure_cpp

Features = tuple[Array, Array]
SEEDS = range(10)

# Each peer, given the length of the longest training bar. Both weights are the persistence.
PEERS: dict[str, Callable[[float], Any]] = {
    "PersistenceImage": lambda longest: PersistenceImage(longest / 10, lambda point: point[1], [10, 10]),
    "Landscape": lambda _: Landscape(5, 20),
    "Silhouette": lambda _: Silhouette(lambda point: point[1] - point[0], 100),
    "BettiCurve": lambda _: BettiCurve(100),
}
OURS = {"DiagramAtol": DiagramAtol(), "Atol, 25 centres": Atol(n_centers=25, contrast="laplacian")}
WITH_ESSENTIAL = "with essential classes"


def peers_for(name: str, train: Diagrams) -> list[Any]:
    """GUDHI's take one diagram a sample, so there is one for each position."""
    return [PEERS[name](np.diff(np.vstack(column)).max()) for column in zip(*train.samples, strict=True)]


def peer_features(peers: list[Any], train: Diagrams, test: Diagrams) -> Features:
    blocks = [
        (
            peer.fit_transform([sample[position] for sample in train.samples]),
            peer.transform([sample[position] for sample in test.samples]),
        )
        for position, peer in enumerate(peers)
    ]
    return np.hstack([block[0] for block in blocks]), np.hstack([block[1] for block in blocks])


def our_features(vectoriser: Any, train: Diagrams, test: Diagrams, seed: int = 0) -> Features:
    return vectoriser.set_params(random_state=seed).fit_transform(train.samples), vectoriser.transform(test.samples)


def accuracies(name: str) -> dict[str, float]:
    whole_train, whole_test = training_and_test(name)
    train, test = whole_train.finite(), whole_test.finite()

    def accuracy(features_for: Callable[[int], Features]) -> float:
        scores = []
        for seed in SEEDS:
            rows, test_rows = features_for(seed)
            scores.append(ExtraTreesClassifier(random_state=seed).fit(rows, train.labels).score(test_rows, test.labels))
        return float(np.mean(scores))

    row = {method: accuracy(functools.partial(our_features, ours, train, test)) for method, ours in OURS.items()}
    row[WITH_ESSENTIAL] = accuracy(functools.partial(our_features, DiagramAtol(), whole_train, whole_test))
    for method in PEERS:
        features = peer_features(peers_for(method, train), train, test)
        row[method] = accuracy([features for _ in SEEDS].__getitem__)
    return row


def cpp_seconds(train: Diagrams, test: Diagrams) -> float:
    diagrams = [diagram for sample in train.samples + test.samples for diagram in sample]
    sizes = np.reshape([len(diagram) for diagram in diagrams], (-1, len(train.samples[0])))
    return measure_cpp(work="diagram_atol", points=np.vstack(diagrams), sizes=sizes, training=len(train.samples))[0]


def timings(name: str) -> dict[str, float]:
    """To fit, and to transform the training and the test samples."""
    train, test = (part.finite() for part in training_and_test(name))
    ours = measure(functools.partial(our_features, DiagramAtol(), train, test)).seconds
    row = {"Python, ms": 1e3 * ours, "C++, ms": 1e3 * cpp_seconds(train, test)}
    for method in PEERS:
        row[method] = measure(functools.partial(peer_features, peers_for(method, train), train, test)).seconds / ours
    return row | {"the fastest": min(row[method] for method in PEERS)}


def main() -> None:
    command = parser(__doc__, DIAGRAM_SETS)
    command.add_argument("--only", choices=["accuracy", "time"])
    arguments = command.parse_args()
    if arguments.only != "time":
        table = pd.DataFrame(run_all(accuracies, zip(arguments.sets), arguments.jobs), arguments.sets)
        table.loc["mean"] = table.mean()
        show("Test accuracy under 100 extra trees", table.T, 3)
    if arguments.only != "accuracy":
        with threadpool_limits(1):
            table = pd.DataFrame(map(timings, arguments.sets), arguments.sets)
        table.loc["geometric mean"] = gmean(table)
        show("DiagramAtol's time on one thread, and each peer's over it", table.T, 1)


if __name__ == "__main__":
    main()
