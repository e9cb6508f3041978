"""What diagnose, apply and undo all say: where they are, and the command to run next."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from functools import partial

from kubectl_fixit.cli.inputs import Request
from kubectl_fixit.cli.options import Scope
from kubectl_fixit.cli.terminal import Terminal
from kubectl_fixit.engine.diagnose import Diagnosis, Skip
from kubectl_fixit.engine.results import ways_on
from kubectl_fixit.engine.select import Selection, ensure_known, examine
from kubectl_fixit.engine.session import Session
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.run import FixRecord, Run
from kubectl_fixit.render.text import Style


def target_line(request: Request, session: Session) -> str:
    source, parts = session.first.source, []
    if session.api:
        connection = session.api.connection
        name = connection.context.name
        parts.append(f"Context {name} ({connection.server})" if name else f"Server {connection.server}")
        if user := connection.context.user.get("as"):
            parts.append(f"as {user}")
    elif request.files.filename:
        parts.append(f"Dump {some(request.files.filename, 2)}")
    else:
        parts.append("No cluster")
    if source.version:
        parts.append(f"Kubernetes {source.version}")
    parts += [f"node {host.machine.name} ({host.machine.flag})" for host in session.first.hosts]
    return ", ".join(parts)


def unfinished_note(request: Request, session: Session, run: Run, record: FixRecord) -> str:
    ways = ways_on(session, partial(next_command, request, reading=False), run, record)
    return "\n".join([f"Run {run.id} is unfinished ({record.finding}).", *ways])


def announce(request: Request, session: Session, terminal: Terminal) -> None:
    if request.output in ("table", "wide"):
        terminal.say(Style.of(sys.stdout).prose(target_line(request, session), "", "  "), sys.stdout)
    for note in session.notes:
        terminal.note(note)


def examine_checked(session: Session, selection: Selection) -> Diagnosis:
    """Diagnose, and refuse a name that is not there."""
    diagnosis = examine(session.first, selection)
    diagnosis.skipped += [
        Skip("node-access", reason.rstrip("."), blocking=True) for reason in session.unreached
    ]
    past: set[str] = set()
    if selection.ids or selection.objects:
        past = {
            name
            for run in session.store.runs()
            for each in run.fixes
            for name in (each.finding, str(each.object))
        }
    ensure_known(session.first, selection, [*diagnosis.findings, *diagnosis.ignored], past)
    return diagnosis


def incomplete(gaps: Sequence[Skip]) -> FixitError:
    reasons = list(dict.fromkeys(reason for gap in gaps for reason in gap.reason.split("; ")))
    hint = "To accept that, add --allow-incomplete."
    if any(reason.startswith("not allowed") for reason in reasons):
        hint = "Add -n or --allow-incomplete, or ask for the role from: kubectl fixit rbac"
    more = f" (and {len(reasons) - 1} more)" if len(reasons) > 1 else ""
    return FixitError(f"Not everything could be checked: {reasons[0]}{more}.", hint)


def next_command(request: Request, *words: str, reading: bool = True) -> str:
    """With the flags that chose this target, so that it cannot land on another. Never with a token."""
    return shlex.join(
        ["kubectl", "fixit", *words, *_target_flags(request), *(_reading_flags(request) if reading else ())]
    )


def context_reminder(request: Request, advice: str) -> str:
    """A rule's advice is written for the current context, and pasted as it is would land there."""
    kubectl = request.kubectl
    chosen = {name: getattr(kubectl, name) for name in ("kubeconfig", "context", "cluster", "server")}
    flags = shlex.join(word for name, value in chosen.items() for word in _spelt(name, value))
    lacking = any("kubectl " in line and flags not in line for line in advice.splitlines())
    return f"Add {flags} to the kubectl commands above." if lacking else ""


def _target_flags(request: Request) -> Iterator[str]:
    for name, value in request.kubectl._asdict().items():
        flag = {"as_user": "as", "as_groups": "as-group", "insecure": "insecure-skip-tls-verify"}.get(
            name, name
        )
        if value and name not in ("token", "request_timeout"):
            yield from _spelt(flag, value)
    yield from _spelt("state-dir", request.state_dir)
    yield from _spelt("offline", request.nodes.offline)
    yield from _spelt("allow-node-pod", request.nodes.allow_node_pod)
    yield from _spelt("node-image", request.nodes.node_image)


def _reading_flags(request: Request) -> Iterator[str]:
    scope = request.scope
    yield from ("-n", request.namespace) if request.namespace else ()
    yield from (word for name in request.files.filename or () for word in ("-f", name))
    given = request.files._asdict() | {"filename": None, "selector": scope.selector, "skip": scope.skip}
    for name, value in given.items():
        yield from _spelt(name, value)
    yield from (word for each in request.node_requests for word in (f"--{each.route}", each.address))
    if scope.min_age != Scope().min_age:
        yield f"--min-age={scope.min_age:g}s"


def _spelt(name: str, value: object) -> Iterator[str]:
    for each in value if isinstance(value, list) else [value] if value else []:
        yield f"--{name.replace('_', '-')}"
        if each is not True:
            yield str(each)
