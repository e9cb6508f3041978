"""Holding back Ctrl-C between steps that must not be parted."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@contextmanager
def signals_held() -> Iterator[None]:
    caught: list[int] = []
    handlers = {each: signal.signal(each, lambda number, _: caught.append(number)) for each in STOP_SIGNALS}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
        if caught:
            signal.raise_signal(caught[0])
