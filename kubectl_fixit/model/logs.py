"""What rules look for in `--log` text. Logs are streamed, and only these matches are kept."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct


class Clue(Struct, frozen=True):
    """A regular expression with named groups, matched against cleaned text.

    Cleaned text has no journal or syslog prefixes, no colour codes, `"` for `\\"`, wrapped lines put
    together again, and one space for each run of white space, line ends included. So never use `^`, `$`
    or an unbounded `.*`: write `.{0,200}?`. Start with literal text where possible, as that scans fastest.
    """

    name: str  # Unique among all rules.
    pattern: str


class LogMatch(Struct, frozen=True, omit_defaults=True):
    clue: str
    text: str
    groups: dict[str, str]  # Named groups; one that took no part is empty.
    position: int = 0  # Orders matches across all logs.
    host: str = ""  # From the line's journal prefix, else from the last shell prompt.


class Logs(Struct, frozen=True):
    """Repeats of one match on one host are kept once, at their last position."""

    matches: tuple[LogMatch, ...] = ()
    newest: datetime | None = None  # The newest timestamp that names its year.

    def find(self, clue: Clue) -> list[LogMatch]:
        return [match for match in self.matches if match.clue == clue.name]

    def about(self, clue: Clue, hosts: Iterable[str]) -> list[LogMatch]:
        """Matches from a machine with one of these names, or from no machine in particular."""
        short = {host.partition(".")[0].lower() for host in hosts} | {""}
        return [match for match in self.find(clue) if match.host.partition(".")[0].lower() in short]
