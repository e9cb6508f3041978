"""What a pod refers to and does not get, and what may have been meant."""

import re
from typing import NamedTuple

from kubectl_fixit.kube.containers import instances
from kubectl_fixit.kube.events import warnings_about
from kubectl_fixit.kube.failing import Failing
from kubectl_fixit.kube.references import Reference, references
from kubectl_fixit.kube.secret_names import secrets_like
from kubectl_fixit.kube.spelling import near_matches
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.cluster import ConfigMap, Secret, ServiceAccount
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.source import ABSENT, UNKNOWN, Missing

CONFIG_ERROR = "CreateContainerConfigError"


class Gap(NamedTuple):
    """An object that does not exist or, with `key`, one that lacks that key."""

    target: Ref
    key: str = ""

    @property
    def word(self) -> str:
        """The word that may be misspelt."""
        return self.key or self.target.name

    def __str__(self) -> str:
        return f"{self.target.kind} {self.target.name} " + (
            f"has no key {self.key}" if self.key else "does not exist"
        )


def is_held_up(pod: Pod) -> bool:
    """Whether the pod looks as one does that waits for a volume or a variable."""
    if any(each.waiting_for == CONFIG_ERROR for each in instances(pod)):
        return True
    creating = all(each.waiting_for in ("ContainerCreating", "PodInitializing") for each in instances(pod))
    return creating and pod.status.phase == "Pending" and bool(pod.spec.node_name)


def gaps_of(failing: Failing) -> dict[Gap, list[Reference]]:
    """All that is missing, provided that some of it is what holds the pod up now."""
    evidence, pod = failing.evidence, failing.pods[0]
    gaps: dict[Gap, list[Reference]] = {}
    for reference in references(failing.pod_spec()):
        if gap := _gap(evidence, pod, reference):
            gaps.setdefault(gap, []).append(reference)
    # Variables are read only as their container starts, and an init container may yet create their source.
    at_variables = any(each.waiting_for == CONFIG_ERROR for each in instances(pod))
    blocking = any(at_variables or each.is_volume for found in gaps.values() for each in found)
    return gaps if blocking else {}


def keys_of(evidence: Evidence, target: Ref) -> set[str] | Missing:
    if target.kind == "Secret":
        secret = evidence.get(Secret, target.name, target.namespace)
        return secret if isinstance(secret, Missing) else set(secret.keys)
    raw = evidence.raw(target)
    return raw if isinstance(raw, Missing) else {*(raw.get("data") or ()), *(raw.get("binaryData") or ())}


def paths_to(gap: Gap, spec: Json) -> list[str]:
    """Where a pod spec holds the gap's word."""
    if gap.target.kind == "ServiceAccount":  # The server keeps the old field as a copy of the new.
        return [f"/{key}" for key in ("serviceAccountName", "serviceAccount") if spec.get(key) == gap.word]
    same = [each for each in references(spec) if (each.kind, each.name) == (gap.target.kind, gap.target.name)]
    if gap.key:
        return [each.key_path for each in same if each.key == gap.key]
    return [each.name_path for each in same]


def candidates(evidence: Evidence, gap: Gap, uses: list[Reference]) -> list[str]:
    namespace = gap.target.namespace
    if gap.key:
        return near_matches(gap.key, keys_of(evidence, gap.target) or ())
    if gap.target.kind == "Secret":
        names = [secret.name for secret in secrets_like(evidence, namespace, gap.word)]
    else:
        kind = ConfigMap if gap.target.kind == "ConfigMap" else ServiceAccount
        names = near_matches(gap.word, [each.name for each in evidence.within(kind, namespace)])
    return sorted(name for name in names if not objection(evidence, gap, uses, name))


def objection(evidence: Evidence, gap: Gap, uses: list[Reference], word: str) -> str:
    """Why this word would not close the gap either."""
    target = gap.target if gap.key else Ref(gap.target.kind, word, gap.target.namespace)
    keys = keys_of(evidence, target)
    if isinstance(keys, Missing):
        return str(Gap(target)) if keys is ABSENT else ""
    lacking = ({word} if gap.key else {each.key for each in uses if each.key}) - keys
    return str(Gap(target, min(lacking))) if lacking else ""


def _gap(evidence: Evidence, pod: Pod, reference: Reference) -> Gap | None:
    target = Ref(reference.kind, reference.name, pod.namespace)
    keys = keys_of(evidence, target)
    if keys is UNKNOWN:
        return _gap_by_kubelet(evidence, pod, reference, target)
    if isinstance(keys, Missing):
        return Gap(target)
    return Gap(target, reference.key) if reference.key and reference.key not in keys else None


def _gap_by_kubelet(evidence: Evidence, pod: Pod, reference: Reference, target: Ref) -> Gap | None:
    """For an object that cannot be read, the kubelet's word is the only evidence."""
    messages = [each.status.state.waiting.message for each in instances(pod) if each.status.state.waiting]
    messages += [event.message for event in warnings_about(evidence, pod, "FailedMount", "Failed")]
    text, name, key = "\n".join(messages), re.escape(target.name), re.escape(reference.key)
    if re.search(rf'(?i){target.kind}s? "{name}" not found', text):
        return Gap(target)
    in_variable = rf"ouldn't find key {key} in {target.kind} \S+/{name}$"
    volume = re.escape(reference.user.removeprefix("volume "))
    in_volume = rf'"{volume}".*non-existent \w+ key: {key}$'
    return Gap(target, reference.key) if key and re.search(f"(?m){in_variable}|{in_volume}", text) else None
