"""kubectl fixit diagnose"""

import fnmatch
import sys
from dataclasses import replace
from typing import NamedTuple

from kubectl_fixit.access.kubeconfig import load_kubeconfig
from kubectl_fixit.cli import exit_codes
from kubectl_fixit.cli.context import (
    announce,
    context_reminder,
    examine_checked,
    incomplete,
    next_command,
    target_line,
    unfinished_note,
)
from kubectl_fixit.cli.inputs import Request, open_session
from kubectl_fixit.cli.terminal import Terminal
from kubectl_fixit.engine.diagnose import Diagnosis, Skip
from kubectl_fixit.engine.past_runs import unfinished
from kubectl_fixit.engine.session import Session
from kubectl_fixit.model.background import side_by_side
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.finding import Severity
from kubectl_fixit.model.ref import Json
from kubectl_fixit.render import documents
from kubectl_fixit.render.findings import findings_text, skipped_lines
from kubectl_fixit.render.junit import finding_cases, junit
from kubectl_fixit.render.text import Style, one_line

_CLUSTERS_AT_ONCE = 8


class _Checked(NamedTuple):
    """One cluster of a fleet."""

    request: Request
    heading: str
    diagnosis: Diagnosis
    report: Json


def run(request: Request, fail_on: str) -> int:
    terminal = request.terminal()
    with open_session(request, terminal) as session:
        diagnosis = _examine(request, session)
    announce(request, session, terminal)
    if request.output in ("json", "yaml"):
        print(documents.encoded(documents.report(diagnosis, session), request.output))
    elif request.output == "junit":
        print(junit({"diagnose": list(finding_cases(diagnosis, Severity(fail_on)))}))
    elif request.output == "name":
        print("".join(f"{one_line(finding.id)}\n" for finding in diagnosis.findings), end="")
    else:
        print(f"\n{_text(request, diagnosis)}")
    return _finish(request, [diagnosis], fail_on, terminal)


def run_fleet(request: Request, pattern: str, fail_on: str) -> int:
    terminal = request.terminal()
    request.selection()
    requests = [
        replace(request, kubectl=request.kubectl._replace(context=name))
        for name in _contexts(request, pattern)
    ]
    results = side_by_side(lambda one: _check(one, terminal), requests, _CLUSTERS_AT_ONCE)
    checked = {each.request.kubectl.context: each for each in results}
    terminal.end_progress()
    if request.output in ("json", "yaml"):
        print(
            documents.encoded(
                documents.fleet_report({name: each.report for name, each in checked.items()}), request.output
            )
        )
    elif request.output == "junit":
        print(
            junit(
                {
                    name: list(finding_cases(each.diagnosis, Severity(fail_on)))
                    for name, each in checked.items()
                }
            )
        )
    elif request.output == "name":
        for name, each in checked.items():
            for finding in each.diagnosis.findings:
                print(one_line(name), one_line(finding.id), sep="\t")
    else:
        style = Style.of(sys.stdout)
        sections = (
            f"{style.paint(style.prose(each.heading), bold=True)}\n\n{_text(each.request, each.diagnosis)}"
            for each in checked.values()
        )
        print("\n\n".join(sections))
    return _finish(request, [each.diagnosis for each in checked.values()], fail_on, terminal)


def _contexts(request: Request, pattern: str) -> list[str]:
    kubectl = request.kubectl
    if request.files.filename or request.files.log or request.node_requests or request.nodes.offline:
        raise FixitError(
            "--contexts reads clusters only.", "Leave out -f, --log, --offline and the node flags."
        )
    if kubectl.context or kubectl.cluster or kubectl.server or kubectl.token:
        raise FixitError(
            "--contexts chooses each cluster and user.",
            "Leave out --context, --cluster, --server and --token.",
        )
    names = load_kubeconfig(kubectl.kubeconfig).entries["context"]
    matching = sorted(
        name for name in names if any(fnmatch.fnmatchcase(name, each) for each in pattern.split(","))
    )
    if not matching:
        raise FixitError(f'No context matches "{pattern}".', "List them with: kubectl config get-contexts")
    return matching


def _check(request: Request, terminal: Terminal) -> _Checked:
    try:
        with open_session(request, terminal) as session:
            diagnosis = _examine(request, session)
            heading = "\n".join([target_line(request, session), *session.notes])
            return _Checked(request, heading, diagnosis, documents.report(diagnosis, session))
    except FixitError as error:
        diagnosis = Diagnosis(skipped=[Skip("all", error.message.rstrip("."), blocking=True)])
        name = request.kubectl.context
        return _Checked(request, f"Context {name}", diagnosis, documents.unreached_report(name, diagnosis))


def _examine(request: Request, session: Session) -> Diagnosis:
    session.notes += [unfinished_note(request, session, *each) for each in unfinished(session)]
    return examine_checked(session, request.selection(session.namespace))


def _text(request: Request, diagnosis: Diagnosis) -> str:
    command = next_command(request, "apply", *request.what, "--dry-run")
    style = Style.of(sys.stdout)
    text = findings_text(diagnosis, style, request.output == "wide", command)
    reminder = context_reminder(request, text)
    return f"{text}\n{style.prose(reminder)}" if reminder else text


def _finish(request: Request, diagnoses: list[Diagnosis], fail_on: str, terminal: Terminal) -> int:
    gaps = [skip for diagnosis in diagnoses for skip in diagnosis.skipped if skip.blocking]
    if gaps and not request.scope.allow_incomplete:
        raise incomplete(gaps)
    if request.output == "name":
        for line in skipped_lines(gaps, terminal.style):
            terminal.say(line)
    worst = min(
        (each.severity.rank for diagnosis in diagnoses for each in diagnosis.findings), default=len(Severity)
    )
    return exit_codes.FINDINGS if worst <= Severity(fail_on).rank else exit_codes.OK
