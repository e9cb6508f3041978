"""The figures as Markdown, and their place in the manual."""

import os
import platform
import re
from pathlib import Path

from tabulate import tabulate

from e2e.lab import REPOSITORY
from e2e.lab.binaries import ETCD, LATEST

PAGE = REPOSITORY / "docs" / "speed.md"
_START, _END = "<!-- scripts/benchmark writes from here -->", "<!-- to here -->"


def markdown(costs, verdicts):
    targets = [(each.measure, each.target, each.result, "pass" if each.met else "MISS") for each in verdicts]
    runs = [
        (
            label,
            f"{cost.seconds:.2f} s",
            f"{cost.cpu:.2f} s",
            f"{cost.server_cpu:.1f} s" if cost.server_cpu >= 0.05 else "",
            f"{cost.mebibytes:,.0f} MiB" if cost.mebibytes else "",
        )
        for label, cost in costs.items()
    ]
    tables = (
        (targets, ("Measure", "Target", "Result", "Verdict")),
        (runs, ("Command", "Wall", "CPU", "Server CPU", "Peak memory")),
    )
    return "\n\n".join([*(tabulate(*each, "github", disable_numparse=True) for each in tables), _machine()])


def write_page(figures):
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(_START)
    PAGE.write_text(f"{before}{_START}\n{figures}\n{_END}{rest.partition(_END)[2]}", encoding="utf-8")


def _machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    processor = model[1] if model else platform.machine()
    return (
        f"Measured on {os.cpu_count()} cores ({processor}) with {memory:.0f} GiB, "
        f"Python {platform.python_version()}, Kubernetes {LATEST} and etcd {ETCD}."
    )
