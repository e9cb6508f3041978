"""JUnit XML, for the test views of CI systems."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from kubectl_fixit.engine.approval import Result
from kubectl_fixit.engine.diagnose import Diagnosis, Skip
from kubectl_fixit.model.finding import Severity
from kubectl_fixit.model.run import Outcome
from kubectl_fixit.render.text import clean

_GOOD = (Outcome.PREVIEWED, Outcome.FIXED, Outcome.WRITTEN, Outcome.NOT_NEEDED, Outcome.UNDONE)


class Case(NamedTuple):
    group: str
    name: str
    verdict: Literal["failure", "error", "skipped", "system-out", ""] = ""
    message: str = ""
    detail: str = ""


def finding_cases(diagnosis: Diagnosis, fail_on: Severity) -> Iterator[Case]:
    for finding in diagnosis.findings:
        detail = "\n".join([finding.summary, finding.cause, *finding.evidence])
        fails = finding.severity.rank <= fail_on.rank
        yield Case(finding.rule, finding.id, "failure" if fails else "system-out", finding.summary, detail)
    yield from map(_skip_case, diagnosis.skipped)
    mentioned = {each.rule for each in diagnosis.findings} | {skip.rule for skip in diagnosis.skipped}
    yield from (Case(rule, rule) for rule in diagnosis.ran if rule not in mentioned)


def _skip_case(skip: Skip) -> Case:
    return Case(skip.rule, skip.rule, "error" if skip.blocking else "skipped", skip.reason)


def result_cases(results: Sequence[Result], diagnosis: Diagnosis) -> Iterator[Case]:
    yield from (_skip_case(skip) for skip in diagnosis.skipped if skip.blocking)
    for result in results:
        title, words = result.preview.title, f"{result.outcome.value} {result.message}".strip()
        yield Case(
            title.partition("/")[0],
            title,
            "" if result.outcome in _GOOD else "failure",
            words,
            "\n".join(result.to_do),
        )


def junit(suites: dict[str, list[Case]]) -> str:
    root = ElementTree.Element("testsuites", name="kubectl-fixit")
    for name, cases in suites.items():
        verdicts: list[str] = [case.verdict for case in cases]
        totals = {"failures": "failure", "errors": "error", "skipped": "skipped"}
        counts = {key: str(verdicts.count(verdict)) for key, verdict in totals.items()}
        suite = ElementTree.SubElement(
            root, "testsuite", {"name": clean(name), "tests": str(len(cases)), **counts}
        )
        for case in cases:
            element = ElementTree.SubElement(
                suite, "testcase", classname=clean(case.group), name=clean(case.name)
            )
            if case.verdict:
                attributes = {} if case.verdict == "system-out" else {"message": clean(case.message)}
                ElementTree.SubElement(element, case.verdict, attributes).text = clean(case.detail)
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode")
