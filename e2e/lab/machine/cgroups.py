"""A control group of its own for each machine, so that their systemds and kubelets never meet."""

import contextlib
import fcntl
import os
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

ROOT = Path("/sys/fs/cgroup")
PREFIX = "fixit-lab-"


@contextlib.contextmanager
def private_groups() -> Iterator[list[Path]]:
    """A new group in every hierarchy, locked while in use: unlocked ones were left by a killed lab."""
    name = PREFIX + uuid.uuid4().hex[:12]
    groups = [parent / name for parent in _parents()]
    with contextlib.ExitStack() as stack:
        for group in groups:
            with _locked(group.parent):
                _sweep(group.parent)
                _create(group)
                stack.enter_context(_locked(group))
            stack.callback(_remove, group)
        yield groups


def _parents() -> list[Path]:
    if (ROOT / "cgroup.controllers").exists():
        return [ROOT]  # cgroup v2 gives no controllers to the children of a group that has processes
    parents = []
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controllers, own = line.split(":", 2)
        parents.append(ROOT / (controllers.removeprefix("name=") or "unified") / own.lstrip("/"))
    return [parent for parent in parents if parent.is_dir()]


@contextlib.contextmanager
def _locked(folder: Path, flags: int = 0) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | flags)
        yield
    finally:
        os.close(descriptor)


def _create(group: Path) -> None:
    group.mkdir()
    if group.is_relative_to(ROOT / "cpuset"):  # takes no process until it has processors
        for setting in ("cpuset.cpus", "cpuset.mems"):
            (group / setting).write_text((group.parent / setting).read_text())


def _sweep(parent: Path) -> None:
    for group in parent.glob(PREFIX + "*"):
        with contextlib.suppress(OSError), _locked(group, fcntl.LOCK_NB):
            _remove_if_empty(group)


def _remove(group: Path) -> None:
    """The kernel takes a moment to let go of dead processes."""
    deadline = time.monotonic() + 20
    while group.exists() and time.monotonic() < deadline:
        _remove_if_empty(group)
        time.sleep(0.01)


def _remove_if_empty(group: Path) -> None:
    with contextlib.suppress(OSError):
        for child in group.iterdir():
            if child.is_dir():
                _remove_if_empty(child)
        group.rmdir()
