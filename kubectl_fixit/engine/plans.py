"""Plans: what a dry run showed, kept for approval later.

A plan is never run as a script. Each fix is planned again from live state, and is applied only if it is
the very change that was reviewed. So a plan needs no credential in it, and editing one cannot add a write.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Struct

from kubectl_fixit import __version__
from kubectl_fixit.access.documents import write_document
from kubectl_fixit.engine.apply import Applier, GoneError, Job, stale
from kubectl_fixit.engine.approval import Operator, Policy, Result
from kubectl_fixit.engine.diagnose import Diagnosis
from kubectl_fixit.engine.preview import Preview
from kubectl_fixit.engine.results import refused
from kubectl_fixit.engine.select import Selection, examine, rule_named
from kubectl_fixit.engine.session import Session
from kubectl_fixit.kube.masking import mask
from kubectl_fixit.kube.objects import contains, pointer, value_at
from kubectl_fixit.model.errors import FixitError, RefusedError
from kubectl_fixit.model.finding import Finding, Fix, Risk
from kubectl_fixit.model.host import Machine
from kubectl_fixit.model.logs import LogMatch
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.run import API_VERSION, ClusterId, Outcome
from kubectl_fixit.model.source import utc_now
from kubectl_fixit.model.steps import Create, ObjectWrite, Patch, WriteFile


class End(Struct, frozen=True, rename="camel", omit_defaults=True):
    """How a fix leaves one object or file, to tell an applied plan from a stale one."""

    object: Ref | None = None
    uid: str = ""  # Of the object that is changed or removed; empty for one that the fix makes.
    fields: Json | None = None  # Pointers and their masked values. None if the object is gone.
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
    min_age_seconds: Annotated[float, msgspec.Meta(ge=0, le=1e9)] = 60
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
    ends = list(_object_ends(shown))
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


def _object_ends(preview: Preview) -> Iterator[End]:
    ends: dict[Ref, End] = {}
    for shown in preview.steps:
        step, after = shown.step, mask(shown.after)
        if isinstance(step, Create):
            content = {pointer(key): value for key, value in after.items() if key != "apiVersion"}
            ends[step.target] = End(step.target, fields=content)
        elif isinstance(step, Patch) and after and not step.may_vanish:
            earlier = ends.get(step.target, End()).fields or {}
            paths = [*earlier, *(change.path for change in step.changes)]
            ends[step.target] = End(step.target, step.uid, {path: value_at(after, path) for path in paths})
        elif isinstance(step, ObjectWrite):
            ends[step.target] = End(step.target, step.uid)
    yield from ends.values()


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
    if plan.cluster is None and any(end.object for fix in plan.fixes for end in fix.ends):
        raise RefusedError(
            "The plan was made from a dump, so it is for no cluster.", "Make it again without -f."
        )
    if session.unreached:
        raise FixitError(session.unreached[0], "A plan is applied only when all its nodes can be reached.")
    reached = [host.machine for host in session.first.hosts]
    for machine in plan.inputs.machines:
        if machine.identity not in {each.identity for each in reached}:
            raise RefusedError(
                f"The plan is for another machine, {machine.name} as it was at {machine.flag}.",
                "Name that machine with --ssh, --node or --node-root, or make a plan for this one.",
            )


def selection_of(plan: Plan) -> Selection:
    for fix in plan.fixes:
        rule_named(fix.finding.partition("/")[0])
    ids = frozenset(fix.finding for fix in plan.fixes)
    return Selection(ids=ids, namespace=plan.inputs.namespace, skip=frozenset(plan.inputs.skip))


def apply_plan(session: Session, plan: Plan, policy: Policy, operator: Operator, scope: str) -> list[Result]:
    """If any fix is stale, none is applied. `scope` is the namespace of -n."""
    selection = selection_of(plan)
    applier = Applier(session, policy, operator, replace(selection, namespace=scope))
    diagnosis = examine(session.first, selection) if plan.fixes else Diagnosis()
    findings = {finding.id: finding for finding in diagnosis.findings}
    jobs, settled = [], []
    for fix in plan.fixes:
        finding = findings.get(fix.finding)
        if finding and _is_as_planned(applier, job := Job(finding, fix.strategy, fix.values, fix.digest)):
            jobs.append(job)
        else:
            _ensure_checked(session, fix, diagnosis)
            settled.append(_applied_or_stale(session, fix, finding))
    if any(result.outcome is Outcome.REFUSED for result in settled):
        untried = {job.finding.id for job in jobs}
        reason = "Another part of the plan is stale."
        settled += [
            Result(_outline(fix), Outcome.NOT_TRIED, reason) for fix in plan.fixes if fix.finding in untried
        ]
        jobs = []
    for result in settled:
        operator.report(result)
    return settled + applier.apply(jobs)


def _is_as_planned(applier: Applier, job: Job) -> bool:
    try:
        applier.plan(job)
    except (RefusedError, GoneError):
        return False
    return True


def _ensure_checked(session: Session, fix: PlannedFix, diagnosis: Diagnosis) -> None:
    """What could not be read is neither applied nor stale."""
    rule = fix.finding.partition("/")[0]
    for skip in diagnosis.skipped:
        if skip.rule == rule and (skip.blocking or (session.api and rule not in diagnosis.ran)):
            raise FixitError(
                f"The plan cannot be checked: {skip.reason}.", "Run this again when that can be read."
            )


def _applied_or_stale(session: Session, fix: PlannedFix, finding: Finding | None) -> Result:
    # A tree that is not running keeps its symptoms until someone restarts its services.
    only_written = all(end.machine and not end.machine.running for end in fix.ends)
    if finding and finding.confirmed and not only_written:
        applied = False
    else:
        applied = (not finding and _was_run(session, fix)) or all(
            _is_reached(session, end) for end in fix.ends
        )
    if applied:
        return Result(_outline(fix), Outcome.NOT_NEEDED, "This part of the plan is applied already.")
    return refused(_outline(fix), stale(fix.finding))


def _outline(fix: PlannedFix) -> Preview:
    outline = Fix(strategy=fix.strategy, risk=fix.risk, summary=fix.summary)
    return Preview(fix.finding, fix.object, outline, (), {})


def _was_run(session: Session, fix: PlannedFix) -> bool:
    records = (record for run in session.store.runs() for record in run.fixes)
    return any(
        each.digest == fix.digest and each.outcome in (Outcome.FIXED, Outcome.WRITTEN) for each in records
    )


def _is_reached(session: Session, end: End) -> bool:
    if end.machine:
        return _sha256(session.hosts.reach(end.machine).read(end.path)) == end.sha256
    live = session.need_api().get(end.object) if end.object else None
    if live is None or end.uid not in ("", live["metadata"].get("uid")):
        return end.fields is None
    masked = mask(live)
    return end.fields is not None and all(
        contains(value_at(masked, path), value) for path, value in end.fields.items()
    )


def _sha256(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()
