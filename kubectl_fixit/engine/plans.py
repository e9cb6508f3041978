"""Plans: what a dry run showed, kept for approval later.

A plan is never run as a script. Each fix is planned again from live state, and is applied only if it is
the very change that was reviewed. So a plan needs no credential in it, and editing one cannot add a write.
"""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, structs

from kubectl_fixit import __version__
from kubectl_fixit.access.documents import write_document
from kubectl_fixit.engine.apply import Applier, Job, stale
from kubectl_fixit.engine.approval import Operator, Policy, Result
from kubectl_fixit.engine.object_steps import state_of
from kubectl_fixit.engine.preview import Preview
from kubectl_fixit.engine.results import refused
from kubectl_fixit.engine.select import Selection, examine, rule_named
from kubectl_fixit.engine.session import Session
from kubectl_fixit.kube.masking import MASK, mask
from kubectl_fixit.model.errors import FixitError, RefusedError
from kubectl_fixit.model.finding import Fix, Risk
from kubectl_fixit.model.host import Machine
from kubectl_fixit.model.logs import LogMatch
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.run import API_VERSION, ClusterId, Outcome
from kubectl_fixit.model.source import utc_now
from kubectl_fixit.model.steps import Change, Create, Delete, ObjectWrite, Patch, State, WriteFile


class End(Struct, frozen=True, rename="camel"):
    """How a fix leaves one object or file, to tell an applied plan from a stale one."""

    write: Patch | Create | Delete | None = None
    machine: Machine | None = None
    path: str = ""
    sha256: str = ""


class PlannedFix(Struct, frozen=True, rename="camel"):
    finding: str
    object: Ref
    strategy: str
    risk: Risk
    summary: str
    consequences: tuple[str, ...]
    diff: str  # For the reviewer.
    values: dict[str, str]
    digest: str
    ends: tuple[End, ...]


class Inputs(Struct, frozen=True, rename="camel"):
    """What else the fixes were planned from."""

    machines: tuple[Machine, ...] = ()
    log_matches: tuple[LogMatch, ...] = ()
    min_age_seconds: float = 60
    kubelet_version: str = ""
    target_version: str = ""
    namespace: str = ""
    skip: tuple[str, ...] = ()


class Plan(Struct, frozen=True, rename="camel", kw_only=True):
    api_version: str = API_VERSION
    kind: Literal["Plan"] = "Plan"
    created: datetime
    written_by: str
    cluster: ClusterId | None
    inputs: Inputs
    fixes: tuple[PlannedFix, ...]


def planned(job: Job, shown: Preview, diff: str) -> PlannedFix:
    fix = shown.fix
    last = {step.target: step for step in fix.steps if isinstance(step, ObjectWrite)}
    ends = [End(write=_masked(step)) for step in last.values() if isinstance(step, Patch | Create | Delete)]
    ends += [
        End(machine=step.machine, path=step.path, sha256=_sha256(step.after))
        for step in fix.steps
        if isinstance(step, WriteFile)
    ]
    summary, consequences = mask(fix.summary), tuple(mask(fix.consequences))
    return PlannedFix(
        shown.title,
        shown.subject,
        fix.strategy,
        fix.risk,
        summary,
        consequences,
        diff,
        dict(job.values),
        shown.digest,
        tuple(ends),
    )


def save_plan(path: Path, session: Session, selection: Selection, fixes: Sequence[PlannedFix]) -> None:
    evidence, given = session.first, session.first.given
    inputs = Inputs(
        tuple(host.machine for host in evidence.hosts),
        msgspec.convert(mask(msgspec.to_builtins(evidence.logs.matches)), tuple[LogMatch, ...]),
        given.min_age.total_seconds(),
        str(given.kubelet_version or ""),
        str(given.target_version or ""),
        selection.namespace,
        tuple(sorted(selection.skip)),
    )
    plan = Plan(
        created=utc_now(), written_by=__version__, cluster=session.cluster, inputs=inputs, fixes=tuple(fixes)
    )
    try:
        write_document(path, plan)
    except OSError as error:
        raise FixitError(
            f"Cannot write the plan {path}: {error.strerror}.", "Choose another place."
        ) from error


def ensure_same_target(session: Session, plan: Plan) -> None:
    if plan.cluster and not session.is_at(plan.cluster) and (session.api or not plan.inputs.machines):
        raise RefusedError(
            f"The plan is for another cluster, {plan.cluster}; this is {session.cluster or 'none'}.",
            "Choose that cluster with --context, or make a plan for this one.",
        )
    if plan.cluster is None and any(end.write for fix in plan.fixes for end in fix.ends):
        raise RefusedError(
            "The plan was made from a dump, so it is for no cluster.", "Make it again without -f."
        )
    for machine in plan.inputs.machines:
        session.hosts.reach(machine)


def selection_of(plan: Plan) -> Selection:
    for fix in plan.fixes:
        rule_named(fix.finding.partition("/")[0])
    ids = frozenset(fix.finding for fix in plan.fixes)
    return Selection(ids=ids, namespace=plan.inputs.namespace, skip=frozenset(plan.inputs.skip))


def apply_plan(session: Session, plan: Plan, policy: Policy, operator: Operator) -> list[Result]:
    """If any fix is stale, none is applied."""
    applier = Applier(session, policy, operator, selection_of(plan))
    diagnosis = examine(session.first, selection_of(plan)) if plan.fixes else None
    findings = {finding.id: finding for finding in diagnosis.findings} if diagnosis else {}
    jobs, settled = [], []
    for fix in plan.fixes:
        stand_in = Preview(
            fix.finding, fix.object, Fix(strategy=fix.strategy, risk=fix.risk, summary=fix.summary), (), {}
        )
        try:
            if fix.finding in findings:
                jobs.append(Job(findings[fix.finding], fix.strategy, fix.values, fix.digest))
                applier.plan(jobs[-1])
            elif _is_applied(session, fix):
                settled.append(
                    Result(stand_in, Outcome.NOT_NEEDED, "This part of the plan is applied already.")
                )
            else:
                raise stale(fix.finding)
        except FixitError:
            settled.append(refused(stand_in, stale(fix.finding)))
    for result in settled:
        operator.report(result)
    is_stale = any(result.outcome is Outcome.REFUSED for result in settled)
    return settled if is_stale else settled + applier.apply(jobs)


def _is_applied(session: Session, fix: PlannedFix) -> bool:
    records = (record for run in session.store.runs() for record in run.fixes)
    if any(
        each.digest == fix.digest and each.outcome in (Outcome.FIXED, Outcome.WRITTEN) for each in records
    ):
        return True
    return all(_is_reached(session, end) for end in fix.ends)


def _is_reached(session: Session, end: End) -> bool:
    if end.write:
        return state_of(end.write, session.need_api().get(end.write.target)) is State.DONE
    return end.machine is not None and _sha256(session.hosts.reach(end.machine).read(end.path)) == end.sha256


def _masked(step: Patch | Create | Delete) -> Patch | Create | Delete:
    if isinstance(step, Create):
        return structs.replace(step, body=mask(step.body))
    if isinstance(step, Delete):
        return step
    # The end of a pointer does not say whether its value is a credential, so plain values go too.
    changes = tuple(
        Change(change.path, None, MASK if change.path.endswith("/value") else mask(change.after))
        for change in step.changes
    )
    return structs.replace(step, changes=changes)


def _sha256(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()
