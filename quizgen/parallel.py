"""Doing a job for each of many items, on all cores when there is enough work to pay for them."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Any, Protocol, TypeVar

from quizgen.errors import QuizgenError

Context = TypeVar("Context")
Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Job = Callable[[Context, Item], Outcome]

_TRIAL_SECONDS = 0.2
_WORTH_SECONDS = 2.0  # Starting a worker takes about half a second.
_BATCH_SECONDS = 0.05
_MOST_WORKERS = 8

_work: tuple[Job[Any, Any, Any], Any]


class Progress(Protocol):
    """Passes items on, and shows how far it has got."""

    def __call__(self, items: Iterable[Item], doing: str, total: int) -> Iterable[Item]: ...


def silently(items: Iterable[Item], doing: str, total: int) -> Iterable[Item]:
    return items


def map_work(
    job: Job[Context, Item, Outcome], context: Context, items: Iterable[Item], count: int
) -> Iterator[Outcome]:
    """The job's outcome for each of `count` items, in order. All of them must pickle."""
    waiting = iter(items)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, _MOST_WORKERS)
    spent = 0.0
    for done, item in enumerate(waiting):
        started = time.perf_counter()
        outcome = job(context, item)
        # The first also fills the caches, so it says little about the rest.
        spent += time.perf_counter() - started if done else 0.0
        yield outcome
        if workers > 1 and spent > _TRIAL_SECONDS:
            each = spent / done
            if each * (count - done) > _WORTH_SECONDS:
                size = 1 + int(_BATCH_SECONDS / each)
                yield from in_workers(job, context, waiting, workers, size)


def in_workers(
    job: Job[Context, Item, Outcome],
    context: Context,
    items: Iterator[Item],
    workers: int,
    size: int,
) -> Iterator[Outcome]:
    """Only a few batches of `size` are under way at once, so memory stays flat."""
    # A forked worker would inherit locks and open databases.
    spawn = multiprocessing.get_context("spawn")
    under_way: deque[Future[list[Outcome]]] = deque()
    try:
        with ProcessPoolExecutor(workers, spawn, _start, (job, context)) as pool:
            while batch := list(islice(items, size)):
                under_way.append(pool.submit(_run, batch))
                if len(under_way) > 3 * workers:
                    yield from under_way.popleft().result()
            for future in under_way:
                yield from future.result()
    except BrokenProcessPool as error:
        raise QuizgenError(
            "A worker process was stopped, perhaps for lack of memory. Run the command again."
        ) from error


def _start(job: Job[Any, Any, Any], context: Any) -> None:
    global _work
    _work = job, context
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(batch: list[Any]) -> list[Any]:
    job, context = _work
    return [job(context, item) for item in batch]
