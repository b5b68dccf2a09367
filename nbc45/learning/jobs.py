"""Run independent fits through joblib: on threads, or on a cluster where one is set."""

import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

from joblib import Parallel, delayed

from nbc45.progress import Progress

Result = TypeVar("Result")

_run: ContextVar[uuid.UUID | None] = ContextVar("run", default=None)  # that a job belongs to
_abandoned: set[uuid.UUID] = set()


def run_jobs(
    title: str, function: Callable[..., Result], jobs: Sequence[tuple[Any, ...]], n_jobs: int | None
) -> list[Result]:
    """`function(*job)` for each job, in order, with progress."""
    results: list[Result] = []
    parallel, run = Parallel(n_jobs, prefer="threads", return_as="generator"), uuid.uuid4()
    with Progress(title) as progress:
        progress.show(0.0)
        try:
            for result in parallel(delayed(_as_part_of)(run, function, job) for job in jobs):
                results.append(result)
                progress.show(len(results) / len(jobs))
        except BaseException:
            _abandoned.add(run)
            raise
    return results


def stop_if_abandoned() -> None:
    """joblib cannot stop a thread, so after an interrupt a job must stop itself."""
    if _run.get() in _abandoned:
        raise CancelledError


def _as_part_of(run: uuid.UUID, function: Callable[..., Result], job: tuple[Any, ...]) -> Result:
    context = copy_context()
    context.run(_run.set, run)
    return context.run(function, *job)
