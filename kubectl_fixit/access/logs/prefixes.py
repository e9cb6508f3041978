"""What the journal, syslog, container runtimes and shells put before a message."""

import re
from datetime import datetime, timezone

from kubectl_fixit.access.text import HOST_PROMPT, PLAIN_PROMPT

_CLOCK = r"\d\d:\d\d:\d\d(?:[.,]\d{1,9})?"
_SYSLOG_TIME = rf"[A-Z][a-z]{{2}} {{1,2}}\d\d? {_CLOCK}"
_ISO_TIME = rf"\d{{4}}-\d\d-\d\dT{_CLOCK}(?:Z|[+-]\d\d:?\d\d)"
_FULL_TIME = rf"[A-Z][a-z]{{2}} \d{{4}}-\d\d-\d\d {_CLOCK} [A-Z+\d-]{{3,5}}"
_COUNTED_TIME = r"(?:\[ {0,8}\d{1,9}\.\d{6}\]|\d{10}\.\d{6})"
_TIME = rf"(?:{_SYSLOG_TIME}|(?P<time>{_ISO_TIME})|{_FULL_TIME}|{_COUNTED_TIME})"
_PROGRAM = r"[\w.@/()-]{1,100}(?:\[\d{1,10}\])?:"

# Each is found after a space, not at a line's start, because a paste may have lost its line ends.
ORIGIN = re.compile(
    rf" (?:{_TIME} (?:(?P<host>[\w.-]{{1,253}}) )?{_PROGRAM}(?= )"
    rf"|(?P<prompt>{HOST_PROMPT})(?=(?: (?:sudo )?ssh (?:[\w.-]+@)?(?P<remote>[A-Za-z][\w.-]*) )?)"
    r"|\x00)"
)
ANONYMOUS_PROMPT = re.compile(rf"\n(?={PLAIN_PROMPT} )")
CONTAINER_STAMP = re.compile(
    rf"\n(?:\[pod/\S+\] )?({_ISO_TIME}) (?:std(?:out|err) [FP] |(?!(?:[\w.-]+ )?{_PROGRAM} ))"
)

# A line that starts like this is never the rest of the line before it.
ENTRY_START = re.compile(
    rf"{_TIME} |[IWEF]\d{{4}} \d\d:|{HOST_PROMPT}|{PLAIN_PROMPT} "
    r'|\{"(?:_|MESSAGE|PRIORITY|SYSLOG|ts"|log"|level")|\{\n|[\w@-]+\.service: |Error from server'
    r"|-- (?:Logs|Journal|Boot|Reboot) "
)

_ISO_PARTS = re.compile(r"(.{19})[.,\d]*(.+)")


def parse_time(text: str) -> datetime | None:
    parts = _ISO_PARTS.fullmatch(text)
    try:
        time = datetime.strptime(parts[1] + parts[2], "%Y-%m-%dT%H:%M:%S%z") if parts else None
        return time.astimezone(timezone.utc) if time else None
    except (ValueError, OverflowError):
        return None
