"""The Atol paper's bandwidth study on ORBIT5K: constant bandwidths against the adaptive rule."""

import pandas as pd

from .atol_orbits import scores
from .experiment import mean_and_deviation, parser, show

EXPONENTS = (-2, -1.5, -1, -0.5, -0.2, -0.1, 0, 0.1, 0.2, 0.5, 1, 1.5, 2)


def main() -> None:
    jobs = parser(__doc__).parse_args().jobs
    rows = {
        "adaptive": scores({}, jobs),
        **{f"mu * 10^{exponent}": scores({}, jobs, exponent) for exponent in EXPONENTS},
    }
    title = (
        "Accuracy by bandwidth; mu is the mean distance between centres. The paper finds the adaptive rule competitive."
    )
    show(title, pd.DataFrame({"accuracy": {name: mean_and_deviation(values) for name, values in rows.items()}}))


if __name__ == "__main__":
    main()
