"""GraphAtol beside Morgan counts on five sets of MoleculeNet, by scaffold, under the same extra trees."""

from typing import Any

import joblib
import numpy as np
import pandas as pd
from rdkit import Chem, rdBase
from rdkit.Chem import rdFingerprintGenerator
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor
from sklearn.metrics import roc_auc_score, root_mean_squared_error

from gudhi_ext.datasets import Graph
from gudhi_ext.representations import GraphAtol

from .data import Array, data_path
from .experiment import parser, run_all, show

CLASSIFIED = ("bace", "bbbp", "hiv")
METHODS = ("GraphAtol", "Morgan counts")
REGRESSED = ("esol", "freesolv")


def molecules_of(name: str) -> pd.DataFrame:
    table = pd.read_csv(data_path("molecules", f"{name}.csv.gz"))
    with rdBase.BlockLogs():
        table["molecule"] = table.smiles.map(Chem.MolFromSmiles)
    read = table.dropna(subset="molecule")
    print(f"{name}: RDKit refuses {len(table) - len(read)} of {len(table)} rows, which are left out")
    return read.assign(graph=read.molecule.map(Graph))


def features_of(method: str, train: pd.DataFrame, test: pd.DataFrame, seed: int) -> tuple[Array, Array]:
    if method == "GraphAtol":
        atol = GraphAtol(random_state=seed)
        return atol.fit_transform(train.graph), atol.transform(test.graph)
    counts = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=2048).GetCountFingerprintAsNumPy
    return np.array(list(map(counts, train.molecule))), np.array(list(map(counts, test.molecule)))


def score(name: str, table: pd.DataFrame, method: str, seed: int, split: str) -> dict[str, Any]:
    train, test = table[table.split == "train"], table[table.split == split]
    X, X_test = (np.asfortranarray(rows, np.float32) for rows in features_of(method, train, test, seed))
    if name in CLASSIFIED:
        forest = ExtraTreesClassifier(300, random_state=seed).fit(X, train.target)
        value = roc_auc_score(test.target, forest.predict_proba(X_test)[:, 1])
    else:
        forest = ExtraTreesRegressor(300, random_state=seed).fit(X, train.target)
        value = root_mean_squared_error(test.target, forest.predict(X_test))
    return {"set": name, "method": method, "score": value}


def main() -> None:
    command = parser(__doc__, CLASSIFIED + REGRESSED)
    command.add_argument("--seeds", type=int, default=5)
    command.add_argument("--split", default="test", choices=["valid", "test"])
    arguments = command.parse_args()
    scores = []
    for name in arguments.sets:
        table = molecules_of(name)
        tasks = [(name, table, method, seed, arguments.split) for method in METHODS for seed in range(arguments.seeds)]
        with joblib.parallel_config("threading"):
            scores += run_all(score, tasks, arguments.jobs)
    rows = pd.DataFrame(scores)
    means = rows.pivot_table("score", "method", "set", sort=False)
    if set(CLASSIFIED) <= set(means):
        means["mean AUC"] = means[list(CLASSIFIED)].mean(axis=1)
    show("AUC or RMSE", means, 3)
    show("Its deviation over the seeds", rows.pivot_table("score", "method", "set", "std", sort=False), 3)


if __name__ == "__main__":
    main()
