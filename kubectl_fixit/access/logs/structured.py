"""Rewrites JSON log entries as the text that the same program would have logged."""

import json
import re
from datetime import datetime, timezone
from typing import Any

from kubectl_fixit.access.text import COLOUR
from kubectl_fixit.model.ref import Json

_ENTRY = re.compile(r'\{ ?"(?:[A-Z_]{3,40}|ts|level|time|caller|logger|msg|log)" ?:')
_LONGEST_ENTRY = 1 << 16
_KLOG_HEADER = frozenset({"ts", "time", "level", "v", "caller", "logger", "msg"})
_DECODER = json.JSONDecoder(strict=False)


def as_text(text: str) -> str:
    """`text` is one line, so that entries that were indented, wrapped or joined all look alike."""
    pieces, done = [], 0
    for start in (found.start() for found in _ENTRY.finditer(text)):
        if start < done:
            continue
        try:
            entry, length = _DECODER.raw_decode(text[start : start + _LONGEST_ENTRY])
        except (ValueError, RecursionError):
            continue
        if (line := _line_of(entry)) is not None:
            pieces += [text[done:start], " ", line, " "]
            done = start + length
    return " ".join("".join([*pieces, text[done:]]).split()) if pieces else text


def _line_of(entry: Json) -> str | None:
    if "MESSAGE" in entry:
        return _journal_line(entry)
    if "msg" in entry:
        pairs = (f"{key}={_quoted(value)}" for key, value in entry.items() if key not in _KLOG_HEADER)
        message = " ".join(pairs)
        # A message with no fields may be an old, unstructured one, which klog prints without quotes.
        return f"{_quoted(entry['msg'])} {message}" if message else str(entry["msg"])
    if isinstance(entry.get("log"), str):
        return as_text(entry["log"])
    return None


def _journal_line(entry: Json) -> str:
    message = entry["MESSAGE"] or ""
    if isinstance(message, list):  # The journal's spelling of a message with control characters.
        message = bytes(byte for byte in message if byte in range(256) and isinstance(byte, int))
        message = re.sub(COLOUR, "", message.decode(errors="replace"))
    try:
        time = datetime.fromtimestamp(int(entry["__REALTIME_TIMESTAMP"]) // 10**6, timezone.utc).isoformat()
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        time = "Jan 1 00:00:00"  # Names no year, so it dates nothing.
    return f"{time} {entry.get('_HOSTNAME', '')} journal: {as_text(str(message))}"


def _quoted(value: Any) -> str:
    if isinstance(value, dict) and "name" in value and set(value) <= {"name", "namespace"}:
        value = "/".join(str(value[key]) for key in ("namespace", "name") if value.get(key))
    return f'"{value}"' if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
