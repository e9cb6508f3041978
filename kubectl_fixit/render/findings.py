"""A diagnosis, for a person."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from kubectl_fixit.engine.diagnose import Diagnosis, Skip
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.model.finding import Finding, Fix, Risk, Severity
from kubectl_fixit.render.tables import table
from kubectl_fixit.render.text import Style, clean

_DENIED = "not allowed to list "
_COLOURS = {Severity.CRITICAL: "red", Severity.WARNING: "yellow", Severity.INFO: "cyan"}


def fix_line(fix: Fix) -> str:
    return fix.summary if fix.risk is Risk.MANUAL else f"{fix.strategy} ({fix.risk.value})  {fix.summary}"


def findings_text(diagnosis: Diagnosis, style: Style, wide: bool, preview_command: str) -> str:
    blocks = ["\n".join(_block(finding, style, wide)) for finding in diagnosis.findings]
    if wide and blocks:
        blocks.append(_overview(diagnosis.findings))
    closing = [
        *skipped_lines(diagnosis.skipped, style, wide),
        style.prose(_summary(diagnosis, preview_command)),
    ]
    return "\n\n".join([*blocks, "\n".join(closing)])


def skipped_lines(skipped: Sequence[Skip], style: Style, wide: bool = True) -> Iterator[str]:
    """Each gap that matters is named. Those that are expected, such as a dump's, take one line in all."""
    if not wide:
        denied = [
            skip for skip in skipped if all(each.startswith(_DENIED) for each in skip.reason.split("; "))
        ]
        yield from _denied_lines(denied, style)
        skipped = [skip for skip in skipped if skip not in denied]
    rules: dict[str, list[str]] = defaultdict(list)
    for skip in skipped:
        if wide or skip.blocking:
            rules[skip.reason].append(skip.rule)
    for reason, names in rules.items():
        yield style.prose(f"{some(names, len(names) if wide else 3)}: {reason}.", "Not checked: ", "  ")
    if expected := [skip for skip in skipped if not wide and not skip.blocking]:
        reasons = {skip.reason for skip in expected}
        why = reasons.pop() if len(reasons) == 1 else "-o wide says why"
        yield style.paint(
            style.prose(f"Skipped {count(len({skip.rule for skip in expected}), 'rule')} ({why})."), dim=True
        )


def _denied_lines(denied: Sequence[Skip], style: Style) -> Iterator[str]:
    """A user of one namespace is denied many kinds: one line for those, one for the other namespaces."""
    by_place: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for skip in denied:
        for reason in skip.reason.split("; "):
            plural, _, place = reason.removeprefix(_DENIED).partition(" ")
            by_place[place].append((skip.rule, plural))
    for place, pairs in sorted(by_place.items()):
        rules, plurals = (sorted(set(each)) for each in zip(*pairs, strict=True))
        what = f"anything {place}" if place else some(rules, len(rules))
        yield style.prose(f"{what}: {_DENIED}{some(plurals)}.", "Not checked: ", "  ")


def _block(finding: Finding, style: Style, wide: bool) -> Iterator[str]:
    severity = style.paint(finding.severity.value.upper(), _COLOURS[finding.severity], bold=True)
    yield f"{severity}  {style.paint(clean(finding.id), bold=True)}" + (
        "" if finding.confirmed else " (unconfirmed)"
    )
    yield style.prose(finding.summary, "  ")
    yield style.prose(finding.cause, "  ")
    by_hand = not finding.fixes or not finding.fixes[0].steps
    if wide or by_hand:
        yield from (style.paint(style.prose(line, "  - "), dim=True) for line in finding.evidence)
    if finding.folded:
        yield style.prose(some(finding.folded, len(finding.folded) if wide else 3), "  Also causes: ", "    ")
    for index, fix in enumerate(finding.fixes):
        yield style.prose(fix_line(fix), "   or: " if index else f"  {style.paint('Fix:', 'green')} ")
        yield from _fix_details(fix, style, with_steps=wide or (by_hand and index == 0))
    if finding.next_command:
        yield style.prose(finding.next_command, "  Next: ")


def _fix_details(fix: Fix, style: Style, with_steps: bool) -> Iterator[str]:
    if fix.refusal:
        yield style.prose(fix.refusal, "       Not now: ", "       ")
    if fix.question:
        yield style.prose(f"{fix.question.text} {fix.question.hint}", "       ")
    if with_steps and not fix.steps:
        yield from (style.prose(step, f"       {number}. ") for number, step in enumerate(fix.manual, 1))


def _overview(findings: Sequence[Finding]) -> str:
    rows = [
        (
            each.severity.value,
            each.rule,
            clean(str(each.object)),
            ",".join(fix.strategy for fix in each.fixes) or "-",
        )
        for each in findings
    ]
    return table(("SEVERITY", "RULE", "OBJECT", "FIXES"), rows)


def _summary(diagnosis: Diagnosis, preview_command: str) -> str:
    totals = Counter(finding.severity for finding in diagnosis.findings)
    parts = [f"{totals[Severity.CRITICAL]} critical", count(totals[Severity.WARNING], "warning")]
    if totals[Severity.INFO]:
        parts.append(count(totals[Severity.INFO], "note"))
    if not diagnosis.findings:
        parts = ["No findings" if diagnosis.complete else "No findings in what could be read"]
    if diagnosis.ignored:
        parts.append(f"{len(diagnosis.ignored)} ignored")
    if diagnosis.elsewhere:
        parts.append(f"{diagnosis.elsewhere} outside this selection")
    summary = f"{', '.join(parts)}; {count(len(diagnosis.ran), 'rule')} ran."
    fixable = any(
        fix.steps for each in diagnosis.findings if each.severity is not Severity.INFO for fix in each.fixes
    )
    return f"{summary} Preview: {preview_command}" if fixable else summary
