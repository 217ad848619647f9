"""Times and peak memory of a call, in Python and in the C++ driver. Memory is read from Linux's /proc."""

import contextlib
import ctypes
import gc
import json
import re
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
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


class Alarm(BaseException):
    """Like KeyboardInterrupt, it passes through the handlers of ordinary errors."""


@contextlib.contextmanager
def alarm_after(seconds: float) -> Iterator[None]:
    """Interrupts the block by a signal, as Ctrl-C would; never, for 0 seconds."""

    def ring(*_: Any) -> None:
        raise Alarm

    previous = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    except SystemError as error:  # what Numba makes of an exception that arrives inside its code
        cause: BaseException | None = error
        while isinstance(cause, SystemError):
            cause = cause.__cause__
        raise cause if isinstance(cause, Alarm) else error from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def measure_fastest(calls: Mapping[str, Callable[[], Any]]) -> tuple[str, Measurement]:
    """The fastest of several calls. One that has already lost is stopped, since some take many minutes."""
    results: dict[str, Measurement] = {}
    for name, call in calls.items():
        deadline = min(
            (2 * result.seconds + 2 if result.seconds < 1 else result.seconds for result in results.values()), default=0
        )
        with contextlib.suppress(Alarm), alarm_after(deadline):
            results[name] = measure(call)
    return min(results.items(), key=lambda item: item[1].seconds)


def measure_cpp(**request: Any) -> tuple[float, float]:
    """The driver's median seconds for this request, and the sum of the numbers that it computed."""
    with tempfile.TemporaryDirectory() as folder:
        for name, value in request.items():
            if isinstance(value, np.ndarray):
                value.astype(float).tofile(Path(folder, name))
                request[name] = {"file": str(Path(folder, name)), "shape": value.shape}
        answer = json.loads(subprocess.check_output([DRIVER, json.dumps(request, default=str)]))
    return answer["seconds"], answer["sum"]
