"""Run independent fits through joblib: on threads, or on a cluster where one is set."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from joblib import Parallel, delayed

from nbc45.progress import Progress

Result = TypeVar("Result")


def run_jobs(
    title: str, function: Callable[..., Result], jobs: Sequence[tuple[Any, ...]], n_jobs: int | None
) -> list[Result]:
    """`function(*job)` for each job, in order, with progress."""
    results: list[Result] = []
    with Progress(title) as progress:
        progress.show(0.0)
        parallel = Parallel(n_jobs, prefer="threads", return_as="generator")
        for result in parallel(delayed(function)(*job) for job in jobs):
            results.append(result)
            progress.show(len(results) / len(jobs))
    return results
