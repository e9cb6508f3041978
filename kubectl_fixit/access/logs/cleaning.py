"""Turns a block of log lines into the one line of text that clues are written for."""

import re
from dataclasses import dataclass
from datetime import datetime

from kubectl_fixit.access.logs import prefixes
from kubectl_fixit.access.logs.structured import as_text

_ESCAPED_QUOTE = re.compile(r'\\\\{0,6}"')
_ESCAPED_SPACE = re.compile(r"\\\\{0,3}[nt]|#01[12]")  # Go's and rsyslog's.


@dataclass(frozen=True)
class Cleaned:
    text: str
    hosts: list[tuple[int, str]]  # From each offset on, the text is this host's.
    newest: datetime | None


def clean(block: str) -> Cleaned:
    block = "\n" + block.replace("\0", "")
    times = prefixes.CONTAINER_STAMP.findall(block)
    if times:
        block = prefixes.CONTAINER_STAMP.sub("\n", block)
    # A zero marks a prompt that names no host, while line starts can still be seen.
    block = prefixes.ANONYMOUS_PROMPT.sub("\n\0 ", block)
    line = f" {as_text(' '.join(block.split()))} "

    runs: list[tuple[str | None, list[str]]] = [(None, [])]
    done = 0
    for origin in prefixes.ORIGIN.finditer(line):
        runs[-1][1].append(line[done : origin.start()])
        done = origin.start() if origin["prompt"] else origin.end()
        if origin["time"]:
            times.append(origin["time"])
        host = origin["host"] or origin["remote"] or origin["bare"] or origin["bracketed"] or ""
        if host != runs[-1][0]:
            runs.append((host, []))
    runs[-1][1].append(line[done:])
    return _joined(runs, prefixes.parse_time(max(times, default="")))


def _joined(runs: list[tuple[str | None, list[str]]], newest: datetime | None) -> Cleaned:
    texts, hosts, offset = [], [], 0
    for host, pieces in runs:
        if host is not None:
            hosts.append((offset, "" if host == "localhost" else host))
        if text := _unescaped("".join(pieces)).strip():
            texts.append(text + " ")
            offset += len(text) + 1
    return Cleaned("".join(texts), hosts, newest)


def _unescaped(text: str) -> str:
    if "\\" not in text and "#01" not in text:
        return text
    return " ".join(_ESCAPED_SPACE.sub(" ", _ESCAPED_QUOTE.sub('"', text)).split())
