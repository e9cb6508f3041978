"""Undoing a run, and completing one that was cut short."""

from collections.abc import Collection, Iterable

import msgspec
from msgspec import structs

from kubectl_fixit.conditions import unmet
from kubectl_fixit.engine.approval import Operator, Policy, Result, approve
from kubectl_fixit.engine.execute import Execution
from kubectl_fixit.engine.guards import ensure_unchanged, forbidden
from kubectl_fixit.engine.past_runs import reached_as
from kubectl_fixit.engine.preview import Preview, preview
from kubectl_fixit.engine.results import recorded, refused
from kubectl_fixit.engine.session import Session
from kubectl_fixit.engine.stepper import Stepper, subject_of
from kubectl_fixit.model.errors import FixitError, RefusedError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Risk
from kubectl_fixit.model.run import FixRecord, Outcome, Phase, Run, machines_of, writes_objects
from kubectl_fixit.model.steps import ObjectWrite, State, Step, Write, WriteFile

_NOTHING_TO_UNDO = {
    Outcome.UNDONE: "it was undone already",
    Outcome.ROLLED_BACK: "it failed and was rolled back",
    Outcome.REFUSED: "it stopped before its first write",
}


class Recovery:
    def __init__(self, session: Session, policy: Policy, operator: Operator, scope: str = "") -> None:
        self._session = session
        self._policy = policy
        self._operator = operator
        self._scope = scope
        self._only_shown: set[str] = set()  # What this dry run would have rewritten by now.

    def undo(self, run: Run) -> list[Result]:
        """Last fix first, halting at the first that stays in place though it has a way back."""
        self._ensure_same_machine(run)
        if self._session.api:
            self._ensure_same_cluster(run, run.fixes)
        results, halted = [], False
        for record in reversed(run.fixes):
            if halted and record.outcome not in _NOTHING_TO_UNDO:
                result = Result(
                    _bare(record), Outcome.NOT_TRIED, "Undo halted before this fix, which stays in place."
                )
            else:
                result = self._go_on(run, record, undoing=True)
                settled = record.outcome in _NOTHING_TO_UNDO or (
                    record.is_one_way and not record.outcome.is_open
                )
                halted |= not settled and result.outcome not in (Outcome.PREVIEWED, Outcome.NOT_NEEDED)
            self._operator.report(result)
            results.append(result)
        return results

    def complete(self, run: Run, record: FixRecord) -> Result:
        result = self._go_on(run, record, undoing=False)
        self._operator.report(result)
        return result

    def _ensure_same_machine(self, run: Run) -> None:
        named = [host.machine for host in self._session.first.hosts]
        if named and run.machines and not any(reached_as(self._session, each) for each in run.machines):
            raise RefusedError(
                f"Run {run.id} was made on {run.machines[0].name} ({run.machines[0].flag}), "
                f"and {named[0].flag} reaches another machine.",
                "Name the run's own machine with --ssh, --node or --node-root.",
            )

    def _ensure_same_cluster(self, run: Run, records: Iterable[FixRecord]) -> None:
        if any(writes_objects(record.fix) for record in records) and not self._session.is_at(run.cluster):
            self._session.need_api()
            raise RefusedError(
                f"Run {run.id} was made on another cluster, {run.cluster}.", "Choose that one with --context."
            )

    def _go_on(self, run: Run, record: FixRecord, undoing: bool) -> Result:
        shown = _bare(record)
        if record.outcome in _NOTHING_TO_UNDO:
            return _not_needed(run, record, record.outcome)
        as_read = msgspec.json.encode(run)
        execution = Execution(self._session, run, record)
        try:
            self._ensure_same_cluster(run, [record])
            execution.stepper.settle()
            if not record.written:
                if not self._policy.dry_run:
                    with self._session.locked():
                        self._ensure_record_is(run, as_read)
                        execution.close_unwritten()
                return _not_needed(run, record, Outcome.REFUSED)
            phase = _direction(record, undoing)
            shown = self._preview(run, record, execution, phase)
            self._operator.show(shown)
            writes = [step for step in shown.fix.steps if isinstance(step, Write)]
            if self._policy.dry_run and not shown.refusal:
                self._only_shown.update(subject_of(step) for step in writes)
                return Result(shown, Outcome.PREVIEWED)
            # Even a last wait needs a yes: if it fails, the fix is rolled back.
            if phase == "fix" or shown.refusal or writes:
                approve(self._policy, self._operator, shown)
            with self._session.locked():
                self._ensure_record_is(run, as_read)
                ensure_unchanged(self._session, shown)
                if phase == "fix":
                    execution.forward()
                else:
                    execution.undo()
        except FixitError as error:
            return refused(shown, error)
        return recorded(self._session, self._operator, shown, run, record)

    def _ensure_record_is(self, run: Run, as_read: bytes) -> None:
        stored = self._session.store.current(run)
        if stored is not run and msgspec.json.encode(stored) != as_read:
            raise RefusedError(f"Another command has worked on run {run.id} meanwhile.", "Run this again.")

    def _preview(self, run: Run, record: FixRecord, execution: Execution, phase: Phase) -> Preview:
        evidence = self._session.fresh(machines=machines_of(record.fix))
        steps, edited = _still_to_take(
            execution.remaining(phase), execution.stepper, evidence, self._only_shown
        )
        fix = _remainder(record, phase, steps)
        shown = preview(record.finding, record.object, fix, evidence, self._scope)
        shown.action = "Undo" if phase == "undo" else "Complete"
        shown.summary = _story(run, record)
        shown.owners = []  # Going back, or on, is no new quarrel with an owner.
        if edited:
            path = self._session.store.path(run.id)
            shown.refusal = (
                f"{edited[0]} has been edited since the fix, and that edit would be lost. "
                f"The originals are in {path if path.exists() else 'the record that you named.'}"
            )
        elif self._policy.dry_run != "client":
            shown.refusal = forbidden(self._session, steps)
        return shown


def _still_to_take(
    remaining: Iterable[Step], stepper: Stepper, evidence: Evidence, only_shown: Collection[str]
) -> tuple[list[Step], list[str]]:
    """The steps, and what others have edited. Live state speaks only for the first write to each thing."""
    steps: list[Step] = []
    edited: list[str] = []
    written: set[str] = set()
    for step in remaining:
        if not isinstance(step, ObjectWrite | WriteFile):
            steps += [step] if stepper.applies(step) else []
        elif subject_of(step) in written:
            steps += [step] if stepper.is_due(step) else []
        elif stepper.applies(step):
            state = State.PENDING if subject_of(step) in only_shown else stepper.look(stepper.bound(step))[0]
            if state is State.CONFLICT and not (step.only_if and unmet(step.only_if, evidence)):
                edited.append(subject_of(step))
            if state is not State.DONE:
                written.add(subject_of(step))
                steps.append(step)
    return steps, edited


def _remainder(record: FixRecord, phase: Phase, steps: Iterable[Step]) -> Fix:
    fix = record.fix
    lost_already = fix.risk is Risk.IRREVERSIBLE and (phase == "undo" or record.past_no_return)
    left = structs.replace(
        fix,
        steps=tuple(steps),
        risk=Risk.DISRUPTIVE if lost_already else fix.risk,
        undo=() if record.past_no_return else fix.undo,
    )
    if phase == "fix":
        return structs.replace(left, summary=f'finish the fix "{fix.summary}"')
    lost = (f"Not restored: {fix.not_undone}",) if fix.not_undone else ()
    return structs.replace(
        left, summary=f'take back the fix "{fix.summary}"', consequences=lost, not_undone=""
    )


def _direction(record: FixRecord, undoing: bool) -> Phase:
    if record.outcome is Outcome.UNFINISHED and (record.is_one_way or not undoing):
        return "fix"
    if record.is_one_way:
        raise RefusedError(f"It cannot be undone. {record.fix.not_undone}")
    return "undo"


def _story(run: Run, record: FixRecord) -> str:
    what = {
        Outcome.UNFINISHED: "stopped partway" + (", and has no way back" if record.is_one_way else ""),
        Outcome.UNDO_UNFINISHED: "stopped partway through going back",
        Outcome.UNVERIFIED: "failed after changes",
    }.get(record.outcome, "made this fix")
    return f"Run {run.id} {what}. {record.message}".strip()


def _not_needed(run: Run, record: FixRecord, outcome: Outcome) -> Result:
    message = f"Run {run.id} left nothing to undo: {_NOTHING_TO_UNDO[outcome]}."
    return Result(_bare(record), Outcome.NOT_NEEDED, message)


def _bare(record: FixRecord) -> Preview:
    return Preview(record.finding, record.object, record.fix, (), {})
