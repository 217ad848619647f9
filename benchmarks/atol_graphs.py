"""The Atol paper's Tables 1 and 2 under its own protocol, and other features on the same folds."""

import numpy as np
import pandas as pd

from .data import GRAPH_SETS, LABELLED_SETS, UNLABELLED_SETS, graph_zip
from .experiment import mean_and_deviation, parser, run_all, show
from .graph_folds import METHODS, repeat_score

# The paper's figure, its deviation, and the best rival's figure in the paper.
PUBLISHED = {
    "MUTAG": (88.3, 0.8, 92.1),
    "COX2": (79.4, 0.7, 81.4),
    "DHFR": (82.7, 0.7, 81.5),
    "PROTEINS": (71.4, 0.6, 78.5),
    "NCI1": (78.5, 0.3, 87.5),
    "NCI109": (77.0, 0.3, 87.4),
    "FRANKENSTEIN": (72.9, 0.3, 76.4),
    "IMDB-BINARY": (74.8, 0.3, 76.9),
    "IMDB-MULTI": (47.8, 0.7, 52.8),
    "COLLAB": (88.3, 0.2, 83.6),
    "REDDIT-MULTI-5K": (67.1, 0.3, 59.5),
    "REDDIT-MULTI-12K": (51.4, 0.2, 48.7),
}
BEYOND_THE_PAPER = ("DD", "REDDIT-BINARY")


def main() -> None:
    options = parser(__doc__, [*PUBLISHED, *BEYOND_THE_PAPER])
    options.add_argument("--repeats", type=int, default=10, help="of 10-fold cross-validation")
    options.add_argument("--methods", nargs="+", default=METHODS, choices=METHODS)
    arguments = options.parse_args()
    present = [name for name in arguments.sets if graph_zip(name).exists()]
    shown = pd.DataFrame(
        {
            name: {"paper": "{} ± {}".format(*PUBLISHED[name]), "best rival": PUBLISHED[name][2]}
            for name in arguments.sets
            if name in PUBLISHED
        }
    ).T.reindex(arguments.sets)
    means = pd.DataFrame({"paper": {name: figures[0] for name, figures in PUBLISHED.items()}})
    for method in arguments.methods:
        tasks = [(name, method, repeat) for name in present for repeat in range(arguments.repeats)]
        scores = dict(
            zip(present, np.reshape(run_all(repeat_score, tasks, arguments.jobs), (len(present), -1)), strict=True)
        )
        shown[method] = [mean_and_deviation(scores[name]) if name in scores else "not run" for name in arguments.sets]
        means[method] = pd.Series({name: values.mean() for name, values in scores.items()})
    show(
        f"Accuracy over {arguments.repeats} x 10 folds. GraphAtol uses any labels and attributes.",
        shown,
        1,
    )
    groups = {
        "nine smaller sets": GRAPH_SETS[:9],
        "six labelled sets": LABELLED_SETS,
        "five unlabelled sets": UNLABELLED_SETS,
    }
    show(
        "Means", pd.DataFrame({title: means.loc[list(sets)].mean(skipna=False) for title, sets in groups.items()}).T, 2
    )


if __name__ == "__main__":
    main()
