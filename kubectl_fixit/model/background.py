"""Reads that run side by side. Unlike an executor's threads, these do not hold up the exit after Ctrl-C."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")


def in_background(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def side_by_side(work: Callable[[T], U], items: Iterable[T], at_once: int) -> list[U]:
    """The results in the order of the items, which is also the order in which they start."""
    free = threading.Semaphore(at_once)
    futures = []
    for item in items:
        free.acquire()
        futures.append(in_background(partial(work, item)))
        futures[-1].add_done_callback(lambda _: free.release())
    return [future.result() for future in futures]
