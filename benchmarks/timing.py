"""Measure calls against each other, and print the results."""

import ctypes
import gc
import os
import re
import time
from pathlib import Path

import pandas as pd

os.environ["NBC45_COMPILE"] = "wait"  # so that a first call leaves machine code


def race(*calls, clock=time.process_time, patience=3.0):
    """The best seconds of each call. They take turns, so that all meet the same machine."""
    best, spent = [float("inf")] * len(calls), [0.0] * len(calls)
    for _ in range(200):
        for i, call in enumerate(calls):
            if spent[i] < patience:
                started = clock()
                call()
                seconds = clock() - started
                best[i], spent[i] = min(best[i], seconds), spent[i] + seconds
    return best


def peak_bytes(call):
    """How far the call raises the process's resident memory. Needs Linux with glibc."""

    def status(field):
        return 1024 * int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1])

    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # freed memory that is still resident would hide the peak
    Path("/proc/self/clear_refs").write_text("5")
    before = status("VmRSS")
    call()
    return status("VmHWM") - before


def report(title, rows):
    """Print `rows`, a dict of dicts, as a Markdown table."""
    table = pd.DataFrame.from_dict(rows, orient="index")
    print(f"\n## {title}\n\n| | {' | '.join(table.columns)} |\n|---|{'--:|' * table.shape[1]}")
    for name, *cells in table.itertuples():
        print(f"| {name} | {' | '.join(map(_figure, cells))} |", flush=True)


def _figure(value):
    if pd.isna(value):
        return "absent"
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
