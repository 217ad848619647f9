"""The SPINE paper's sweep over budgets, as a table and a plot."""

import matplotlib.pyplot as plt
import pandas as pd

from .data import TABULAR_SETS, published
from .experiment import RESULTS, parser, show
from .spine_folds import BASELINES, FOLDS_NOTE, PUBLISHED_ONLY, mean_scores

SHARES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.25)


def main() -> None:
    arguments = parser(__doc__, TABULAR_SETS).parse_args()
    ours = pd.DataFrame({share: mean_scores(arguments.sets, share, arguments.jobs).mean() for share in SHARES}).T
    theirs = published("budget_curve").loc[arguments.sets].groupby("budget_share").mean()
    theirs = theirs.rename(columns={"SPINE+Graph": "paper"})[["paper", *PUBLISHED_ONLY]].add_suffix("*")
    table = ours.drop(columns="budget").join(theirs)
    show(f"Mean accuracy over the data sets, by budget. {FOLDS_NOTE}", table.T)

    _, axes = plt.subplots(figsize=(8, 5), layout="constrained")
    for name in ("default", "no map", "paper", *BASELINES, *theirs):
        axes.plot(table[name], "--" if "*" in name else "o-", label=name, linewidth=2.5 if name == "default" else 1.2)
    axes.set(xscale="log", xlabel="budget, as a share of the training rows", ylabel="mean accuracy")
    axes.set_xticks(SHARES, [f"{100 * share:g}%" for share in SHARES])
    axes.legend(ncols=2, title="* published")
    plt.savefig(RESULTS / "spine_sweep.png", dpi=120)
    print(f"\nThe plot is in {RESULTS / 'spine_sweep.png'}")


if __name__ == "__main__":
    main()
