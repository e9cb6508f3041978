"""The documents that scripts read. Their fields are a contract: add to them, never change them."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec

from kubectl_fixit.engine.approval import Result
from kubectl_fixit.engine.diagnose import Diagnosis
from kubectl_fixit.engine.session import Session
from kubectl_fixit.model.finding import Finding, Fix
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.run import API_VERSION, Run
from kubectl_fixit.render.diff import as_yaml, whole_diff
from kubectl_fixit.render.text import clean


def encoded(document: Json, output: str) -> str:
    content = _cleaned(msgspec.to_builtins(document))
    return as_yaml(content).rstrip("\n") if output == "yaml" else json.dumps(content, indent=2)


def document(kind: str, **fields: object) -> Json:
    return {"apiVersion": API_VERSION, "kind": kind, **fields}


def report(diagnosis: Diagnosis, session: Session) -> Json:
    return document(
        "Report",
        complete=diagnosis.complete,
        target=_target(session),
        findings=[_finding(finding) for finding in diagnosis.findings],
        ignored=len(diagnosis.ignored),
        skipped=_skipped(diagnosis),
        notes=session.notes,
    )


def unreached_report(context: str, diagnosis: Diagnosis) -> Json:
    target: Json = {"context": context, "server": None, "version": None, "nodes": []}
    return document(
        "Report", complete=False, target=target, findings=[], ignored=0, skipped=_skipped(diagnosis), notes=[]
    )


def fleet_report(reports: dict[str, Json]) -> Json:
    """One report for many clusters, in which each finding and gap names its context."""

    def gathered(field: str) -> list[Json]:
        return [item | {"context": name} for name, each in reports.items() for item in each[field]]

    return document(
        "Report",
        complete=all(each["complete"] for each in reports.values()),
        targets=[each["target"] | {"complete": each["complete"]} for each in reports.values()],
        findings=gathered("findings"),
        ignored=sum(each["ignored"] for each in reports.values()),
        skipped=gathered("skipped"),
        notes=[f"{name}: {note}" for name, each in reports.items() for note in each["notes"]],
    )


def result(
    results: Sequence[Result], diagnosis: Diagnosis, session: Session, dry_run: bool, exit_code: int
) -> Json:
    return document(
        "Result",
        run=next((each.run for each in reversed(results) if each.run), None),
        dryRun=dry_run,
        exitCode=exit_code,
        complete=diagnosis.complete,
        target=_target(session),
        fixes=[_outcome(each) for each in results],
        skipped=_skipped(diagnosis),
        notes=session.notes,
    )


def history(runs: Sequence[Run]) -> Json:
    return document(
        "History",
        runs=[
            {
                "id": run.id,
                "started": run.started,
                "cluster": run.cluster,
                "machines": run.machines,
                "fixes": [
                    {
                        "finding": each.finding,
                        "strategy": each.fix.strategy,
                        "outcome": each.outcome,
                        "message": each.message,
                    }
                    for each in run.fixes
                ],
            }
            for run in runs
        ],
    )


def _target(session: Session) -> Json:
    connection, version = session.api.connection if session.api else None, session.first.source.version
    return {
        "context": connection.context.name if connection else None,
        "server": connection.server if connection else None,
        "version": str(version) if version else None,
        "nodes": [host.machine.name for host in session.first.hosts],
    }


def _skipped(diagnosis: Diagnosis) -> list[Json]:
    return [
        {"rule": skip.rule, "reason": skip.reason, "inScope": skip.blocking} for skip in diagnosis.skipped
    ]


def _object(ref: Ref) -> Json:
    return {"kind": ref.kind, "namespace": ref.namespace, "name": ref.name} | (
        {"group": ref.group} if ref.group else {}
    )


def _finding(finding: Finding) -> Json:
    return {
        "id": finding.id,
        "rule": finding.rule,
        "severity": finding.severity,
        "confirmed": finding.confirmed,
        "object": _object(finding.object),
        "summary": finding.summary,
        "cause": finding.cause,
        "evidence": list(finding.evidence),
        "folded": list(finding.folded),
        "next": finding.next_command or None,
        "fixes": [_fix(fix) for fix in finding.fixes],
    }


def _fix(fix: Fix) -> Json:
    return {
        "strategy": fix.strategy,
        "risk": fix.risk,
        "summary": fix.summary,
        "consequences": fix.consequences,
        "manual": fix.manual,
        "refusal": fix.refusal or None,
        "question": fix.question,
    }


def _outcome(each: Result) -> Json:
    preview = each.preview
    return {
        "finding": preview.title,
        "object": _object(preview.subject),
        "strategy": preview.fix.strategy,
        "risk": preview.fix.risk,
        "summary": preview.fix.summary,
        "outcome": each.outcome,
        "message": each.message,
        "run": each.run or None,
        "toDo": each.to_do,
        "consequences": preview.fix.consequences,
        "owners": [f"{owner.name} {owner.advice}." for _, owner in preview.owners],
        "checked": preview.checked,
        "diff": whole_diff(preview),
    }


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _cleaned(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(item) for item in value]
    return clean(value) if isinstance(value, str) else value
