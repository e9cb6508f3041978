"""Running commands in turn, and what each costs."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_SERVERS = ("(etcd)", "(kube-apiserver)")


class Cost(NamedTuple):
    seconds: float
    cpu: float
    server_cpu: float
    mebibytes: float


class Command(NamedTuple):
    label: str
    words: list
    environment: dict
    exit_code: int = 0
    inspect: Callable[[bytes], None] | None = None  # Is given the output of every run.


def in_turn(commands, rounds):
    """Each command's median cost, by label. A first round, which fills the caches, is not counted."""
    costs = {command.label: [] for command in commands}
    for number in range(rounds + 1):
        for command in commands:
            cost = run(command)
            if number:
                costs[command.label].append(cost)
    medians = {label: Cost(*map(statistics.median, zip(*runs, strict=True))) for label, runs in costs.items()}
    for label, cost in medians.items():
        print(f"{cost.seconds:7.2f} s  {label}", file=sys.stderr)
    return medians


def run(command):
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        server_cpu, start = _server_cpu(), time.perf_counter()
        child = subprocess.Popen(
            command.words, env=command.environment, stdin=subprocess.DEVNULL, stdout=output, stderr=errors
        )
        _, ending, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        cpu = usage.ru_utime + usage.ru_stime
        # A child's peak starts at its parent's, so a smaller one cannot be seen.
        peak = usage.ru_maxrss if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss else 0
        cost = Cost(seconds, cpu, _server_cpu() - server_cpu, peak / 1024)
        child.returncode = os.waitstatus_to_exitcode(ending)
        output.seek(0)
        errors.seek(0)
        if child.returncode != command.exit_code:
            said = (output.read(2000) + errors.read(2000)).decode(errors="replace")
            sys.exit(f"{command.label} exited with {child.returncode}, not {command.exit_code}:\n{said}")
        if command.inspect:
            command.inspect(output.read())
    return cost


def _server_cpu():
    """The lab has a process table of its own, so these are our servers."""
    rows = (path.read_text().split() for path in Path("/proc").glob("[0-9]*/stat"))
    return sum(int(row[13]) + int(row[14]) for row in rows if row[1] in _SERVERS) / os.sysconf("SC_CLK_TCK")
