"""Runs test modules side by side, each in a sealed network of its own, and adds up the results."""

import ast
import importlib
import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from e2e.lab import REPOSITORY, LabUnavailable, binaries, in_ci, seal

MODULE_TIMEOUT = 7200 if os.environ.get("FIXIT_ALL_FAULTS") else 900
PYTEST_NO_TESTS = 5
OPTIONS_WITH_PATHS = ("--deselect", "-k")


@dataclass
class Module:
    path: Path
    targets: list[str]
    counts: Counter = field(default_factory=Counter)
    left_out: set[str] = field(default_factory=set)
    output: str = ""
    seconds: float = 0

    @property
    def name(self):
        return str(self.path.relative_to(REPOSITORY))

    @property
    def needs(self):
        return tuple(self.declared("NEEDS", ()))

    def declared(self, name, default):
        """One of the module's constants, read without importing it."""
        try:
            statements = ast.parse(self.path.read_text()).body
        except SyntaxError:
            return default  # pytest reports it
        for statement in statements:
            if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == name:
                return ast.literal_eval(statement.value)
        return default


def select(arguments):
    """Split a pytest command line into the modules that it names (default: all) and its options."""
    root, modules, options = REPOSITORY / "e2e", {}, []
    for previous, argument in itertools.pairwise([None, *arguments]):
        file, separator, test = argument.partition("::")
        path = Path(file).resolve()
        if previous in OPTIONS_WITH_PATHS or argument.startswith("-"):
            options.append(argument)
        elif path.is_relative_to(root) and path.exists():
            for found in sorted(path.rglob("test_*.py")) if path.is_dir() else [path]:
                modules.setdefault(found, Module(found, [])).targets.append(f"{found}{separator}{test}")
        elif path.suffix == ".py":
            sys.exit(f"no such test module under e2e/: {file}")
        else:
            options.append(argument)
    named_any = len(options) < len(arguments)
    return (list(modules.values()), options) if named_any else select([str(root), *options])


def prepare(needs):
    """Fetch everything that needs the network. Return, for each need that cannot be had, the reason."""
    seal.check()
    binaries.install(binaries.ESSENTIALS)

    def reason(need):
        try:
            with binaries.cache_lock(f"need-{need}"):
                importlib.import_module(f"e2e.lab.{need}").prepare()
        except LabUnavailable as error:
            return str(error)
        return None

    with ThreadPoolExecutor() as pool:
        installed = pool.submit(binaries.install)
        reasons = dict(zip(needs, pool.map(reason, needs), strict=True))
        try:
            installed.result()
        except LabUnavailable as error:
            print(f"lab: {error}", file=sys.stderr)  # only the tests that ask for that program are affected
    return {need: why for need, why in reasons.items() if why}


def needs_of(modules):
    return sorted({need for module in modules for need in module.needs})


def run(modules, options, jobs):
    """Run the modules, print the results, and return the exit code."""
    runnable = _leave_out_unavailable(modules)
    # A slow module that started last would run on alone.
    runnable.sort(
        key=lambda module: (module.declared("SLOW", False), module.path.stat().st_size), reverse=True
    )
    if len(runnable) == 1:
        _report(_run_module(runnable[0], options, live=True))
    else:
        _run_side_by_side(runnable, options, jobs)
    for module in modules:
        for reason in sorted(module.left_out):
            print(f"Left out of {module.name}: {reason}")
    total = sum((module.counts for module in modules), Counter())
    print(_tally(total))
    return 1 if total["failed"] or not total else 0


def _leave_out_unavailable(modules):
    """Return the modules that can run. Each of the others counts as one skip; in CI, as one failure."""
    try:
        missing = prepare(needs_of(modules))
        for module in modules:
            module.left_out = {missing[need] for need in module.needs if need in missing}
    except LabUnavailable as error:
        for module in modules:
            module.left_out = {str(error)}
    for module in modules:
        if module.left_out:
            module.counts["failed" if in_ci() else "skipped"] += 1
    return [module for module in modules if not module.left_out]


def _run_side_by_side(modules, options, jobs):
    pool = ThreadPoolExecutor(jobs)
    try:
        for done in as_completed([pool.submit(_run_module, module, options) for module in modules]):
            _report(done.result())
    finally:
        pool.shutdown(cancel_futures=True)


def _run_module(module, options, live=False):
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        results, log = Path(folder, "results.xml"), Path(folder, "log")
        command = [sys.executable, "-m", "pytest", "-q", f"--junitxml={results}", *module.targets, *options]
        with log.open("w") as output:
            capture = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            try:
                code = seal.run(command) if live else seal.run(command, MODULE_TIMEOUT, **capture)
            except subprocess.TimeoutExpired:
                code = None
                print(f"\nStopped after {MODULE_TIMEOUT} s.", file=output)
        module.output = log.read_text(errors="replace")
        if results.exists():
            _count(module, results)
    if code not in (0, PYTEST_NO_TESTS) and not module.counts["failed"]:
        module.counts["failed"] = 1
    module.seconds = time.monotonic() - started
    return module


def _count(module, results):
    for case in ElementTree.parse(results).iter("testcase"):
        if case.find("failure") is not None or case.find("error") is not None:
            module.counts["failed"] += 1
        elif (skipped := case.find("skipped")) is not None:
            module.counts["skipped"] += 1
            module.left_out.add(skipped.get("message", "skipped"))
        else:
            module.counts["passed"] += 1


def _report(module):
    failed = module.counts["failed"]
    if failed:
        print(module.output, end="")
    verdict = "FAIL" if failed else "ok  "
    print(f"{verdict} {module.name}: {_tally(module.counts)} ({module.seconds:.0f} s)", flush=True)


def _tally(counts):
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("passed", "failed", "skipped"))
