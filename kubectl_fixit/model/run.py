"""The run record: what was about to be written, what it replaced, and how far it got."""

from datetime import datetime
from enum import Enum
from typing import Literal

from msgspec import Struct

from kubectl_fixit.model.finding import Fix
from kubectl_fixit.model.host import Machine
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import NodeWrite, ObjectWrite, Step

API_VERSION = "fixit/v1"

Phase = Literal["fix", "undo"]


class Outcome(str, Enum):
    PREVIEWED = "previewed"
    FIXED = "fixed"
    WRITTEN = "written"  # To a tree that is not running, so nothing could be verified.
    NOT_NEEDED = "not-needed"  # The fault had gone, or the run was undone already.
    UNDONE = "undone"
    MANUAL = "manual"
    NOT_TRIED = "not-tried"
    REFUSED = "refused"
    ROLLED_BACK = "rolled-back"
    UNVERIFIED = "unverified"  # It failed, something stays changed, and no step is left to take.
    UNFINISHED = "unfinished"
    UNDO_UNFINISHED = "undo-unfinished"

    @property
    def is_open(self) -> bool:
        return self in (Outcome.UNFINISHED, Outcome.UNDO_UNFINISHED)


class ClusterId(Struct, frozen=True, rename="camel"):
    """A cluster is known by a namespace's uid: addresses and context names are reused."""

    context: str
    server: str
    namespace: str = ""
    uid: str = ""

    def __str__(self) -> str:
        return f"context {self.context} ({self.server})" if self.context else self.server


class Entry(Struct, rename="camel", omit_defaults=True):
    """One attempt at a step. It is on disk, as `started`, before the write is sent."""

    phase: Phase
    step: str
    status: Literal["started", "done", "found-done", "failed", "skipped"]
    original: Json | None = None
    uid: str = ""  # These two describe what a create made.
    fingerprint: str = ""
    note: str = ""


class FixRecord(Struct, rename="camel"):
    finding: str
    rule: str
    object: Ref
    fix: Fix
    digest: str
    outcome: Outcome = Outcome.UNFINISHED
    message: str = ""
    next_step: dict[Phase, int] = {}
    journal: list[Entry] = []

    def __post_init__(self) -> None:
        for entry in self.journal:
            if all(step.name != entry.step for step in self.steps(entry.phase)):
                raise ValueError(f'its journal names an unknown step, "{entry.step}"')

    def steps(self, phase: Phase) -> tuple[Step, ...]:
        return self.fix.steps if phase == "fix" else self.fix.undo

    def step_of(self, entry: Entry) -> Step:
        return next(step for step in self.steps(entry.phase) if step.name == entry.step)

    @property
    def written(self) -> list[Step]:
        """The fix's own writes that took effect."""
        return [
            self.step_of(entry) for entry in self.journal if (entry.phase, entry.status) == ("fix", "done")
        ]

    @property
    def past_no_return(self) -> bool:
        return any(step.no_return for step in self.written)

    @property
    def is_one_way(self) -> bool:
        return self.past_no_return or not self.fix.undo


class Run(Struct, rename="camel", kw_only=True):
    api_version: str = API_VERSION
    kind: Literal["Run"] = "Run"
    id: str
    started: datetime
    written_by: str
    cluster: ClusterId | None
    fixes: list[FixRecord] = []

    @property
    def machines(self) -> list[Machine]:
        return list(dict.fromkeys(machine for record in self.fixes for machine in machines_of(record.fix)))


def machines_of(fix: Fix) -> list[Machine]:
    return list(dict.fromkeys(step.machine for step in fix.steps if isinstance(step, NodeWrite)))


def writes_objects(fix: Fix) -> bool:
    return any(isinstance(step, ObjectWrite) for step in fix.steps)
