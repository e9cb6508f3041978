"""The state folder: one file for each run, and the lock that keeps runs apart."""

import fcntl
import hashlib
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kubectl_fixit.access.documents import read_document, write_document
from kubectl_fixit.kube.spelling import suggestion
from kubectl_fixit.model.errors import FixitError, RefusedError
from kubectl_fixit.model.run import Run
from kubectl_fixit.model.source import utc_now

_LOCK_POLL_SECONDS = 0.1


class StoreError(RefusedError):
    """No record means no write."""


def new_run_id() -> str:
    return f"{utc_now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


class Store:
    def __init__(self, folder: Path | None) -> None:
        state_home = Path(os.environ.get("XDG_STATE_HOME") or "~/.local/state").expanduser()
        self.folder = folder or state_home / "kubectl-fixit"
        self.unreadable: list[FixitError] = []

    def path(self, run_id: str) -> Path:
        return self.folder / f"{Path(run_id).name}.json"

    def save(self, run: Run) -> None:
        with self._writing():
            write_document(self.path(run.id), run)

    def runs(self) -> list[Run]:
        """Newest first. A damaged file is noted in `unreadable`, and does not hide the rest."""
        runs, self.unreadable = [], []
        for path in self.folder.glob("[0-9]*-*-*.json") if os.access(self.folder, os.R_OK) else ():
            try:
                runs.append(read_document(path, Run))
            except FixitError as error:
                self.unreadable.append(error)
        return sorted(runs, key=lambda run: run.started, reverse=True)

    def find(self, name: str) -> Run:
        """By id, or from a file. Once a copied record has been worked on here, our copy is the newer."""
        if Path(name).exists():
            run = read_document(Path(name), Run)
            return self.current(run)
        if not self.path(name).exists():
            hint = (
                suggestion(name, [run.id for run in self.runs()]) or "List them with: kubectl fixit history"
            )
            raise FixitError(f"There is no run or file called {name} (runs are in {self.folder}).", hint)
        return read_document(self.path(name), Run)

    def current(self, run: Run) -> Run:
        return read_document(self.path(run.id), Run) if self.path(run.id).exists() else run

    @contextmanager
    def locked(self, target: str, patience: float, waiting: Callable[[], None]) -> Iterator[None]:
        """One writer to a target at a time. The kernel lets go of it when a process dies."""
        name = hashlib.sha256(target.encode()).hexdigest()[:16]
        with self._writing():
            descriptor = os.open(self.folder / f".{name}.lock", os.O_CREAT | os.O_RDWR, 0o600)
        try:
            deadline = time.monotonic() + patience
            while not _try_lock(descriptor):
                if time.monotonic() > deadline:
                    raise RefusedError(
                        "Another run is changing this target.", "Run this again when it has ended."
                    )
                waiting()
                time.sleep(_LOCK_POLL_SECONDS)
            yield
        finally:
            os.close(descriptor)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            yield
        except OSError as error:
            raise StoreError(
                f"Cannot keep a run record in {self.folder}: {error.strerror}.",
                "Nothing is changed without one. Free some space, or pass another --state-dir.",
            ) from error


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
