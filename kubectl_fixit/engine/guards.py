"""Everything that can be known against a fix before its first write."""

from collections.abc import Iterator, Sequence

from kubectl_fixit.access.api import Api, ApiError
from kubectl_fixit.conditions import unmet
from kubectl_fixit.engine.node_steps import NodeSteps
from kubectl_fixit.engine.object_steps import permission_for, send, state_of
from kubectl_fixit.engine.preview import Preview, seen_as
from kubectl_fixit.engine.session import Session
from kubectl_fixit.kube.prose import capitalised, some
from kubectl_fixit.model.errors import RefusedError
from kubectl_fixit.model.run import machines_of
from kubectl_fixit.model.steps import Create, NodeWrite, ObjectWrite, Patch, State, Step


def check(session: Session, shown: Preview) -> None:
    """Fill in the preview's `refusal` and `checked`. Nothing is written."""
    fix = shown.fix
    if shown.refusal or not fix.steps:
        return
    writes = [step for step in fix.steps if isinstance(step, ObjectWrite)]
    if writes and session.api is None:
        shown.checked = "Not checked by a server: no cluster is connected."
        return
    shown.refusal = next(_objections(session, shown), "")
    if writes and session.api and not shown.refusal:
        _ask_server(session.api, shown, writes)


def forbidden(session: Session, steps: Sequence[Step]) -> str:
    """Why these writes could not be made, as far as permissions and disks go."""
    nodes = NodeSteps(session.hosts, "")
    for step in steps:
        if isinstance(step, NodeWrite) and (obstacle := nodes.obstacle(step)):
            return obstacle
    needed = dict.fromkeys(
        (*permission_for(step), step.target) for step in steps if isinstance(step, ObjectWrite)
    )
    denied = [
        f"{verb} {f'the {subresource} of ' if subresource else ''}{target}"
        for verb, subresource, target in needed
        if session.need_api().allows(verb, target, subresource) is False
    ]
    return f"You are not allowed to {some(denied, 3)}." if denied else ""


def ensure_unchanged(session: Session, shown: Preview) -> None:
    for target, seen in shown.basis.items():
        if seen_as(session.need_api().get(target)) != seen:
            raise RefusedError(
                f"{target} has changed since the preview.", "Run this again to see the new diff."
            )


def _objections(session: Session, shown: Preview) -> Iterator[str]:
    fix = shown.fix
    if denied := forbidden(session, (*fix.steps, *fix.undo)):
        command = f"kubectl fixit apply {shown.title} --strategy {fix.strategy}"
        yield denied if machines_of(fix) else f"{denied} An administrator can run: {command}"
    for guard in fix.guards:
        if reason := unmet(guard, session.fresh(machines=machines_of(fix))):
            yield f"{capitalised(reason).rstrip('.')}."


def _ask_server(api: Api, shown: Preview, writes: list[ObjectWrite]) -> None:
    if not api.has_dry_run:
        why = f"{api.version} has no dry run" if api.version else "its version is unknown"
        shown.checked = f"Not checked by the server: {why}."
        return
    independent = list(_independent(writes))
    for step in independent:
        try:
            _dry_run(api, step)
        except ApiError as error:
            shown.refusal = f"The server refuses to {step.name}: {error.message.rstrip('.')}."
            return
    reasons = [step.no_dry_run for step in writes if isinstance(step, Create) and step.no_dry_run]
    rest = " and ".join(["the rest depend on earlier steps", *dict.fromkeys(reasons)])
    shown.checked = (
        "The server accepted a dry run of every write."
        if len(independent) == len(writes)
        else f"The server accepted a dry run of {len(independent)} of {len(writes)} writes; {rest}."
    )


def _dry_run(api: Api, step: ObjectWrite) -> None:
    live = api.get(step.target)
    try:
        if state_of(step, live) is State.PENDING:
            send(api, step, live, dry_run=True)
    except ApiError as error:
        # A status update got in between. The write itself reads again, so that is no objection.
        if error.reason != "Conflict":
            raise


def _independent(writes: list[ObjectWrite]) -> Iterator[ObjectWrite]:
    for index, step in enumerate(writes):
        earlier = writes[:index]
        if any(each.target == step.target for each in earlier):
            continue
        if not isinstance(step, Create) or (
            all(isinstance(each, Patch) for each in earlier) and not step.no_dry_run
        ):
            yield step
