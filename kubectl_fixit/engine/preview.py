"""What a fix would change, worked out on a copy in memory."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import msgspec

from kubectl_fixit.engine.object_steps import result_of
from kubectl_fixit.kube.objects import fingerprint
from kubectl_fixit.kube.owners import Owner, owners_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix
from kubectl_fixit.model.records import KINDS
from kubectl_fixit.model.records.convert import to_record
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import RUN_MARK, Delete, NodeWrite, ObjectWrite, Patch, Step, Write


@dataclass(frozen=True)
class Shown:
    """A step, and for a write to an object, that object on either side of it."""

    step: Step
    before: Json | None = None
    after: Json | None = None


@dataclass
class Preview:
    title: str  # The finding's id.
    subject: Ref
    fix: Fix
    steps: Sequence[Shown]
    basis: dict[Ref, str]  # Each object to be written, as it was seen; empty if it was not there.
    summary: str = ""  # Of the fault, or of what is being undone.
    action: Literal["Fix", "Undo", "Complete"] = "Fix"
    others: Sequence[Fix] = ()
    owners: list[tuple[Ref, Owner]] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)  # What it writes beyond the namespace of -n.
    checked: str = ""  # What the server was asked.
    refusal: str = ""

    @property
    def digest(self) -> str:
        """Equal for the same writes, at the same risk, to objects in the same state."""
        writes = [_by_any_route(step) for step in self.fix.steps if isinstance(step, Write)]
        content = msgspec.json.encode([self.fix.risk, writes, sorted(self.basis.items())], order="sorted")
        return hashlib.sha256(content).hexdigest()


def _by_any_route(step: Write) -> object:
    if isinstance(step, NodeWrite):
        return msgspec.to_builtins(step) | {"machine": step.machine.identity}
    return step


def preview(title: str, subject: Ref, fix: Fix, evidence: Evidence, scope: str = "") -> Preview:
    objects: dict[Ref, Json | None] = {}
    shown = []
    result = Preview(title, subject, fix, (), {}, refusal=fix.refusal)
    for step in fix.steps:
        if not isinstance(step, ObjectWrite):
            shown.append(Shown(step))
            continue
        if step.target not in objects:
            objects[step.target] = evidence.raw(step.target) or None
            result.basis[step.target] = seen_as(objects[step.target])
            if _was_edited_while_read(evidence, step.target):
                result.refusal = f"{step.target} was edited during the diagnosis. Run this again."
            result.owners += [(step.target, owner) for owner in _owners(step, objects[step.target])]
        before = objects[step.target]
        objects[step.target] = result_of(step, before)
        shown.append(Shown(step, before, objects[step.target]))
    result.steps = shown
    result.outside = _outside(fix.steps, scope) if scope else []
    return result


def seen_as(raw: Json | None) -> str:
    return f"{raw['metadata'].get('uid', '')}:{fingerprint(raw)}" if raw else ""


def _was_edited_while_read(evidence: Evidence, target: Ref) -> bool:
    """A rule judges the listed record, and builds its fix on the whole object, which is read later."""
    kind, raw = None if target.group else KINDS.get(target.kind), evidence.raw(target)
    if kind is None or not raw or not (listed := evidence.get(kind, target.name, target.namespace)):
        return False
    now = to_record(kind, raw)
    return (listed.metadata.uid, getattr(listed, "spec", None)) != (
        now.metadata.uid,
        getattr(now, "spec", None),
    )


def _owners(step: ObjectWrite, raw: Json | None) -> list[Owner]:
    if raw is None or not isinstance(step, Patch | Delete):
        return []
    if isinstance(step, Delete):
        return owners_of(raw)
    # A patch that carries the run's mark is one that the same fix takes back.
    temporary = any(change.path == RUN_MARK for change in step.changes)
    return [] if temporary else owners_of(raw, [change.path for change in step.changes])


def _outside(steps: Iterable[Step], scope: str) -> list[str]:
    names = []
    for step in steps:
        if isinstance(step, ObjectWrite):
            if step.target.namespace != scope and step.target != Ref("Namespace", scope):
                names.append(str(step.target))
        elif isinstance(step, Write):
            names.append(f"node {step.machine.name}")
    return list(dict.fromkeys(names))
