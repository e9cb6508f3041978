"""Claims: who uses them, what they ask for, and which volumes could serve them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.impact import impact_of
from kubectl_fixit.kube.pods import top_owner
from kubectl_fixit.kube.quantities import milli
from kubectl_fixit.kube.selectors import selects
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Effect, Symptom
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.storage import PersistentVolume, PersistentVolumeClaim, StorageClass
from kubectl_fixit.model.ref import Ref

LEGACY_CLASS = "volume.beta.kubernetes.io/storage-class"
NO_PROVISIONER = "kubernetes.io/no-provisioner"
PROTECTION = "kubernetes.io/pvc-protection"


class Waiting(NamedTuple):
    """What an unbound claim holds up."""

    owners: list[Ref]
    explains: set[Effect]
    related: set[Ref]


def class_name(claim: PersistentVolumeClaim) -> str | None:
    return claim.metadata.annotations.get(LEGACY_CLASS, claim.spec.storage_class_name)


def pending_claims(evidence: Evidence) -> Iterator[PersistentVolumeClaim]:
    for claim in evidence.all(PersistentVolumeClaim):
        is_pending = claim.status.phase == "Pending" and claim.metadata.uid and not claim.deleting
        if is_pending and evidence.has_lasted(claim.metadata.creation_timestamp):
            yield claim


def storage_class(evidence: Evidence, name: str | None) -> StorageClass | None:
    return next((each for each in evidence.all(StorageClass) if each.name == name), None)


def users_of(evidence: Evidence, claim: PersistentVolumeClaim) -> list[Pod]:
    """Finished pods too: they keep a claim from being deleted."""
    pods = list(evidence.derived(_pods_by_claim).get((claim.namespace, claim.name), ()))
    owner = claim.controller
    if owner and owner.kind == "Pod" and (pod := evidence.get(Pod, owner.name, claim.namespace)):
        pods.append(pod)  # An ephemeral volume's.
    return sorted(pods, key=lambda pod: pod.name)


def waiting_for(evidence: Evidence, claim: PersistentVolumeClaim) -> Waiting:
    pods: dict[Ref, list[Pod]] = defaultdict(list)
    for pod in users_of(evidence, claim):
        if not pod.finished:
            pods[top_owner(evidence, pod)].append(pod)
    waiting = Waiting(sorted(pods), set(), set())
    for owner, owned in pods.items():
        impact = impact_of(evidence, owner, Symptom.UNSCHEDULED, Symptom.NOT_READY, pods=owned)
        waiting.explains.update(impact.explains)
        waiting.related.update(impact.related)
    return waiting


def misfit(volume: PersistentVolume, claim: PersistentVolumeClaim) -> str:
    """Why the volume is not what the claim asks for, class and labels aside; empty if it is."""
    size, wanted = volume.spec.capacity.get("storage", 0), claim.spec.resources.requests.get("storage", 0)
    if milli(size) < milli(wanted):
        return f"it holds {size} and the claim asks for {wanted}"
    if lacking := sorted(set(claim.spec.access_modes) - set(volume.spec.access_modes)):
        return f"it does not offer {lacking[0]}"
    if volume.spec.volume_mode != claim.spec.volume_mode:
        return f"its volumeMode is {volume.spec.volume_mode} and the claim's is {claim.spec.volume_mode}"
    return ""


def volumes_of_class(evidence: Evidence, name: str) -> list[PersistentVolume]:
    return evidence.derived(_volumes_by_class).get(name, [])


def has_free_volume(evidence: Evidence, claim: PersistentVolumeClaim, name: str) -> bool:
    """Whether an Available volume of that class would bind the claim."""
    return any(
        volume.status.phase == "Available"
        and (volume.spec.claim_ref is None or last_claim(volume) == claim.ref)
        and not misfit(volume, claim)
        and (claim.spec.selector is None or selects(claim.spec.selector, volume.metadata.labels))
        for volume in volumes_of_class(evidence, name)
    )


def last_claim(volume: PersistentVolume) -> Ref | None:
    held_by = volume.spec.claim_ref
    return Ref("PersistentVolumeClaim", held_by.name, held_by.namespace) if held_by else None


def _pods_by_claim(evidence: Evidence) -> dict[tuple[str, str], list[Pod]]:
    index: dict[tuple[str, str], list[Pod]] = defaultdict(list)
    for pod in evidence.all(Pod):
        for volume in pod.spec.volumes:
            if volume.persistent_volume_claim:
                index[pod.namespace, volume.persistent_volume_claim.claim_name].append(pod)
    return index


def _volumes_by_class(evidence: Evidence) -> dict[str, list[PersistentVolume]]:
    index: dict[str, list[PersistentVolume]] = defaultdict(list)
    for volume in evidence.all(PersistentVolume):
        index[volume.metadata.annotations.get(LEGACY_CLASS, volume.spec.storage_class_name)].append(volume)
    return index
