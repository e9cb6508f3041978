"""Which of a machine's settings its installed kubelet refuses, by the tables and by its own word."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kubectl_fixit.kube.kubelet.config import Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.flags import canonical
from kubectl_fixit.kube.kubelet.rejections import (
    Rejection,
    dropped_flag,
    dropped_gate,
    feature_gates,
    rejections,
)
from kubectl_fixit.kube.kubelet.removed_flags import REMOVED_FLAGS
from kubectl_fixit.kube.kubelet.state import died_of, installed
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.logs import Clue

_NAME = r"(?P<name>\w[\w-]*)"
UNKNOWN_FLAG = Clue(
    "kubelet-unknown-flag",
    r"""(?:kubelet flag(?:: |" err=")|server\.go:\d+\] )"""
    rf"unknown (?:flag: -|shorthand flag: '.' in )-{_NAME}",
)
SOME_UNKNOWN_FLAG = Clue("unknown-flag", rf"unknown flag: --{_NAME}")  # Any Go program says this.
UNKNOWN_GATE = Clue("kubelet-unknown-gate", rf"unrecognized (?:feature gate|key): {_NAME}")
LOCKED_GATE = Clue("kubelet-locked-gate", rf"cannot set feature gate {_NAME} to \w+, feature is locked")
# Up to 1.15 the same words are only a warning, from another file and with another sentence after them.
RESERVED_LABEL = Clue(
    "kubelet-reserved-label",
    r"labels specified(?P<fatal>(?<=server\.go:\d{3}\] unknown .{27} labels specified))? with --node-labels: "
    r"\[(?P<name>[\w./-]+)[^]]{0,999}\](?(fatal)|(?= --node-labels))",
)
CLUES = (UNKNOWN_FLAG, SOME_UNKNOWN_FLAG, UNKNOWN_GATE, LOCKED_GATE, RESERVED_LABEL)


class Verdict(NamedTuple):
    release: int  # The installed minor release, or the least that the log proves; 0 if unknown.
    refused: list[Rejection]
    accepted: list[Rejection]  # For now: a later release refuses them.
    quotes: list[str]


def verdict(evidence: Evidence) -> Verdict:
    """Use as `evidence.derived(verdict)`."""
    kubelet, version = find_kubelet(evidence), installed(evidence)
    if not kubelet:
        return Verdict(0, [], [], [])
    release = version.version.minor if version else 0
    is_sure = version is not None and not version.may_be_stale
    said = _complaints(evidence, is_sure)
    if not is_sure:
        release = max(
            [release, *(each.release for each in rejections(kubelet, release) if each.name in said)]
        )
    known = rejections(
        kubelet, max(release, *(REMOVED_FLAGS[n].release for n in said if n in REMOVED_FLAGS), 0)
    )
    if kubelet.layout.managed_elsewhere:  # Its kubelet is patched to accept more.
        known = [each for each in known if each.name in said]
    refused = [each for each in known if each.name in said or each.release <= release]
    refused += _unlisted(kubelet, set(said) - {each.name for each in known})
    quotes = [said[each.name] for each in refused if each.name in said]
    return Verdict(
        release, refused, [each for each in known if each not in refused], list(dict.fromkeys(quotes))
    )


def _complaints(evidence: Evidence, version_is_sure: bool) -> dict[str, str]:
    """The names in the kubelet's errors, with its words."""
    said = {}
    for clue in reversed(CLUES):
        for match in died_of(evidence, clue):
            name = canonical(match.groups["name"]) if "flag" in clue.name else match.groups["name"]
            if clue is not SOME_UNKNOWN_FLAG or (name in REMOVED_FLAGS and not version_is_sure):
                said[name] = match.text[match.text.find("unknown") :] if clue is UNKNOWN_FLAG else match.text
    return said


def _unlisted(kubelet: Kubelet, names: set[str]) -> Iterator[Rejection]:
    """What the kubelet refuses and no table holds: a slip of the pen, or too new for this release."""
    note = (
        "No release is known to have removed {}. If it is misspelt or too new, what it meant to set is lost."
    )
    for flag in kubelet.flags:
        if flag.name in names:
            yield replace(dropped_flag(flag, 0), note=note.format(f"--{flag.name}"))
    for name, (_, where) in feature_gates(kubelet).items():
        if name in names:
            yield replace(dropped_gate(name, where, 0), note=note.format(name))
