"""Undoing a run, and completing one that was cut short."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from kubectl_fixit.conditions import unmet
from kubectl_fixit.engine.approval import Operator, Policy, Result, approve
from kubectl_fixit.engine.execute import Execution
from kubectl_fixit.engine.guards import ensure_unchanged, forbidden
from kubectl_fixit.engine.preview import Preview, preview
from kubectl_fixit.engine.results import recorded, refused
from kubectl_fixit.engine.session import Session
from kubectl_fixit.model.errors import FixitError, RefusedError
from kubectl_fixit.model.finding import Risk
from kubectl_fixit.model.run import FixRecord, Outcome, Phase, Run, machines_of, writes_objects
from kubectl_fixit.model.steps import NodeAction, ObjectWrite, State, Step, Write

_NOTHING_TO_UNDO = (Outcome.UNDONE, Outcome.ROLLED_BACK, Outcome.REFUSED)


def runs_here(session: Session, runs: Sequence[Run]) -> Iterator[Run]:
    """Those for this cluster or these machines. With neither, those that needed no cluster."""
    reached = [host.machine for host in session.first.hosts]
    for run in runs:
        if reached:
            here = any(
                _is_same(one.machine_id, other.machine_id) or one.flag == other.flag
                for one in run.machines
                for other in reached
            )
        else:
            here = session.api is None and run.cluster is None
        if here or (session.is_at(run.cluster) and not (reached and run.machines)):
            yield run


def _is_same(one: str, other: str) -> bool:
    return bool(one) and one == other


def unfinished(session: Session) -> list[tuple[Run, FixRecord]]:
    cut_short = [run for run in session.store.runs() if any(record.outcome.is_open for record in run.fixes)]
    return [
        (run, record)
        for run in runs_here(session, cut_short)
        for record in run.fixes
        if record.outcome.is_open
    ]


def newest_run(session: Session) -> Run:
    """Runs that changed nothing are passed over. One that was undone is not: undo twice does nothing."""
    for run in runs_here(session, session.store.runs()):
        if any(record.written or record.outcome.is_open for record in run.fixes):
            return run
    raise FixitError(
        f"No run for this target is recorded in {session.store.folder}.",
        "Name a run, or give the node flag that it had. List them with: kubectl fixit history",
    )


class Recovery:
    def __init__(self, session: Session, policy: Policy, operator: Operator, scope: str = "") -> None:
        self._session = session
        self._policy = policy
        self._operator = operator
        self._scope = scope

    def undo(self, run: Run) -> list[Result]:
        """Last fix first, halting at the first that fails or is refused."""
        if any(writes_objects(record.fix) for record in run.fixes) and not self._session.is_at(run.cluster):
            self._session.need_api()
            raise RefusedError(
                f"Run {run.id} was made on another cluster, {run.cluster}.", "Choose that one with --context."
            )
        results, halted = [], False
        for record in reversed(run.fixes):
            if halted and record.outcome not in _NOTHING_TO_UNDO:
                result = Result(
                    _bare(record), Outcome.NOT_TRIED, "Undo halted before this fix, which stays in place."
                )
            else:
                result = self._go_on(run, record, undoing=True)
                cannot_be_undone = record.past_no_return or not record.fix.undo
                halted |= result.outcome.is_open or (
                    result.outcome is Outcome.REFUSED and not cannot_be_undone
                )
            self._operator.report(result)
            results.append(result)
        return results

    def complete(self, run: Run, record: FixRecord) -> Result:
        result = self._go_on(run, record, undoing=False)
        self._operator.report(result)
        return result

    def _go_on(self, run: Run, record: FixRecord, undoing: bool) -> Result:
        shown = _bare(record)
        if record.outcome in _NOTHING_TO_UNDO:
            return Result(
                shown, Outcome.NOT_NEEDED, f"Run {run.id} left nothing to undo: it is {record.outcome.value}."
            )
        on_disk = structs.asdict(self._session.store.current(run))
        execution = Execution(self._session, run, record)
        try:
            execution.stepper.settle()
            if not record.written:
                if not self._policy.dry_run:
                    execution.close_unwritten()
                return Result(shown, Outcome.NOT_NEEDED, f"Run {run.id} had stopped before its first write.")
            phase = _direction(record, undoing)
            shown = self._preview(run, record, execution, phase)
            self._operator.show(shown)
            if self._policy.dry_run and not shown.refusal:
                return Result(shown, Outcome.PREVIEWED)
            # Even a last wait needs a yes: if it fails, the fix is rolled back.
            if phase == "fix" or shown.refusal or any(isinstance(step, Write) for step in shown.fix.steps):
                approve(self._policy, self._operator, shown)
            with self._session.locked():
                if (
                    self._session.store.path(run.id).exists()
                    and structs.asdict(self._session.store.current(run)) != on_disk
                ):
                    raise RefusedError(
                        f"Another command has worked on run {run.id} meanwhile.", "Run this again."
                    )
                ensure_unchanged(self._session, shown)
                if phase == "fix":
                    execution.forward()
                else:
                    execution.backward()
        except FixitError as error:
            return refused(shown, error)
        return recorded(shown, run, record)

    def _preview(self, run: Run, record: FixRecord, execution: Execution, phase: Phase) -> Preview:
        stepper, fix = execution.stepper, record.fix
        evidence = self._session.fresh(machines=machines_of(fix))
        steps: list[Step] = []
        touched: set[object] = set()
        conflict = ""
        for step in execution.remaining(phase):
            subject = step.target if isinstance(step, ObjectWrite) else getattr(step, "path", None)
            if subject not in touched and not stepper.applies(step):
                continue
            if isinstance(step, Write) and not isinstance(step, NodeAction) and subject not in touched:
                state, _ = stepper.look(stepper.bound(step))
                if state is State.CONFLICT and not (step.only_if and unmet(step.only_if, evidence)):
                    conflict = (
                        conflict or f"{subject} has been edited since the fix, and that edit would be lost."
                    )
                if state is State.DONE:
                    continue
                touched.add(subject)
            steps.append(step)
        going_back = phase == "undo"
        remainder = structs.replace(
            fix,
            steps=tuple(steps),
            risk=Risk.DISRUPTIVE
            if fix.risk is Risk.IRREVERSIBLE and (going_back or record.past_no_return)
            else fix.risk,
            summary=f"{'undo' if going_back else 'complete'}: {fix.summary}",
            consequences=_undo_consequences(record) if going_back else fix.consequences,
            not_undone="",
            manual=(),
        )
        shown = preview(record.finding, record.object, remainder, evidence, self._scope)
        shown.summary = f"Run {run.id} is {record.outcome.value}. {record.message}".strip()
        shown.owners = []  # Going back, or on, is no new quarrel with an owner.
        if conflict:
            shown.refusal = f"{conflict} The originals are in {self._session.store.path(run.id)}"
        elif self._policy.dry_run != "client":
            shown.refusal = forbidden(self._session, steps)
        return shown


def _direction(record: FixRecord, undoing: bool) -> Phase:
    if record.outcome is Outcome.UNDO_UNFINISHED:
        return "undo"
    one_way = record.past_no_return or not record.fix.undo
    if record.outcome is Outcome.UNFINISHED and (one_way or not undoing):
        return "fix"
    if one_way:
        raise RefusedError(f"It cannot be undone. {record.fix.not_undone}")
    return "undo"


def _undo_consequences(record: FixRecord) -> tuple[str, ...]:
    lost = record.fix.not_undone
    return (f"Not restored: {lost}",) if lost else ()


def _bare(record: FixRecord) -> Preview:
    return Preview(record.finding, record.object, record.fix, (), {})
