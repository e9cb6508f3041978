"""From a run record or a refusal to the result that a person or a script reads."""

from collections.abc import Callable, Iterator

from kubectl_fixit.engine.approval import Operator, Result
from kubectl_fixit.engine.node_steps import command_for
from kubectl_fixit.engine.past_runs import reached_as
from kubectl_fixit.engine.preview import Preview
from kubectl_fixit.engine.session import Session
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.run import FixRecord, Outcome, Run, machines_of
from kubectl_fixit.model.steps import NodeAction


def refused(preview: Preview, error: FixitError) -> Result:
    return Result(preview, Outcome.REFUSED, f"{error.message} {error.hint}".strip())


def recorded(session: Session, operator: Operator, preview: Preview, run: Run, record: FixRecord) -> Result:
    to_do = (*_left_to_do(record), *ways_on(session, operator.command, run, record))
    return Result(preview, record.outcome, record.message, run.id if record.journal else "", to_do)


def ways_on(session: Session, command: Callable[..., str], run: Run, record: FixRecord) -> Iterator[str]:
    """The commands that lead out of a fix that did not end well."""
    machines = (reached_as(session, machine) or machine for machine in machines_of(record.fix))
    nodes = [word for machine in machines for word in (f"--{machine.route}", machine.address)]
    if record.outcome is Outcome.UNFINISHED:
        yield f"To complete it: {command('apply', record.finding, *nodes)}"
    if record.outcome.is_open and not record.is_one_way:
        yield f"To go back: {command('undo', run.id, *nodes)}"
    if record.outcome is Outcome.UNVERIFIED:
        yield f"See what is wrong now: {command('diagnose', '--min-age=0s', *nodes)}"


def _left_to_do(record: FixRecord) -> Iterator[str]:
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
