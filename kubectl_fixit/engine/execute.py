"""Running one fix to its end: forward, back, or on from where it stopped."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress

from msgspec import structs

from kubectl_fixit.access.store import StoreError
from kubectl_fixit.engine.node_steps import NodeSteps
from kubectl_fixit.engine.session import Session
from kubectl_fixit.engine.signals import signals_held
from kubectl_fixit.engine.stepper import ConflictError, Stepper
from kubectl_fixit.model.errors import FixitError, RefusedError
from kubectl_fixit.model.run import FixRecord, Outcome, Phase, Run, machines_of
from kubectl_fixit.model.steps import Evict, Step, Wait, Write


class Execution:
    """Each method leaves the outcome in the record, and the record on disk."""

    def __init__(self, session: Session, run: Run, record: FixRecord) -> None:
        self._session = session
        self._run = run
        self._record = record
        self._nodes = NodeSteps(session.hosts, run.id)
        self.stepper = Stepper(session, record, self._nodes, self._save)

    def forward(self) -> None:
        try:
            self._take_all("fix")
            self._nodes.finish(self._record.steps("fix"))
        except FixitError as error:
            self._recover(error)
        else:
            running = all(machine.running for machine in machines_of(self._record.fix))
            self._end(Outcome.FIXED if running else Outcome.WRITTEN)

    def undo(self) -> None:
        """Raises if it fails with nothing changed: the fix then stands as it did, and is not left open."""
        record = self._record
        before, entries = structs.replace(record, next_step=dict(record.next_step)), len(record.journal)
        self._backward(Outcome.UNDONE)
        untouched = all(entry.status in ("failed", "skipped") for entry in record.journal[entries:])
        if record.outcome.is_open and before.outcome is not Outcome.UNDO_UNFINISHED and untouched:
            why, record.next_step = record.message, before.next_step
            self._end(before.outcome, before.message)
            raise RefusedError(why)

    def close_unwritten(self) -> None:
        self._end(Outcome.REFUSED, "It stopped before its first write.")

    def remaining(self, phase: Phase) -> Sequence[Step]:
        return self._record.steps(phase)[self._record.next_step.get(phase, 0) :]

    def _backward(self, outcome: Outcome, why: str = "") -> None:
        self._record.outcome = Outcome.UNDO_UNFINISHED
        try:
            self._take_all("undo")
            self._nodes.finish(self._record.steps("undo"))
        except FixitError as error:
            left = self.remaining("undo")
            # An open run comes before every later fix, so a wait that never passes must not keep it open.
            if left and not any(isinstance(step, Write) and self.stepper.is_due(step) for step in left):
                self._end(Outcome.UNVERIFIED, f"{why} It was taken back, but: {error.message}".strip())
            else:
                message = f"{why} Going back failed too. {error.message}" if why else error.message
                self._end(Outcome.UNDO_UNFINISHED, message)
        else:
            self._end(outcome, why)

    def _recover(self, error: FixitError) -> None:
        record = self._record
        why = f"{error.message} {error.hint}".strip() if isinstance(error, StoreError) else error.message
        if any(entry.status == "started" for entry in record.journal):
            self._end(Outcome.UNFINISHED, f"{why} It is not known whether that step took effect.")
        elif not record.written:
            was_tried = record.journal and not isinstance(error, ConflictError)
            self._end(Outcome.ROLLED_BACK if was_tried else Outcome.REFUSED, why)
        elif record.is_one_way:
            writes_left = any(isinstance(step, Write) for step in self.remaining("fix"))
            self._end(Outcome.UNFINISHED if writes_left else Outcome.UNVERIFIED, why)
        else:
            evicted = any(isinstance(step, Evict) for step in record.written)
            self._backward(Outcome.UNVERIFIED if evicted else Outcome.ROLLED_BACK, why)

    def _take_all(self, phase: Phase) -> None:
        self.stepper.settle()
        for group in _inseparable(self.remaining(phase)):
            with signals_held() if len(group) > 1 else nullcontext():
                for step in group:
                    self._take(phase, step)

    def _take(self, phase: Phase, step: Step) -> None:
        names = [each.name for each in self._record.steps(phase)]
        try:
            self.stepper.take(phase, step)
        except StoreError:
            raise
        except FixitError as error:
            if step.fall_back_to:
                self._fall_back(phase, names.index(step.fall_back_to))
            if isinstance(step, Wait) or isinstance(error, ConflictError):
                raise
            raise FixitError(f"Could not {step.name}: {error.message.rstrip('.')}.") from error
        self._record.next_step[phase] = names.index(step.name) + 1

    def _fall_back(self, phase: Phase, index: int) -> None:
        with suppress(FixitError):  # The first failure is the one to report, and recovery tries this again.
            self.stepper.settle()
            self._record.next_step[phase] = index
            self.stepper.take(phase, self._record.steps(phase)[index])

    def _end(self, outcome: Outcome, message: str = "") -> None:
        self._record.outcome, self._record.message = outcome, message
        if self._record.journal:
            try:
                self._save()
            except StoreError as error:
                self._record.message = f"{message} {error.message}".strip()

    def _save(self) -> None:
        self._session.store.save(self._run)


def _inseparable(steps: Sequence[Step]) -> Iterator[list[Step]]:
    group: list[Step] = []
    for step in steps:
        if group and not step.urgent:
            yield group
            group = []
        group.append(step)
    if group:
        yield group
