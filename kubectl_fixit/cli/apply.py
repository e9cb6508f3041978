"""kubectl fixit apply"""

from collections.abc import Sequence
from dataclasses import replace

from kubectl_fixit.access.documents import read_document
from kubectl_fixit.cli import saving
from kubectl_fixit.cli.console import Console, policy_of
from kubectl_fixit.cli.context import announce, examine_checked
from kubectl_fixit.cli.inputs import Request, open_session
from kubectl_fixit.cli.options import Approval, Choice, Files
from kubectl_fixit.engine import plans
from kubectl_fixit.engine.apply import FAILED, Applier, cause_elsewhere, jobs_for
from kubectl_fixit.engine.approval import Policy, Result
from kubectl_fixit.engine.diagnose import Diagnosis, metadata_of
from kubectl_fixit.engine.past_runs import unfinished
from kubectl_fixit.engine.recover import Recovery
from kubectl_fixit.engine.select import Selection
from kubectl_fixit.engine.session import Session
from kubectl_fixit.kube.selectors import selects
from kubectl_fixit.kube.spelling import suggestion
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.logs import Logs
from kubectl_fixit.model.run import FixRecord, Outcome, machines_of
from kubectl_fixit.rules import catalogue

_SETTLED = (Outcome.FIXED, Outcome.WRITTEN, Outcome.UNDONE, Outcome.NOT_NEEDED)


def run(request: Request, approval: Approval, choice: Choice) -> int:
    policy = replace(policy_of(approval), everything=choice.everything)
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
            results = _complete_unfinished(request, session, policy, console, selection)
            if any(each.outcome in FAILED for each in results):
                return console.conclude(results, Diagnosis())
            if plan:
                results += plans.apply_plan(session, plan, policy, console, request.namespace)
                return console.conclude(results, Diagnosis())
            diagnosis = examine_checked(session, selection)
            waiting = {each.preview.title for each in results if each.outcome not in _SETTLED}
            findings = [each for each in diagnosis.findings if each.id not in waiting]
            jobs, causes = jobs_for(findings, selection, choice.strategy, request.values)
            for cause in causes:
                results.append(cause_elsewhere(cause, console))
                console.report(results[-1])
            applier = Applier(session, policy, console, selection)
            results += applier.apply(jobs)
        if choice.save_plan:
            saving.save_plan(choice.save_plan, session, selection, applier.applied, terminal)
        if choice.export:
            saving.export(choice.export, applier.applied, terminal)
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
    request: Request, session: Session, policy: Policy, console: Console, selection: Selection
) -> list[Result]:
    if request.files.filename:
        return []
    if unfinished(session) and not policy.dry_run:
        with session.locked():  # A run that is still going looks the same; this waits for it.
            pass
    results: list[Result] = []
    for run_, record in unfinished(session):
        stopped = any(each.outcome in FAILED for each in results)
        if stopped or (policy.yes and not _yes_covers(record, session, policy, selection)):
            console.note_unfinished(run_, record)
        else:
            results.append(Recovery(session, policy, console, selection.namespace).complete(run_, record))
    if results:
        session.first = session.fresh()
    return results


def _yes_covers(record: FixRecord, session: Session, policy: Policy, selection: Selection) -> bool:
    """--yes approves only what the command line selects."""
    if not policy.everything:
        return selection.names(record.finding, [record.object])
    beyond_the_nodes = session.first.hosts and not machines_of(record.fix)
    labels = selection.labels
    return (
        record.rule not in selection.skip
        and not beyond_the_nodes
        and (labels is None or selects(labels, metadata_of(session.first, record.object).labels))
    )
