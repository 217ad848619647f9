"""Times and peak memory of a call, in Python and in the C++ driver. Memory is read from Linux's /proc."""

import ctypes
import gc
import json
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

DRIVER = Path(__file__).parents[1] / "build/dev/tests/cpp/time_cpp"


class Measurement(NamedTuple):
    seconds: float
    #: The most that the first call added to the resident memory.
    megabytes: float
    result: Any


def resident_megabytes(field: str = "VmRSS") -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def measure(call: Callable[[], Any], budget: float = 0.7) -> Measurement:
    """The median over as many calls as fit in the budget of seconds; a slow call runs once."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before, times, megabytes = resident_megabytes(), list[float](), 0.0
    while sum(times) < budget and len(times) < 2000:
        result = None
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
        if len(times) == 1:
            megabytes = resident_megabytes("VmHWM") - before
    return Measurement(statistics.median(times), megabytes, result)


def measure_cpp(**request: Any) -> tuple[float, float]:
    """The driver's median seconds for this request, and the sum of the numbers that it computed."""
    with tempfile.TemporaryDirectory() as folder:
        for name, value in request.items():
            if isinstance(value, np.ndarray):
                value.astype(float).tofile(Path(folder, name))
                request[name] = {"file": str(Path(folder, name)), "shape": value.shape}
        answer = json.loads(subprocess.check_output([DRIVER, json.dumps(request, default=str)]))
    return answer["seconds"], answer["sum"]
