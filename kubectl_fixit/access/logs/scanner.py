"""Matches clues against a window that slides over the cleaned text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from kubectl_fixit.access.logs.cleaning import Cleaned, clean
from kubectl_fixit.access.logs.prefixes import ENTRY_START
from kubectl_fixit.access.logs.wrapping import readings
from kubectl_fixit.access.text import CHUNK, COLOUR
from kubectl_fixit.model.logs import Clue, LogMatch, Logs

LONGEST_MATCH = 1 << 16
MATCHES_PER_CLUE = 2000

_COLOUR = re.compile(COLOUR)
_CUTS = (re.compile(rf"\n(?={ENTRY_START.pattern})"), re.compile(rf" (?={ENTRY_START.pattern})"))


class Scanner:
    def __init__(self, clues: Sequence[Clue]) -> None:
        self._patterns = {clue.name: re.compile(clue.pattern) for clue in clues}
        self._found: dict[str, dict[tuple[str, str], LogMatch]] = {name: {} for name in self._patterns}
        self._newest: datetime | None = None
        self._window = ""
        self._start = 0  # Of the window. This and the offsets below count from the start of the first log.
        self._hosts = [(0, "")]
        self._resume = dict.fromkeys(self._patterns, 0)

    def scan(self, chunks: Iterable[str]) -> None:
        """One whole log. No match spans two logs, and no host carries over."""
        self._hosts = [(self._start, "")]
        for block in _blocks(chunks):
            self._append(self._best_reading(_COLOUR.sub("", block)))
            self._match(len(self._window) - LONGEST_MATCH)
        self._match(len(self._window))

    def logs(self) -> Logs:
        matches = (match for found in self._found.values() for match in found.values())
        return Logs(tuple(sorted(matches, key=lambda match: match.position)), self._newest)

    def _best_reading(self, block: str) -> Cleaned:
        """Where the wrapping is in doubt, the right reading is the one in which more clues can be read."""
        choices = [clean(reading) for reading in dict.fromkeys(readings(block))]
        return max(choices, key=self._count_matches) if len(choices) > 1 else choices[0]

    def _count_matches(self, cleaned: Cleaned) -> int:
        return sum(len(pattern.findall(cleaned.text)) for pattern in self._patterns.values())

    def _append(self, cleaned: Cleaned) -> None:
        end = self._start + len(self._window)
        self._hosts += [(end + offset, host) for offset, host in cleaned.hosts]
        self._window += cleaned.text
        self._newest = max(filter(None, (self._newest, cleaned.newest)), default=None)

    def _match(self, limit: int) -> None:
        """Keep the matches that start before `limit`, and slide the window there."""
        if limit <= 0:
            return
        for name, pattern in self._patterns.items():
            for match in pattern.finditer(self._window, max(0, self._resume[name] - self._start)):
                if match.start() >= limit:
                    break
                self._keep(name, match)
        self._window = self._window[limit:]
        self._start += limit
        del self._hosts[: self._host_index(self._start)]

    def _keep(self, name: str, match: re.Match[str]) -> None:
        position = self._start + match.start()
        host = self._hosts[self._host_index(position)][1]
        found, key = self._found[name], (host, match[0])
        found.pop(key, None)
        found[key] = LogMatch(name, match[0], match.groupdict(""), position, host)
        if len(found) > MATCHES_PER_CLUE:
            del found[next(iter(found))]
        self._resume[name] = self._start + match.end()

    def _host_index(self, position: int) -> int:
        return bisect_right(self._hosts, position, key=lambda change: change[0]) - 1


def _blocks(chunks: Iterable[str]) -> Iterator[str]:
    """Pieces of about a chunk that end, wherever possible, where a log entry ends."""
    pending = ""
    for chunk in chunks:
        pending += chunk
        if len(pending) >= CHUNK:
            cut = _cut(pending)
            yield pending[:cut]
            pending = pending[cut:]
    yield pending


def _cut(text: str) -> int:
    earliest = len(text) - LONGEST_MATCH
    for pattern in _CUTS:
        if found := pattern.search(text, earliest):
            return found.end()
    return text.rfind("\n", earliest) + 1 or text.rfind(" ", earliest) + 1 or len(text)
