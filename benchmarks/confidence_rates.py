"""How often Mapper's bootstrap confirms a loop at the 95% level, where there is one and where there is none."""

import numpy as np
import pandas as pd

from gudhi_ext.mapper import Mapper

from .data import Array
from .experiment import parser, run_all, show
from .shapes import SHAPES

SEEDS = range(100, 200)
LENSES = {"one lens": ["pca1"], "two lenses": ["pca1", "pca2"]}
# A circle's noise, and a blob's dimension.
CLOUDS = [("circle", 0.03), ("circle", 0.1), ("circle", 0.2), ("blob", 2), ("blob", 3), ("blob", 5)]


def _draw(kind: str, setting: float, seed: int) -> Array:
    if kind == "circle":
        return SHAPES["circle"].sample(1000, setting, seed)
    return np.random.default_rng(seed).normal(size=(1000, int(setting)))


def _trial(kind: str, setting: float, lenses: str, seed: int) -> dict[str, object]:
    features = Mapper().fit(_draw(kind, setting, seed), filters=LENSES[lenses]).confidence(random_state=seed)
    loops = features["confirmed"][features["kind"] == "loop"]
    return {
        "cloud": f"{kind} {setting}",
        "lenses": lenses,
        "seen": 100 * (len(loops) > 0),
        "confirmed": 100 * loops.any(),
    }


def main() -> None:
    cases = [(*cloud, lenses, seed) for cloud in CLOUDS for lenses in LENSES for seed in SEEDS]
    trials = pd.DataFrame(run_all(_trial, cases, parser(__doc__).parse_args().jobs))
    show("Clouds of 1000 points with a loop, %", trials.groupby(["lenses", "cloud"]).mean(), 0)


if __name__ == "__main__":
    main()
