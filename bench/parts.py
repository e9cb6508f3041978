"""The measurements. Each part returns the costs of its commands, and how they stand against the targets."""

import json
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench import clusters, faults
from bench.apps import Size
from bench.timing import Command, in_turn
from e2e.lab.cluster import Cluster
from e2e.lab.commands import Commands

SMALL, LARGE = 3_000, 30_000
SMALL_DUMP, LARGE_DUMP = 15_000, 150_000
_QUICK_ROUNDS = 7  # For each round of a slow command: short runs vary more.


class Verdict(NamedTuple):
    measure: str
    target: str
    result: str
    met: bool


class Findings:
    """Holds every report of a command against the faults that are there."""

    def __init__(self, planted=()):
        self.planted, self.missed, self.extra = set(planted), set(), set()

    def __call__(self, output):
        found = {(each["rule"], each["object"]["name"]) for each in json.loads(output)["findings"]}
        self.missed |= self.planted - found
        self.extra |= found - self.planted

    def verdict(self, measure):
        for word, wrong in (("Missed", self.missed), ("Not planted", self.extra)):
            for rule, name in sorted(wrong):
                print(f"{word}: {rule} {name}", file=sys.stderr)
        result = f"{len(self.planted - self.missed)} of {len(self.planted)}, {len(self.extra)} others"
        return Verdict(measure, "All found, nothing else", result, not self.missed and not self.extra)


def against_kubectl(rounds, _archive):
    with clusters.running(clusters.healthy_folder(LARGE)) as cluster:
        findings = Findings(faults.plant(clusters.adder(cluster.api), faults.PLANTED, Size.of(LARGE)))
        commands = [
            _diagnose(f"{LARGE:,} pods and {faults.PLANTED} faults", cluster, findings),
            Command("`kubectl get pods -A` there", ["kubectl", "get", "pods", "-A"], cluster.environment()),
        ]
        costs = in_turn(commands, rounds)
    ours, theirs = costs.values()
    return costs, [
        _ratio("Wall time, to `kubectl get pods -A`", ours.seconds / theirs.seconds, 0.6),
        _ratio("Peak memory, to that command's", ours.mebibytes / theirs.mebibytes, 0.2),
        findings.verdict("Planted faults"),
    ]


def growth(rounds, _archive):
    """One server at a time: an idle one would take its share of a small machine."""
    waiting = list(faults.waiting_apps(Size.of(LARGE)))
    findings = Findings(("pod-unschedulable", app.name) for app in waiting)
    healthy = clusters.healthy_folder(LARGE)
    crowded = clusters.filled_folder(
        "unschedulable", lambda add: clusters.side_by_side(partial(faults.add_waiting, add), waiting), healthy
    )
    unschedulable = f"{faults.WAITING_PODS:,} unschedulable pods"
    costs = {}
    for label, folder, expected in (
        (f"{SMALL:,} healthy pods", clusters.healthy_folder(SMALL), None),
        (f"{LARGE:,} healthy pods", healthy, None),
        (f"those and {unschedulable}", crowded, findings),
    ):
        with clusters.running(folder) as cluster:
            costs |= in_turn([_diagnose(label, cluster, expected)], rounds)
    small, large, worst = (cost.seconds for cost in costs.values())
    return costs, [
        _ratio(f"Time, from {SMALL:,} to {LARGE:,} pods", large / small, 11),
        _ratio(f"Time with {unschedulable}, to the healthy run", worst / large, 1.5),
        findings.verdict("Their Deployments"),
    ]


def dumps(rounds, _archive):
    commands = [
        _diagnose(f"a dump of {pods:,} pods", Commands(), None, "-f", clusters.dump_file(pods))
        for pods in (SMALL_DUMP, LARGE_DUMP)
    ]
    costs = in_turn(commands, rounds)
    small, large = (cost.seconds for cost in costs.values())
    return costs, [_ratio(f"Time, from a dump of {SMALL_DUMP:,} to {LARGE_DUMP:,} pods", large / small, 11)]


def help_commands(rounds, _archive):
    environment = Commands().environment()
    commands = [
        Command("`--help`", ["kubectl-fixit", "--help"], environment),
        Command("`rules`", ["kubectl-fixit", "rules"], environment),
        Command("Completion", ["kubectl_complete-fixit", "explain", ""], environment),
    ]
    return _against_import("typer", commands, rounds)


def new_cluster(rounds, archive):
    with Cluster() as cluster, tempfile.TemporaryDirectory() as unpacked:
        with tarfile.open(archive) as tar:
            tar.extractall(unpacked, filter="data")
        environment = cluster.environment()
        commands = [
            Command(f"`diagnose` on a new cluster, from {source}", [program, "diagnose"], environment)
            for source, program in (
                ("source", "kubectl-fixit"),
                ("the archive", Path(unpacked, "kubectl-fixit")),
            )
        ]
        return _against_import("kubernetes", commands, rounds)


PARTS = {
    "kubectl": against_kubectl,
    "growth": growth,
    "dumps": dumps,
    "help": help_commands,
    "new-cluster": new_cluster,
}


def _diagnose(label, place, findings, *flags):
    """With no `findings` it must exit 0. Every object is as young as the fill, hence --min-age."""
    words = ["kubectl", "fixit", "diagnose", "--min-age=0s", "--fail-on=info", "-o", "json", *flags]
    return Command(f"`diagnose`, {label}", words, place.environment(), 1 if findings else 0, findings)


def _against_import(module, commands, rounds):
    words = [sys.executable, "-c", f"import {module}"]
    baseline = Command(f'`python -c "import {module}"`', words, commands[0].environment)
    costs = in_turn([baseline, *commands], rounds * _QUICK_ROUNDS)
    least = costs[baseline.label].seconds
    return costs, [
        _ratio(f"{each.label}, to `import {module}`", costs[each.label].seconds / least, 2)
        for each in commands
    ]


def _ratio(measure, value, most):
    return Verdict(measure, f"At most {most}", f"{value:.2f}", value <= most)
