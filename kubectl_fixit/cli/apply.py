"""kubectl fixit apply"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kubectl_fixit.access.documents import read_document
from kubectl_fixit.cli.console import Console, policy_of
from kubectl_fixit.cli.context import announce, examine_checked
from kubectl_fixit.cli.inputs import Request, open_session
from kubectl_fixit.cli.options import Approval, Choice, Files
from kubectl_fixit.cli.terminal import Terminal
from kubectl_fixit.engine import plans
from kubectl_fixit.engine.apply import FAILED, Applier, Job, cause_elsewhere, in_fixing_order
from kubectl_fixit.engine.approval import Policy, Result
from kubectl_fixit.engine.diagnose import Diagnosis
from kubectl_fixit.engine.recover import Recovery, unfinished
from kubectl_fixit.engine.select import Selection, objects_of
from kubectl_fixit.engine.session import Session
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.kube.spelling import suggestion
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.finding import Finding, Severity
from kubectl_fixit.model.logs import Logs
from kubectl_fixit.model.run import Outcome
from kubectl_fixit.render.diff import whole_diff
from kubectl_fixit.render.export import MASKED, exported
from kubectl_fixit.rules import catalogue

_SETTLED = (Outcome.FIXED, Outcome.WRITTEN, Outcome.UNDONE, Outcome.NOT_NEEDED)


def run(request: Request, approval: Approval, choice: Choice) -> int:
    policy = policy_of(approval)
    if (choice.save_plan or choice.export) and not policy.dry_run:
        policy = replace(policy, dry_run="server")
    _check_usage(request, policy, choice)
    plan = read_document(choice.plan, plans.Plan) if choice.plan else None
    request = replace(request, timeout=approval.timeout, values=_values(choice.values or ()))
    request = _as_planned(request, plan) if plan else request
    terminal = request.terminal()
    with open_session(request, terminal) as session:
        announce(request, session, terminal)
        console = Console(request, session, terminal, policy)
        if plan:
            plans.ensure_same_target(session, plan)
        selection = plans.selection_of(plan) if plan else request.selection(session.namespace)
        with console.interruptible():
            results = _complete_unfinished(session, policy, console, terminal, selection, bool(plan))
            if any(each.outcome in FAILED for each in results):
                return console.conclude(results, Diagnosis())
            if plan:
                results += plans.apply_plan(session, plan, policy, console, request.namespace)
                return console.conclude(results, Diagnosis())
            diagnosis = examine_checked(session, selection)
            applier = Applier(session, policy, console, selection)
            waiting = {each.preview.title for each in results if each.outcome not in _SETTLED}
            findings = [each for each in diagnosis.findings if each.id not in waiting]
            jobs, passed_over = _jobs(findings, selection, choice.strategy, request.values)
            for result in passed_over:
                console.report(result)
            results += passed_over + applier.apply(jobs)
        _save(choice, session, selection, applier.applied, terminal)
        return console.conclude(results, diagnosis)


def _check_usage(request: Request, policy: Policy, choice: Choice) -> None:
    if request.files.filename and not policy.dry_run:
        raise FixitError("A dump cannot be changed.", "Add --dry-run to see the fixes, or leave out -f.")
    if policy.yes and not policy.dry_run and not (request.what or choice.plan or choice.everything):
        raise FixitError(
            "--yes needs to be told what to fix.",
            "Name a rule, a finding or an object, or add --all or --plan.",
        )
    if choice.everything and request.what:
        raise FixitError("--all cannot go with a name.", "Leave one of them out.")
    changes_the_plan = (
        request.what,
        choice.everything,
        choice.strategy,
        choice.values,
        choice.save_plan,
        choice.export,
    )
    if choice.plan and any(
        (*changes_the_plan, request.files.filename, request.scope.selector, request.scope.skip)
    ):
        raise FixitError(
            "--plan applies exactly what was saved.", "Leave out the flags that choose or change fixes."
        )
    known = {name for rule in catalogue().values() for name in rule.strategies} | {"manual"}
    if choice.strategy and choice.strategy not in known:
        hint = suggestion(choice.strategy, known) or "List them with: kubectl fixit rules"
        raise FixitError(f'There is no strategy called "{choice.strategy}".', hint)


def _values(pairs: Sequence[str]) -> dict[str, str]:
    values = {}
    for pair in pairs:
        key, _, value = pair.partition("=")
        if not key or not value:
            raise FixitError(f'--set "{pair}" is not KEY=VALUE.', "For example: --set ip=192.0.2.7")
        values[key] = value
    return values


def _as_planned(request: Request, plan: plans.Plan) -> Request:
    """Read what the plan was made from. Node flags may name another way to the same machines."""
    inputs, nodes = plan.inputs, request.nodes
    if not request.node_requests:
        routes = {
            route: [each.address for each in inputs.machines if each.route == route]
            for route in ("ssh", "node", "node-root")
        }
        nodes = nodes._replace(ssh=routes["ssh"], node=routes["node"], node_root=routes["node-root"])
    return replace(
        request,
        nodes=nodes._replace(offline=nodes.offline or plan.cluster is None),
        scope=request.scope._replace(
            min_age=inputs.min_age_seconds, namespace=request.namespace or inputs.namespace
        ),
        files=Files(kubelet_version=inputs.kubelet_version, target_version=inputs.target_version),
        logs=Logs(inputs.log_matches),
        cluster_optional=plan.cluster is None,
    )


def _complete_unfinished(
    session: Session,
    policy: Policy,
    console: Console,
    terminal: Terminal,
    selection: Selection,
    planned: bool,
) -> list[Result]:
    if unfinished(session) and not policy.dry_run:
        with session.locked():  # A run that is still going looks the same; this waits for it.
            pass
    results = []
    for run_, record in unfinished(session):
        terminal.note(f"Run {run_.id} is unfinished ({record.finding}).")
        if (
            policy.yes
            and (selection.named or planned)
            and not selection.names(record.finding, [record.object])
        ):
            continue
        results.append(Recovery(session, policy, console, selection.namespace).complete(run_, record))
    if results:
        session.first = session.fresh()
    return results


def _jobs(
    findings: Sequence[Finding], selection: Selection, strategy: str, values: dict[str, str]
) -> tuple[list[Job], list[Result]]:
    """Naming an effect does not approve the fix of its cause, and a note is fixed only when named."""
    chosen, passed_over = [], []
    for finding in in_fixing_order(findings):
        if selection.named and not selection.names(finding.id, objects_of(finding)):
            passed_over.append(cause_elsewhere(finding))
        elif finding.severity is not Severity.INFO or (selection.named and (strategy or _has_steps(finding))):
            chosen.append(finding)
    if values and len(chosen) > 1:
        raise FixitError(
            f"--set is for one finding, and {len(chosen)} are selected.", f"Name one, such as {chosen[0].id}."
        )
    return [Job(finding, strategy, values) for finding in chosen], passed_over


def _has_steps(finding: Finding) -> bool:
    return bool(finding.fixes and finding.fixes[0].steps)


def _save(
    choice: Choice,
    session: Session,
    selection: Selection,
    applied: Sequence[tuple[Job, Result]],
    terminal: Terminal,
) -> None:
    if choice.save_plan:
        ready = [(job, each.preview) for job, each in applied if each.outcome is Outcome.PREVIEWED]
        plans.save_plan(
            choice.save_plan,
            session,
            selection,
            [plans.planned(job, shown, whole_diff(shown)) for job, shown in ready],
        )
        terminal.say(f"Saved a plan of {count(len(ready), 'fix', 'fixes')} to {choice.save_plan}.")
    if choice.export:
        files = dict(file for _, each in applied for file in exported(each.preview))
        _write_files(choice.export, files)
        terminal.say(f"Wrote {count(len(files), 'patch file')} to {choice.export}.")
        if masked := [name for name in files if name.endswith(MASKED)]:
            terminal.note(f"Credentials are hidden in {some(masked)}: make that change by hand.")


def _write_files(folder: Path, files: dict[str, str]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content.encode(errors="surrogateescape"))
    except OSError as error:
        raise FixitError(
            f"Cannot write to {folder}: {error.strerror}.", "Choose another folder for --export."
        ) from error
