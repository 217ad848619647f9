"""The SPINE paper's main table and its tests: 17 data sets at RSP3's budget."""

import numpy as np
import pandas as pd
from scipy import stats

from .data import TABULAR_SETS, published
from .experiment import parser, show
from .spine_folds import FOLDS_NOTE, PUBLISHED_ONLY, SPINES, mean_scores

COMPETITORS = ["RSP3", "KMeans", "Random", *(f"{name}*" for name in PUBLISHED_ONLY)]


def wilcoxon(ours: pd.Series, theirs: pd.Series) -> float:
    differences = (ours - theirs).round(12)
    return stats.wilcoxon(differences[differences != 0], method="exact").pvalue if differences.any() else 1.0


def wilcoxon_holm(table: pd.DataFrame, ours: str) -> pd.Series:
    raw = pd.Series({name: wilcoxon(table[ours], table[name]) for name in COMPETITORS}).sort_values()
    return (raw * np.arange(len(raw), 0, -1)).cummax().clip(upper=1)[COMPETITORS]


def main() -> None:
    arguments = parser(__doc__, TABULAR_SETS).parse_args()
    theirs = published("accuracy").rename(columns={"SPINE+Graph": "paper", "SPINE+1NN": "paper, vertices"})
    table = mean_scores(arguments.sets, None, arguments.jobs).join(theirs.add_suffix("*"))
    readings = [name + reading for name in SPINES for reading in ("", ", vertices")]
    shown = table[["budget", "budget*", *readings, "paper*", "paper, vertices*", "Full", *COMPETITORS]]
    show(f"Mean accuracy over 10 folds. {FOLDS_NOTE}", pd.concat([shown, shown.mean().to_frame("mean").T]))
    print(f"\nLargest gap to the published recipe's figure: {(table['paper'] - table['paper*']).abs().max():.4f}")

    tests = {}
    for ours in readings:
        compared = table[[ours, *COMPETITORS]]
        friedman = stats.friedmanchisquare(*compared.to_numpy().T)
        rank = compared.rank(axis=1, ascending=False)[ours].mean()
        tests[ours] = {
            "mean rank": rank,
            "chi-square": friedman.statistic,
            "Friedman p": friedman.pvalue,
            **wilcoxon_holm(table, ours),
        }
    show("Friedman's test, and Wilcoxon-Holm p-values against each competitor", pd.DataFrame(tests).T)
    for name in SPINES:
        print(f"{name}: with edges against vertices alone, p = {wilcoxon(table[name], table[f'{name}, vertices']):.4f}")


if __name__ == "__main__":
    main()
