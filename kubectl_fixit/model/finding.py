"""A root cause, and the fixes on offer for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum

from msgspec import Struct

from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.steps import Condition, Step


class Severity(str, Enum):
    CRITICAL = "critical"  # Broken now.
    WARNING = "warning"  # Will break at a restart or upgrade.
    INFO = "info"  # A note; fixed only when named.

    @property
    def rank(self) -> int:
        """Zero is the worst."""
        return list(Severity).index(self)


class Risk(str, Enum):
    SAFE = "safe"  # Can be undone, and disturbs nothing that works.
    DISRUPTIVE = "disruptive"  # Restarts, evicts, deletes or moves traffic.
    IRREVERSIBLE = "irreversible"  # Loses something that undo cannot bring back.
    MANUAL = "manual"  # Printed steps only.

    @property
    def rank(self) -> int:
        return list(Risk).index(self)


class Symptom(Enum):
    """The effects that one rule can see and another can explain."""

    NOT_READY = "not ready"  # Of a node, or of a workload whose pods do not become ready.
    CRASHING = "crashing"  # Of a workload.
    UNSCHEDULED = "unscheduled"  # Of a workload.
    PODS_NOT_CREATED = "pods not created"  # Of a workload.
    NO_ENDPOINTS = "no endpoints"  # Of a Service.
    UNBOUND = "unbound"  # Of a claim.
    STUCK_DELETING = "stuck deleting"
    REJECTED_UPDATE = "rejected update"  # Of an object named in a pasted error.


Effect = tuple[Ref, Symptom]


class Question(Struct, frozen=True):
    """A value that only the operator knows. The answer comes back in `evidence.given.values`."""

    key: str
    text: str
    choices: tuple[str, ...] = ()

    @property
    def hint(self) -> str:
        return f"Say which with --set {self.key}=VALUE."


class Fix(Struct, frozen=True, kw_only=True, rename="camel", omit_defaults=True):
    """Planning the same state twice must give the same writes: that is how a stale plan is told."""

    strategy: str
    risk: Risk
    summary: str
    consequences: tuple[str, ...] = ()  # Shown beside the diff.
    guards: tuple[Condition, ...] = ()  # Must hold before the first write; checked in a dry run too.
    steps: tuple[Step, ...] = ()  # They end with the wait that proves the fix.
    undo: tuple[Step, ...] = ()  # Also the rollback, so it must suit any point at which the steps stop.
    not_undone: str = ""  # What undo cannot bring back, and why.
    manual: tuple[str, ...] = ()  # What a person does: the whole of a manual fix, or what follows the steps.
    refusal: str = ""  # Why it cannot be applied as things stand.
    question: Question | None = None


def manual_fix(summary: str, *steps: str) -> Fix:
    return Fix(strategy="manual", risk=Risk.MANUAL, summary=summary, manual=steps)


@dataclass(frozen=True, kw_only=True)
class Finding:
    object: Ref  # The one that a person would edit.
    severity: Severity
    summary: str  # One sentence: what is broken.
    cause: str  # Why, with the numbers.
    evidence: Sequence[str] = ()
    fixes: Sequence[Fix] = ()  # The first is the default.
    confirmed: bool = True  # False for a known symptom without proof.
    next_command: str = ""  # What to run to prove it or to make a fix possible.
    impact: str = ""  # What must still be said if it is folded: it is added to its cause.
    symptoms: Collection[Effect] = ()  # It is folded away when other findings explain all of these.
    explains: Collection[Effect] = ()  # Naming any of these objects selects this finding.
    related: Collection[Ref] = ()  # Other objects that select it.
    rule: str = ""  # The engine sets this and the rest.
    id: str = ""
    folded: Sequence[str] = ()  # The ids of the findings that follow from this one.
