"""Real Kubernetes in a sealed network. See docs/lab.md."""

import os
import sys
import time
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]


class LabUnavailable(Exception):
    """This machine cannot provide the lab, or a part of it. The message says why."""


def in_ci():
    return os.environ.get("CI", "").lower() in ("true", "1")


def run_program(main):
    try:
        sys.exit(main())
    except LabUnavailable as error:
        sys.exit(f"The lab cannot run here: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def eventually(check, timeout=90, interval=0.1, what=None):
    """Return the first truthy result of `check()`. An AssertionError from it means "not yet"."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            if last := check():
                return last
        except AssertionError as error:
            last = error
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout} s for {what or check.__qualname__}; last saw {last!r}")
        time.sleep(interval)
