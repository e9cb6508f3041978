"""Taking one step: read again, record the intent, write, and settle what became of it."""

import time
from collections.abc import Callable
from contextlib import suppress

from msgspec import structs

from kubectl_fixit.access.api import ApiError
from kubectl_fixit.conditions import unmet
from kubectl_fixit.engine.node_steps import NodeSteps
from kubectl_fixit.engine.object_steps import send, state_of
from kubectl_fixit.engine.session import Session
from kubectl_fixit.kube.objects import fingerprint
from kubectl_fixit.kube.prose import capitalised
from kubectl_fixit.model.errors import FixitError, HostError
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.run import Entry, FixRecord, Phase, machines_of
from kubectl_fixit.model.steps import (
    Condition,
    Create,
    Delete,
    NodeAction,
    NodeWrite,
    ObjectWrite,
    State,
    Step,
    Wait,
    Write,
)

_ATTEMPTS = 4
_RETRY_SECONDS = 0.15
_FIRST_POLL_SECONDS = 0.1
_SLOWEST_POLL_SECONDS = 1.5


class ConflictError(FixitError):
    """Someone else changed what a step relies on."""


class Stepper:
    """Raises FixitError for a step that fails. An entry that stays `started` is one whose fate is unknown."""

    def __init__(
        self, session: Session, record: FixRecord, nodes: NodeSteps, save: Callable[[], None]
    ) -> None:
        self._session = session
        self._record = record
        self._nodes = nodes
        self._save = save

    def take(self, phase: Phase, step: Step) -> None:
        if not self.applies(step):
            return
        if step.only_if and (reason := self._unmet(step.only_if)):
            self._record.journal.append(Entry(phase, step.name, "skipped", note=reason))
        elif isinstance(step, Wait):
            self._wait(step)
        else:
            self._session.progress(capitalised(step.name))
            self._write(phase, self.bound(step))

    def applies(self, step: Step) -> bool:
        if not self.is_due(step):
            return False
        if isinstance(step, Wait | NodeAction):
            return all(machine.running for machine in machines_of(self._record.fix))
        return not isinstance(step, Delete) or bool(step.uid or self._creation(step))

    def is_due(self, step: Step) -> bool:
        return not step.only_after or any(done.name == step.only_after for done in self._record.written)

    def bound(self, step: Write) -> Write:
        """A delete of what this run created, tied to the very object that it made."""
        if isinstance(step, Delete) and not step.uid and (made := self._creation(step)):
            return structs.replace(step, uid=made.uid, fingerprint=made.fingerprint)
        return step

    def look(self, step: Write) -> tuple[State, Json | None]:
        if isinstance(step, NodeWrite):
            return self._nodes.state(step), None
        live = self._session.need_api().get(step.target)
        return state_of(step, live), live

    def settle(self) -> None:
        """Learn from live state whether a write whose reply never came took effect."""
        for entry in self._record.journal:
            if entry.status == "started" and isinstance(step := self._record.step_of(entry), Write):
                state, live = self.look(self.bound(step))
                leaving = isinstance(step, Delete) and live and live["metadata"].get("deletionTimestamp")
                if state is State.DONE or leaving:
                    _mark_done(entry, step, live)
                else:
                    entry.status = "failed"

    def _write(self, phase: Phase, step: Write) -> None:
        state, live = self.look(step)
        if state is not State.PENDING:
            self._not_pending(Entry(phase, step.name, "found-done"), step, state)
            return
        entry = Entry(phase, step.name, "started", original=live)
        self._record.journal.append(entry)
        try:
            self._save()
        except FixitError:
            # The record already lists this step, and to stop here would leave the object deleted.
            if not (isinstance(step, Create) and step.urgent):
                self._record.journal.pop()
                raise
        if isinstance(step, NodeWrite):
            self._write_node(entry, step)
        else:
            self._write_object(entry, step, live)
        with suppress(FixitError):  # Unsaved, the next run would learn it from live state.
            self._save()
        if isinstance(step, Delete):
            self._wait(
                Wait(
                    name=f"{step.target} is gone", condition=Condition("gone", step.target, {"uid": step.uid})
                )
            )

    def _write_node(self, entry: Entry, step: NodeWrite) -> None:
        try:
            self._nodes.perform(step)
        except HostError:
            self.settle()
            if entry.status != "done":
                raise
        entry.status = "done"

    def _write_object(self, entry: Entry, step: ObjectWrite, live: Json | None) -> None:
        may_be_ours = False
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                _mark_done(entry, step, send(self._session.need_api(), step, live))
                return
            except ApiError as error:
                unclear = error.status == 0 or error.status >= 500
                may_be_ours |= unclear
                time.sleep(_RETRY_SECONDS * attempt)
                state, live = self.look(step)
                if state is State.DONE and may_be_ours:
                    _mark_done(entry, step, live)
                    return
                if state is not State.PENDING:
                    # Left as `started` on disk, the other person's change would pass for ours.
                    entry.status, entry.note = "failed", error.message
                    self._not_pending(Entry(entry.phase, step.name, "found-done"), step, state)
                    return
                if attempt == _ATTEMPTS or not (unclear or error.status == 409 or step.urgent):
                    entry.status, entry.note = "failed", error.message
                    raise

    def _not_pending(self, entry: Entry, step: Write, state: State) -> None:
        subject = subject_of(step)
        if state is State.CONFLICT:
            raise ConflictError(f"{subject} was changed by someone else.")
        if entry.phase == "fix" and not self._record.written:
            raise ConflictError(f"Someone else has just made this change to {subject}.")
        self._record.journal.append(entry)

    def _creation(self, step: Delete) -> Entry | None:
        for entry in reversed(self._record.journal):
            made = self._record.step_of(entry)
            if entry.status == "done" and isinstance(made, Create) and made.target == step.target:
                return entry
        return None

    def _wait(self, step: Wait) -> None:
        deadline = time.monotonic() + (0 if step.once else step.grace_seconds + self._session.timeout)
        pause, held_since = _FIRST_POLL_SECONDS, None
        while True:
            reason, now = self._unmet(step.condition), time.monotonic()
            held_since = None if reason else held_since or now
            if held_since is not None and now - held_since >= step.hold_seconds:
                return
            if reason and now >= deadline:
                after = "" if step.once else f" after {step.grace_seconds + self._session.timeout:g} s"
                raise FixitError(f"{capitalised(reason)}{after}.")
            self._session.progress(f"Waiting until {step.name}")
            time.sleep(pause)
            pause = min(pause * 1.5, _SLOWEST_POLL_SECONDS)

    def _unmet(self, condition: Condition) -> str | None:
        try:
            return unmet(condition, self._session.fresh(machines=machines_of(self._record.fix)))
        except HostError as error:
            return error.message


def subject_of(step: Write) -> str:
    if isinstance(step, ObjectWrite):
        return str(step.target)
    return f"{step.argument if isinstance(step, NodeAction) else step.path} on {step.machine.name}"


def _mark_done(entry: Entry, step: Write, result: Json | None) -> None:
    entry.status = "done"
    if isinstance(step, Create) and result:
        entry.uid, entry.fingerprint = result["metadata"]["uid"], fingerprint(result)
