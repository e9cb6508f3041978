"""kubectl's ways of writing flags, put into the form that typer reads."""

import re
from collections.abc import Collection, Iterator, Sequence

_CONNECTION_FLAGS = (
    *("--kubeconfig", "--context", "--cluster", "--user", "--server", "-s", "--token", "--request-timeout"),
    *("--as", "--as-group", "--as-uid", "--certificate-authority", "--client-certificate", "--client-key"),
    "--tls-server-name",
)
_INSECURE = "--insecure-skip-tls-verify"
_SWITCHES = (
    _INSECURE,
    "--yes",
    "--all",
    "--all-namespaces",
    "--offline",
    "--override-owner",
    "--allow-incomplete",
    "--allow-node-pod",
)
_LONG_FORMS = {"-y": "--yes", "-A": "--all-namespaces"}
_SHORT_SWITCHES = (*_LONG_FORMS, "-h", "--help")
_CONNECTING = ("diagnose", "apply", "undo")


def normalised(arguments: Sequence[str], commands: Collection[str]) -> list[str]:
    words: list[str] = []
    for argument in arguments:
        flag, _, value = argument.partition("=")
        flag = _LONG_FORMS.get(flag, flag)
        if flag in _SWITCHES and value == "false":  # The last word counts, as in kubectl.
            words = [word for word in words if _LONG_FORMS.get(word, word) != flag]
        else:
            words += [flag] if flag in _SWITCHES and value == "true" else _respelt(argument)
    if words[:1] == ["--version"]:
        return ["version"]
    if words[:1] == ["help"]:
        return [*words[1:2], "--help"]
    at = next(
        (index for index, word in enumerate(words) if word in commands and not _is_value(words, index)), None
    )
    if at is None:
        return list(_without_connection(words)) or ["--help"]
    rest = words[:at] + words[at + 1 :]
    # An alias that always adds --context should not break `rules`.
    return [words[at], *(rest if words[at] in _CONNECTING else _without_connection(rest))]


def _respelt(argument: str) -> list[str]:
    flag, equals, value = argument.partition("=")
    if argument in ("--dry-run", "--dry-run=true"):
        return ["--dry-run=server"]
    return [flag, value] if equals and re.fullmatch("-[a-z]", flag) else [argument]


def _is_value(words: Sequence[str], index: int) -> bool:
    before = words[index - 1] if index else ""
    return (
        before.startswith("-")
        and "=" not in before
        and before not in (*_SWITCHES, *_SHORT_SWITCHES)
        and (before.startswith("--") or len(before) == 2)
    )


def _without_connection(words: Sequence[str]) -> Iterator[str]:
    for index, word in enumerate(words):
        is_flag = word.partition("=")[0] in (*_CONNECTION_FLAGS, _INSECURE)
        if not is_flag and not (index and words[index - 1] in _CONNECTION_FLAGS):
            yield word
