"""Text for a terminal. What came from a cluster, a log or a file stays text."""

import os
import re
import textwrap
from dataclasses import dataclass
from typing import TextIO

import typer

from kubectl_fixit.kube.masking import mask_text

_WIDEST = 120
_COMMAND = re.compile(r"(?:^|: )((?:kubectl|kubeadm|helm|sudo|systemctl|journalctl|ssh|cp|mv) [^`]*[^.`])$")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    """Credentials masked, and control characters spelt out."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], mask_text(text))


def one_line(text: str) -> str:
    """For output that scripts split into lines and columns."""
    return clean(text).replace("\n", "\\n").replace("\t", "\\t")


@dataclass(frozen=True)
class Style:
    colour: bool = False
    width: int = 0  # Lines are not folded in a pipe, so that grep finds them.

    @classmethod
    def of(cls, stream: TextIO) -> "Style":
        if not stream.isatty():
            return cls()
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return cls(colour, min(os.get_terminal_size(stream.fileno()).columns or 80, _WIDEST))

    def paint(self, text: str, colour: str | None = None, bold: bool = False, dim: bool = False) -> str:
        return typer.style(text, fg=colour, bold=bold or None, dim=dim or None) if self.colour else text

    def prose(self, text: str, first: str = "", rest: str | None = None) -> str:
        """Folded to the width. `first`, which may be painted, begins the first line; `rest` the others."""
        lead = " " * len(re.sub("\x1b\\[[0-9;]*m", "", first))
        rest = lead if rest is None else rest
        lines: list[str] = []
        for paragraph in clean(text).splitlines() or [""]:
            lines += self._folded(paragraph, rest if lines else lead, rest)
        return first + "\n".join(lines)[len(lead) :]

    def _folded(self, paragraph: str, first: str, rest: str) -> list[str]:
        """A command that ends a paragraph is never folded, so that it can be copied."""
        if not self.width or len(first + paragraph) < self.width:
            return [first + paragraph]
        command = _COMMAND.search(paragraph)
        words, tail = (paragraph[: command.start(1)], command[1]) if command else (paragraph, "")
        lines = textwrap.wrap(
            words,
            self.width - 1,
            initial_indent=first,
            subsequent_indent=rest,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return [*lines, (f"{rest}  " if lines else first) + tail] if tail else lines or [first]
