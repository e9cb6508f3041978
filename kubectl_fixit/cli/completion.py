"""`kubectl_complete-fixit`, which kubectl runs at each press of Tab.

It reads a generated table: loading the commands and the rules would take too long.
"""

import sys
from typing import Any

from kubectl_fixit.index import read_index

# Cobra's directives, which end the answer.
_WITH_FILES, _WITHOUT_FILES = ":0", ":4"

PATH = "PATH"
POSITIONAL = ""


def main() -> None:
    print("\n".join(complete(read_index(), sys.argv[1:] or [""])))


def complete(table: dict[str, Any], words: list[str]) -> list[str]:
    """The candidates for the last word, then a directive.

    For each command, the table maps a flag to what follows it: a list of words, the name of such a list,
    PATH, or None if nothing does. `--flag=` stands for a value that can only be attached.
    """
    *before, partial = words
    commands = table["commands"]
    any_flag = {flag: follows for flags in commands.values() for flag, follows in flags.items()}
    name = next((word for word in _positional(before, any_flag) if word in commands), None)
    flags = commands[name] if name else any_flag
    if before and before[-1].startswith("-") and flags.get(before[-1]) is not None:
        offer = flags[before[-1]]
    elif partial.startswith("-") and "=" in partial:
        flag, _, partial = partial.partition("=")
        offer = flags.get(flag) or flags.get(f"{flag}=")
    elif partial.startswith("-"):
        offer = [flag for flag in (flags if name else ["--help"]) if not flag.endswith("=")]
    else:
        offer = flags.get(POSITIONAL) if name else list(commands)
    if offer == PATH:
        return [_WITH_FILES]
    candidates = table["lists"][offer] if isinstance(offer, str) else offer or ()
    return [*(word for word in candidates if word.startswith(partial)), _WITHOUT_FILES]


def _positional(words: list[str], flags: dict[str, Any]) -> list[str]:
    """Without flags' values: a namespace may be called `history`."""
    previous = [None, *words]
    return [word for flag, word in zip(previous, words, strict=False) if not flag or flags.get(flag) is None]
