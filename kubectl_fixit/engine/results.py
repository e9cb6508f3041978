"""From a run record or a refusal to the result that a person or a script reads."""

from collections.abc import Iterator

from kubectl_fixit.engine.approval import Result
from kubectl_fixit.engine.node_steps import command_for
from kubectl_fixit.engine.preview import Preview
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.run import FixRecord, Outcome, Run, machines_of
from kubectl_fixit.model.steps import NodeAction


def refused(preview: Preview, error: FixitError) -> Result:
    return Result(preview, Outcome.REFUSED, f"{error.message} {error.hint}".strip())


def recorded(preview: Preview, run: Run, record: FixRecord) -> Result:
    run_id = run.id if record.journal else ""
    return Result(preview, record.outcome, record.message, run_id, tuple(_left_to_do(run, record)))


def _left_to_do(run: Run, record: FixRecord) -> Iterator[str]:
    outcome, fix = record.outcome, record.fix
    went_back = outcome in (Outcome.UNDONE, Outcome.ROLLED_BACK, Outcome.UNVERIFIED)
    if outcome in (Outcome.WRITTEN, Outcome.UNDONE) and not all(each.running for each in machines_of(fix)):
        for step in record.steps("undo" if went_back else "fix"):
            if isinstance(step, NodeAction):
                yield f"On {step.machine.name}, run: {command_for(step)}"
    if outcome in (Outcome.FIXED, Outcome.WRITTEN):
        yield from fix.manual
    for entry in record.journal:
        if went_back and (entry.phase, entry.status) == ("undo", "skipped"):
            yield f"Did not {entry.step}: {entry.note}."
    if went_back and record.written and fix.not_undone:
        yield f"Not restored: {fix.not_undone}"
    if outcome is Outcome.UNFINISHED:
        yield f"To complete it: kubectl fixit apply {record.finding}"
    if outcome.is_open and not record.past_no_return:
        yield f"To go back: kubectl fixit undo {run.id}"
    if outcome is Outcome.UNVERIFIED:
        yield f"See what is wrong now: kubectl fixit diagnose {record.rule}"
