"""Run a command, and measure it from outside."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

EXAMPLES = Path(__file__).parent.parent / "examples"
GLOSSATOR = [sys.executable, "-m", "glossator"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""


def measure(*arguments: str | Path) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen([*GLOSSATOR, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"glossator {' '.join(map(str, arguments))} failed")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
