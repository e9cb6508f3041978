"""A rule's explanation: the same words for `explain` and for its page in the docs."""

import inspect
from collections.abc import Iterator

from kubectl_fixit.model.rule import Rule
from kubectl_fixit.render.text import Style


def explanation(rule: Rule, style: Style) -> str:
    blocks = [style.prose(rule.title, f"{style.paint(rule.name, bold=True)}: ", "  ")]
    for heading, paragraphs in _sections(rule):
        body = (
            style.prose(text.removeprefix("- "), "  - " if text.startswith("- ") else "  ")
            for text in paragraphs
        )
        blocks.append("\n".join([style.paint(heading, bold=True), *body]))
    return "\n\n".join(blocks)


def page(rule: Rule) -> str:
    blocks = [f"# {rule.name}", f"{rule.title.rstrip('.')}."]
    for heading, paragraphs in _sections(rule):
        blocks += [f"## {heading}", *paragraphs]
    return "\n\n".join(blocks) + "\n"


def _sections(rule: Rule) -> Iterator[tuple[str, list[str]]]:
    yield "Cause", _paragraphs(rule.cause)
    yield "Evidence", _paragraphs(rule.evidence)
    fixes = [f"- `{name}`: {' '.join(text.split())}" for name, text in rule.strategies.items()]
    yield "Fixes", fixes or ["The finding gives manual steps."]
    yield "Left alone", _paragraphs(rule.healthy)


def _paragraphs(text: str) -> list[str]:
    separated = inspect.cleandoc(text).replace("\n- ", "\n\n- ")
    return [" ".join(paragraph.split()) for paragraph in separated.split("\n\n") if paragraph.strip()]
