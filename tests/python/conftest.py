import os
from pathlib import Path

import matplotlib as mpl
import pytest
from hypothesis import settings

mpl.use("Agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data_folder():
    if "GUDHI_EXT_DATA" not in os.environ:
        pytest.skip("GUDHI_EXT_DATA is not set")
    return Path(os.environ["GUDHI_EXT_DATA"])
