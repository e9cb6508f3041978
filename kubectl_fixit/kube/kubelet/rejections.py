"""The flags, feature gates and labels in a kubelet's configuration that some release refuses."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from kubectl_fixit.kube.kubelet.config import KUBECONFIG, RUNTIME, RUNTIME_ENDPOINT, Kubelet
from kubectl_fixit.kube.kubelet.edit import drop_flag, drop_gate, drop_item, rename_flag
from kubectl_fixit.kube.kubelet.flags import Flag, is_true
from kubectl_fixit.kube.kubelet.removed_flags import (
    DOCKER_ADVICE,
    DOCKER_REMOVED,
    LABELS_RESTRICTED,
    REMOVED_FLAGS,
    Removal,
)
from kubectl_fixit.kube.kubelet.removed_gates import GATES

_RESERVED_LABEL = re.compile(r"(.+\.)?(kubernetes|k8s)\.io/.*")
_ALLOWED_LABEL = re.compile(
    r"(.+\.)?(kubelet|node)\.kubernetes\.io/.*|(beta\.)?kubernetes\.io/(hostname|os|arch|instance-type)"
    r"|(topology|failure-domain(\.beta)?)\.kubernetes\.io/(zone|region)"
)
_CLOUDS_REMOVED = {"openstack": 26, "aws": 27}
_CLOUDS_DISABLED, _ALL_CLOUDS_REMOVED = 29, 31


@dataclass(frozen=True)
class Rejection:
    name: str  # As the kubelet's error names it.
    what: str  # For people. It holds no value that could be a secret.
    where: str
    release: int  # The first minor release that refuses it; 0 if only the kubelet's word says so.
    edit: Callable[[Kubelet], Kubelet] | None = None
    action: str = ""  # What the edit does, or without one what a person must do.
    note: str = ""  # What the edit changes beyond letting the kubelet start.
    idle_from: int | None = None  # From this release on, the edit changes nothing.


def rejections(kubelet: Kubelet, today: int) -> list[Rejection]:
    """All of them, whatever the release that refuses them. `today` is the release that the files are for."""
    found = [*_flags(kubelet, today), *_cloud_provider(kubelet), *_gates(kubelet), *_labels(kubelet)]
    return list({(each.what, each.where): each for each in found}.values())


def feature_gates(kubelet: Kubelet) -> dict[str, tuple[bool, str]]:
    """Each gate's value in force, and where that is set."""
    gates: dict[str, tuple[bool, str]] = {}
    for document in kubelet.documents:
        listed = document.get("featureGates")
        for name, value in listed.items() if isinstance(listed, dict) else ():
            gates[str(name)] = (is_true(value), document.where("featureGates", str(name)))
    for flag in kubelet.named("feature-gates"):
        for name, _, value in (item.partition("=") for item in flag.items):
            gates[name.strip()] = (is_true(value.strip()), flag.where)
    return gates


def uses_dockershim(kubelet: Kubelet, today: int) -> bool:
    """Whether the files count on the kubelet's built-in Docker support."""
    if kubelet.layout.EMBEDDED:
        return False
    endpoint = kubelet.value(RUNTIME_ENDPOINT)
    runtime = kubelet.value(RUNTIME, "docker" if today < DOCKER_REMOVED or not endpoint else "remote")
    return runtime != "remote" or "dockershim" in endpoint


def dropped_flag(flag: Flag, release: int) -> Rejection:
    what = f"--{flag.name}"
    return Rejection(
        flag.name, what, flag.where, release, partial(drop_flag, name=flag.name), f"remove {what}"
    )


def dropped_gate(name: str, where: str, release: int) -> Rejection:
    what = f"feature gate {name}"
    return Rejection(name, what, where, release, partial(drop_gate, gate=name), f"remove {what}")


def _flags(kubelet: Kubelet, today: int) -> Iterator[Rejection]:
    for flag in kubelet.flags:
        if (removal := REMOVED_FLAGS.get(flag.name)) and flag.name not in kubelet.layout.OWN_FLAGS:
            yield _flag(kubelet, flag, removal, today)


def _flag(kubelet: Kubelet, flag: Flag, removal: Removal, today: int) -> Rejection:
    dropped = dropped_flag(flag, removal.release)
    if flag.name == RUNTIME.flag and flag.value != "remote":
        what = f"--{flag.name}={flag.value}"
        return replace(dropped, what=what, release=DOCKER_REMOVED, edit=None, action=DOCKER_ADVICE)
    in_place = {"": True, "cri": not uses_dockershim(kubelet, today), "kubeconfig": kubelet.value(KUBECONFIG)}
    if not in_place[removal.needs] or not re.fullmatch(removal.drop_if, flag.value):
        return replace(dropped, edit=None, action=removal.instead)
    is_idle = re.fullmatch(removal.idle_if, flag.value)
    idle_from = removal.idle_from if is_idle else None
    if new := removal.renamed_to:
        if kubelet.named(new):
            return dropped
        edit = partial(rename_flag, name=flag.name, new_name=new)
        return replace(dropped, edit=edit, action=f"rename --{flag.name} to --{new}", idle_from=idle_from)
    needs_note = removal.note and (not is_idle or removal.idle_if == ".*")
    return replace(dropped, note=f"--{flag.name} {removal.note}" if needs_note else "", idle_from=idle_from)


def _cloud_provider(kubelet: Kubelet) -> Iterator[Rejection]:
    for flag in kubelet.named("cloud-provider")[-1:]:
        if flag.value not in ("", "external"):
            disabled, _ = feature_gates(kubelet).get("DisableCloudProviders", (True, ""))
            release = _CLOUDS_REMOVED.get(flag.value, _CLOUDS_DISABLED if disabled else _ALL_CLOUDS_REMOVED)
            action = (
                f"Run the cloud controller manager for {flag.value}, then pass --cloud-provider=external."
            )
            yield Rejection(flag.value, str(flag), flag.where, release, action=action)


def _gates(kubelet: Kubelet) -> Iterator[Rejection]:
    for name, (value, where) in feature_gates(kubelet).items():
        if not (gate := GATES.get(name)):
            continue
        if gate.locked and value != gate.final:
            note = f"{name} was {_on(value)}, and is now always {_on(gate.final)}."
            yield replace(dropped_gate(name, where, gate.locked), note=note)
        elif gate.removed and value != gate.final:
            note = f"{name} was set against its last default, which will now apply."
            yield replace(dropped_gate(name, where, gate.removed), note=note)
        elif gate.removed:
            yield replace(dropped_gate(name, where, gate.removed), idle_from=gate.default_from)


def _labels(kubelet: Kubelet) -> Iterator[Rejection]:
    for flag in kubelet.named("node-labels"):
        for item in flag.items:
            key = item.partition("=")[0].strip()
            if _RESERVED_LABEL.fullmatch(key) and not _ALLOWED_LABEL.fullmatch(key):
                edit = partial(drop_item, name=flag.name, key=key)
                note = f"A Node keeps the labels that it has. For a new one: kubectl label node NAME {item}"
                yield Rejection(
                    key, f"label {key}", flag.where, LABELS_RESTRICTED, edit, f"remove label {key}", note
                )


def _on(value: bool) -> str:
    return "on" if value else "off"
