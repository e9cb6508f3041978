"""Changing a kubelet's settings. Each edit is proved by working the configuration out again."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from kubectl_fixit.kube.edits.files import EditError, File
from kubectl_fixit.kube.edits.traced import plain, rewritten
from kubectl_fixit.kube.kubelet.config import Kubelet, Option
from kubectl_fixit.kube.kubelet.flags import Flag
from kubectl_fixit.kube.kubelet.layouts.standalone import Standalone
from kubectl_fixit.kube.systemd.envfile import assignment
from kubectl_fixit.model.errors import HostError

_Pair = tuple[str, str]


def drop_flag(kubelet: Kubelet, name: str) -> Kubelet:
    """Every use of it."""
    while kubelet.named(name):
        kubelet = _change(kubelet, _index(kubelet, name), None, lambda flag: flag.removals())
    return kubelet


def rename_flag(kubelet: Kubelet, name: str, new_name: str) -> Kubelet:
    while flags := kubelet.named(name):
        wanted = (new_name, flags[-1].value)
        kubelet = _change(
            kubelet, _index(kubelet, name), wanted, lambda flag: [rewritten(flag.name_chars, new_name)]
        )
    return kubelet


def drop_item(kubelet: Kubelet, name: str, key: str) -> Kubelet:
    """Take `key=...` out of each list that the flag is given, and the flag itself if that was all."""
    item = re.compile(rf"(?:^|,)\s*{re.escape(key)}\s*(?:=[^,]*)?(?=,|$)")
    while found := [
        at for at, flag in enumerate(kubelet.flags) if flag.name == name and item.search(flag.value)
    ]:
        value = kubelet.flags[found[-1]].value
        start, end = next(item.finditer(value)).span()
        cut = slice(start, end + (start == 0))
        if rest := value[: cut.start] + value[cut.stop :]:
            kubelet = _change(kubelet, found[-1], (name, rest), _cutting(cut))
        else:
            kubelet = _change(kubelet, found[-1], None, lambda flag: flag.removals())
    return kubelet


def drop_gate(kubelet: Kubelet, gate: str) -> Kubelet:
    """From the flags and from every config file."""
    kubelet = drop_item(kubelet, "feature-gates", gate)
    for document in kubelet.documents:
        if document.key("featureGates", gate):
            kubelet = kubelet.with_file(document.without("featureGates", gate))
    return kubelet


def set_option(kubelet: Kubelet, option: Option, value: str | bool | list[str]) -> Kubelet:
    """Where it is set now; else in the config file; else as a new flag."""
    text = (
        ",".join(value)
        if isinstance(value, list)
        else str(value).lower()
        if isinstance(value, bool)
        else value
    )
    if kubelet.named(option.flag):
        return _set_flag(kubelet, option.flag, text)
    if option.key and kubelet.documents:
        document = kubelet.document_with(option.key) or kubelet.documents[0]
        return kubelet.with_file(document.with_value(option.key, value))
    before = _pairs(kubelet)
    wanted = [[*before[:at], (option.flag, text), *before[at:]] for at in range(len(before) + 1)]
    if edited := _first_giving(kubelet, kubelet.layout.additions(option.flag, text), wanted):
        return edited
    raise EditError(f"there is no safe place to add --{option.flag} to {kubelet.unit}")


def _set_flag(kubelet: Kubelet, name: str, text: str) -> Kubelet:
    while len(kubelet.named(name)) > 1:
        first = kubelet.flags.index(kubelet.named(name)[0])
        kubelet = _change(kubelet, first, None, lambda flag: flag.removals())

    def attempts(flag: Flag) -> Iterable[File]:
        if flag.value_chars:
            return [rewritten(flag.value_chars, text)]
        last = flag.name_chars[-1]
        return [last.file.spliced(last.end, last.end + length, f"={text}") for length in (0, 1)]

    return _change(kubelet, _index(kubelet, name), (name, text), attempts)


def _cutting(cut: slice) -> Callable[[Flag], Iterable[File]]:
    return lambda flag: [rewritten(flag.value_chars[cut])]


def _change(
    kubelet: Kubelet, at: int, into: _Pair | None, attempts: Callable[[Flag], Iterable[File]]
) -> Kubelet:
    """Make the flag at this position into another, or into nothing, and leave all the rest."""
    flag, pairs = kubelet.flags[at], _pairs(kubelet)
    kubelet = _unshared(kubelet, flag)
    wanted = [*pairs[:at], *filter(None, [into]), *pairs[at + 1 :]]
    if edited := _first_giving(kubelet, attempts(kubelet.flags[at]), [wanted]):
        return edited
    raise EditError(f"--{flag.name} at {flag.where} is written in a way that cannot be edited safely")


def _unshared(kubelet: Kubelet, flag: Flag) -> Kubelet:
    """If other services read the flag's variable, give the kubelet a copy of its own to edit."""
    layout = kubelet.layout
    variable = layout.service.environment.get(flag.variable) if flag.variable else None
    if not variable or not layout.service.shares(variable.file.path):
        return kubelet
    if isinstance(layout, Standalone) and (own := layout.own_environment_file()):
        copy = own.with_line(assignment(variable.name, plain(variable.value)))
        edited = _first_giving(kubelet, [copy], [_pairs(kubelet)])
        if edited and edited.layout.service.environment[variable.name].file.path == own.path:
            return edited
    raise EditError(
        f"other services read {variable.file.path} too, and the kubelet reads no file of its own after it"
    )


def _first_giving(
    kubelet: Kubelet, attempts: Iterable[File], wanted: Sequence[list[_Pair]]
) -> Kubelet | None:
    written = " ".join(word.text for word in kubelet.layout.service.exec_start)
    used = set(re.findall(r"\$\{?(\w+)", written))
    for file in attempts:
        edited = kubelet.with_file(file)
        with suppress(HostError):
            is_right = _pairs(edited) in wanted and _bystanders(edited, used) == _bystanders(kubelet, used)
            if is_right and not kubelet.layout.service.shares(file.path):
                return edited
    return None


def _pairs(kubelet: Kubelet) -> list[_Pair]:
    return [(flag.name, flag.value) for flag in kubelet.flags]


def _bystanders(kubelet: Kubelet, used: set[str]) -> tuple[object, ...]:
    """What no edit of a flag may touch: words that are no flag, other variables, the unit's other keys."""
    service = kubelet.layout.service
    words = [word.text for word in service.command]
    strays = [
        word
        for before, word in zip(["", *words], words, strict=False)
        if not word.startswith("-") and ("=" in before or not before.startswith("-"))
    ]
    unused = {name: plain(each.value) for name, each in service.environment.items() if name not in used}
    return strays, unused, {key: len(values) for key, values in service.settings.items()}


def _index(kubelet: Kubelet, name: str) -> int:
    return max(at for at, flag in enumerate(kubelet.flags) if flag.name == name)
