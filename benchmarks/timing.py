"""Time calls against each other, and print the results."""

import time

import pandas as pd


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
