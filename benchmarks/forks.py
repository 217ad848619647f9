"""Forks right after a threaded call, and then during another thread's calls. Each child makes the same call."""

import argparse
import os
import signal
import threading
import warnings
from collections import Counter
from collections.abc import Callable

import numpy as np

from gudhi_ext.representations import Atol

CLOUDS = list(np.random.default_rng(0).random((8, 2000, 2)))
ATOL = Atol(n_centers=64, n_jobs=2).fit(CLOUDS)
EXPECTED = ATOL.transform(CLOUDS)


def outcome_of_a_child() -> str:
    child = os.fork()
    if child == 0:
        signal.alarm(20)
        os._exit(0 if np.array_equal(ATOL.transform(CLOUDS), EXPECTED) else 1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {0: "right", -signal.SIGALRM: "hung"}.get(code, "wrong")


def report(title: str, forks: int, before_each: Callable[[], object]) -> None:
    outcomes: Counter[str] = Counter()
    for _ in range(forks):
        before_each()
        outcomes[outcome_of_a_child()] += 1
    print(f"{title}: {outcomes.total()} forks, {outcomes['hung']} hung, {outcomes['wrong']} wrong", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forks", type=int, default=5000)
    forks = parser.parse_args().forks
    warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
    report("After a call", forks, lambda: ATOL.transform(CLOUDS))

    finished = threading.Event()

    def keep_calling() -> None:
        while not finished.is_set():
            ATOL.transform(CLOUDS)

    threading.Thread(target=keep_calling).start()
    try:
        report("During calls", forks, lambda: None)
    finally:
        finished.set()


if __name__ == "__main__":
    main()
