"""A fix before it is made, and what became of it, for a person."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from kubectl_fixit.engine.approval import DECLINED, Result
from kubectl_fixit.engine.preview import Preview
from kubectl_fixit.kube.prose import capitalised, some
from kubectl_fixit.model.finding import Risk
from kubectl_fixit.model.run import Outcome
from kubectl_fixit.model.steps import Step, Wait
from kubectl_fixit.render.diff import painted, step_diffs
from kubectl_fixit.render.findings import fix_line
from kubectl_fixit.render.text import Style, clean

_WORDS = {
    Outcome.FIXED: ("Fixed and verified", "green"),
    Outcome.WRITTEN: ("Written, not verified", "yellow"),
    Outcome.NOT_NEEDED: ("Nothing to do", "green"),
    Outcome.UNDONE: ("Undone", "green"),
    Outcome.MANUAL: ("Left to you", "yellow"),
    Outcome.NOT_TRIED: ("Not tried", "yellow"),
    Outcome.REFUSED: ("Refused, nothing changed", "yellow"),
    Outcome.ROLLED_BACK: ("Failed and rolled back", "red"),
    Outcome.UNVERIFIED: ("Failed after changes", "red"),
    Outcome.UNFINISHED: ("Partly done", "red"),
    Outcome.UNDO_UNFINISHED: ("Partly undone", "red"),
}


def preview_text(preview: Preview, style: Style) -> str:
    fix = preview.fix
    lines = ["", style.paint(clean(preview.title), bold=True), style.prose(preview.summary, "  ")]
    what = fix_line(fix) if preview.action == "Fix" else f"{fix.summary} ({fix.risk.value})"
    lines.append(style.prose(what, f"  {style.paint(f'{preview.action}:', 'green')} "))
    lines += [
        style.prose(fix_line(other), "   or: ") for other in preview.others if other.risk is not Risk.MANUAL
    ]
    if fix.question:
        lines.append(style.prose(f"{fix.question.text} {fix.question.hint}", "  "))
    if preview.steps:
        lines.append("")
    for number, (shown, diff) in enumerate(zip(preview.steps, step_diffs(preview), strict=True), 1):
        lines.append(style.prose(_step_name(shown.step), style.paint(f"{number}. ", bold=True)))
        lines += painted(diff, style)
    if notes := list(_notes(preview, style)):
        lines += ["", *notes]
    return "\n".join(lines)


def result_text(result: Result, style: Style) -> str:
    if result.outcome is Outcome.PREVIEWED:
        return ""
    words, colour = _WORDS[result.outcome]
    if result.message == DECLINED:
        return f"{style.paint('Declined, nothing changed', colour, bold=True)}: {clean(result.preview.title)}"
    lines = [f"{style.paint(words, colour, bold=True)}: {clean(result.preview.title)}"]
    lines += [style.prose(result.message, "  ")] if result.message else []
    return "\n".join([*lines, *(style.prose(item, "  - ") for item in result.to_do)])


def closing_text(results: Sequence[Result], dry_run: bool, undo_command: Callable[[str], str]) -> str:
    totals = Counter(result.outcome for result in results)
    parts = (
        [f"{', '.join(f'{number} {outcome.value}' for outcome, number in totals.items())}."]
        if len(results) > 1
        else []
    )
    if dry_run:
        parts.append("Dry run: nothing was changed.")
    made = [each for each in results if each.outcome in (Outcome.FIXED, Outcome.WRITTEN) and each.run]
    if made:
        reversible = any(
            each.preview.fix.undo and each.preview.fix.risk is not Risk.IRREVERSIBLE for each in made
        )
        parts.append(
            f"To undo: {undo_command(made[-1].run)}" if reversible else f"Recorded as run {made[-1].run}."
        )
    return " ".join(parts)


def _step_name(step: Step) -> str:
    if isinstance(step, Wait):
        return f"Check that {step.name}" if step.once else f"Wait until {step.name}"
    return capitalised(step.name)


def _notes(preview: Preview, style: Style) -> Iterator[str]:
    fix, mark = preview.fix, style.paint("! ", "yellow", bold=True)
    warnings = list(fix.consequences)
    warnings += [f"{owner.name} {owner.advice} ({target})." for target, owner in preview.owners]
    if preview.outside:
        warnings.append(f"It writes outside the namespace of -n: {some(preview.outside)}.")
    if fix.steps and fix.not_undone:
        warnings.append(f"{'If you undo it later' if fix.undo else 'There is no undo'}: {fix.not_undone}")
    yield from (style.prose(warning, mark) for warning in warnings)
    if preview.checked:
        yield style.paint(style.prose(preview.checked), dim=True)
