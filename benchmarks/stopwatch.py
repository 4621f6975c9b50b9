"""Timing an action or a command, and reporting it as a row of a table."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable


def report(what: str, seconds: list[float], extra: str = "") -> None:
    worst = f", worst {max(seconds):.2f} s" if len(seconds) > 1 else ""
    print(f"| {what} | {statistics.median(seconds):.2f} s{worst}{extra} |", flush=True)


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def command(what: str, *arguments: str) -> None:
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "engine", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    said = process.stderr.read().decode() if process.stderr else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"worddeed {' '.join(arguments)} failed:\n{said[-2000:]}")
    report(what, [time.perf_counter() - began], f", {usage.ru_maxrss / 1024**2:.1f} GB")
