"""Every write of a fix, failed in every way, then recovered in both ways.

By default each write is tried with two of its twelve combinations. FIXIT_ALL_FAULTS=1 tries them all.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest

from e2e.lab import eventually
from e2e.lab.proxy import ALWAYS, FAILURES, Proxy

APPROVED = ("--yes", "--max-risk=irreversible")
# Throttling passes by itself. The other refusals last, or a retry would hide them from the recovery.
TIMES = {"409": ALWAYS, "500": ALWAYS, "429": 2}
FIRST_EXIT = {
    "killed-before": {-9},
    "killed-after": {-9},
    "reply-lost": {0},
    "429": {0},
    "409": {4, 5},
    "500": {4, 5},
}


class Broken(NamedTuple):
    finding: str
    is_fixed: Callable[[], bool]
    is_whole: Callable[[], bool]  # Fixed or not: nothing is missing, and nothing temporary is left.


def each_interruption(writes):
    names = list(FAILURES)
    cases = [
        (write, name, way) for write in range(1, writes + 1) for name in names for way in ("apply", "undo")
    ]
    if not os.environ.get("FIXIT_ALL_FAULTS"):
        sample = {
            (write, names[(write + shift + writes) % 6], way)
            for write in range(1, writes + 1)
            for shift, way in ((0, "apply"), (3, "undo"))
        }
        cases = [case for case in cases if case in sample]
    return pytest.mark.parametrize(
        "case", [(writes, *case) for case in cases], ids=lambda case: "-".join(map(str, case[1:]))
    )


def interrupt_and_recover(cluster, broken, case):
    writes, write, failure, recovery = case
    apply = ("apply", broken.finding, "--min-age=0s", *APPROVED)
    with Proxy(cluster) as proxy:
        proxy.on_write(write, FAILURES[failure], TIMES.get(failure, 1))
        first = proxy.fixit(*apply).expect(*FIRST_EXIT[failure])
        assert proxy.injected, first
    if first.code == 0:
        assert len([each for each in proxy.writes if each.status and each.status < 300]) == writes, (
            proxy.writes
        )
        assert broken.is_fixed(), first

    [run] = [json.loads(path.read_text()) for path in Path(os.environ["XDG_STATE_HOME"]).glob("*/*.json")]
    is_unfinished = run["fixes"][0]["outcome"].endswith("unfinished")
    assert is_unfinished or first.code != -9
    if recovery == "apply":
        second = cluster.fixit(*apply).expect(0)
        eventually(broken.is_fixed, timeout=20, what=f"the fix: {first}\n{second}")
    else:
        # A finished fix with no way back is refused, and so left working.
        second = cluster.fixit("undo", run["id"], *APPROVED).expect(0, *(() if is_unfinished else (3,)))
    assert run["id"] in second.output or not is_unfinished, second
    eventually(broken.is_whole, timeout=20, what=f"a working state: {first}\n{second}")
