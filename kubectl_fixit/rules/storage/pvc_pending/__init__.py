"""A claim that gets no volume."""

from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.claims import (
    class_name,
    has_free_volume,
    last_claim,
    misfit,
    pending_claims,
    storage_class,
    users_of,
    volumes_of_class,
    waiting_for,
)
from kubectl_fixit.kube.events import warnings_about
from kubectl_fixit.kube.impact import IMPACT_KINDS
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.kube.spelling import near_matches
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Severity, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import Event
from kubectl_fixit.model.records.storage import (
    CSIDriver,
    PersistentVolume,
    PersistentVolumeClaim,
    StorageClass,
)
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.rules.storage.pvc_pending.classes import is_default, obstacle
from kubectl_fixit.rules.storage.pvc_pending.fixes import class_fix

_SELECTED_NODE = "volume.kubernetes.io/selected-node"


class _Reason(NamedTuple):
    summary: str
    cause: str
    fix: Fix


def _check(evidence: Evidence) -> Iterator[Finding]:
    for claim in pending_claims(evidence):
        if reason := _reason(evidence, claim):
            waiting = waiting_for(evidence, claim)
            yield Finding(
                object=claim.ref,
                severity=Severity.CRITICAL if waiting.owners else Severity.WARNING,
                summary=f"Claim {claim.name} is Pending: {reason.summary}.",
                cause=reason.cause,
                evidence=[
                    *(f"{event.reason}: {event.message}" for event in warnings_about(evidence, claim)[:1]),
                    *([f"{some(waiting.owners)} cannot start without it"] if waiting.owners else []),
                ],
                fixes=[reason.fix],
                symptoms=[(claim.ref, Symptom.UNBOUND)],
                explains=waiting.explains,
                related=waiting.related,
            )


def _reason(evidence: Evidence, claim: PersistentVolumeClaim) -> _Reason | None:
    if claim.spec.volume_name:
        return _named_volume(evidence, claim)
    name = class_name(claim)
    if existing := storage_class(evidence, name):
        return _failing_class(evidence, claim, existing)
    if has_free_volume(evidence, claim, name or ""):
        return None
    if name and not evidence.all(StorageClass).complete and not _said_to_be_missing(evidence, claim, name):
        return None
    if name and (volumes := volumes_of_class(evidence, name)):
        cause = f"The class has no provisioner, only {count(len(volumes), 'volume')} made by hand."
        return _Reason(f"no Available volume of class {name} fits it", cause, _add_volume(claim, name))
    return _no_class(evidence, claim, name)


def _said_to_be_missing(evidence: Evidence, claim: PersistentVolumeClaim, name: str) -> bool:
    events = [each for each in warnings_about(evidence, claim) if f'"{name}" not found' in each.message]
    # A claim made a moment before its class gets this once, and the event outlives the reason.
    said = any(each.count > 1 or not evidence.source.live for each in events)
    return said or bool(near_matches(name, (each.name for each in evidence.all(StorageClass))))


def _named_volume(evidence: Evidence, claim: PersistentVolumeClaim) -> _Reason:
    name, volumes = claim.spec.volume_name, evidence.all(PersistentVolume)
    volume = evidence.get(PersistentVolume, name)
    if not volume:
        problem = "does not exist" if volumes.complete else "has not bound"
    elif (holder := last_claim(volume)) not in (None, claim.ref):
        problem = f"belongs to {holder}"
    elif volume.spec.storage_class_name != (class_name(claim) or ""):
        problem = (
            f'has class "{volume.spec.storage_class_name}", not the claim\'s "{class_name(claim) or ""}"'
        )
    else:
        problem = f"does not fit: {why}" if (why := misfit(volume, claim)) else f"is {volume.status.phase}"
    fix = manual_fix("make the claim and its volume agree", f"kubectl describe persistentvolume/{name}")
    return _Reason(f"its volume {name} {problem}", "A claim with a volumeName takes no other volume.", fix)


def _failing_class(
    evidence: Evidence, claim: PersistentVolumeClaim, existing: StorageClass
) -> _Reason | None:
    why = obstacle(evidence, existing, claim)
    if existing.volume_binding_mode != "Immediate":
        pods = [pod for pod in users_of(evidence, claim) if not pod.finished]
        # Until a node is chosen, it is the pod that waits for something, and the claim for the pod.
        is_due = _SELECTED_NODE in claim.metadata.annotations or (why and evidence.all(PersistentVolume).read)
        if not is_due or not any(evidence.has_lasted(pod.metadata.creation_timestamp) for pod in pods):
            return None
    elif has_free_volume(evidence, claim, existing.name):
        return None
    if "no provisioner" in why:
        return _Reason(why, "Volumes of this class are made by hand.", _add_volume(claim, existing.name))
    return _Reason(
        why or f"provisioner {existing.provisioner} has made no volume for it",
        f"Volumes of class {existing.name} come from {existing.provisioner}, which is not running or fails.",
        manual_fix(
            "install or repair the provisioner",
            f"Read the provisioner's log, and the claim's events: kubectl describe {claim.ref.kubectl}",
        ),
    )


def _add_volume(claim: PersistentVolumeClaim, name: str) -> Fix:
    size = claim.spec.resources.requests.get("storage", "any size")
    modes = some(claim.spec.access_modes)
    return manual_fix("add a volume", f"Create a PersistentVolume of class {name} with {size} and {modes}.")


def _no_class(evidence: Evidence, claim: PersistentVolumeClaim, name: str | None) -> _Reason:
    classes = sorted(evidence.all(StorageClass), key=lambda each: each.name)
    obstacles = {each.name: obstacle(evidence, each, claim) for each in classes}
    working = [each for each in classes if not obstacles[each.name]]
    usable = [each.name for each in working]
    if name is None:
        defaults = [each.name for each in classes if is_default(each)]
        lack = "was made before there was a default" if defaults else "no class is the default"
        summary, evident = f"it names no StorageClass and {lack}", defaults or usable
    elif name:
        summary, evident = f"StorageClass {name} does not exist", near_matches(name, obstacles) or usable
    else:  # Someone wrote the empty name, perhaps for a volume yet to be made: never assume otherwise.
        summary, evident = 'its class is "", which asks for a volume made by hand, and none fits', []
    if not evidence.all(StorageClass).read:
        cause = "The StorageClasses were not read."
    else:
        cause = (
            f"The cluster's classes: {some(obstacles)}." if classes else "The cluster has no StorageClass."
        )
    cause += "".join(f" But {why}." for why in list(filter(None, obstacles.values()))[:2])
    return _Reason(summary, cause, class_fix(evidence, claim, working, evident))


RULE = Rule(
    name="pvc-pending",
    title="A claim has no StorageClass or provisioner that works",
    cause="A claim is served by its StorageClass's provisioner, or by a matching volume made by hand. With "
    "neither it stays Pending, and so do the pods that mount it.",
    evidence="The claim has been Pending for `--min-age`. Its class is unset with no default, or does not "
    "exist, or has a provisioner that is missing or failing; or the volume that it names cannot bind.",
    healthy="A `WaitForFirstConsumer` claim with no pod, or whose pod has no node yet; a claim that a free "
    "volume is about to bind.",
    strategies={
        "set-class": "For an unset class: sets the default class, or the only one that can work, and waits "
        "for the binding. `disruptive`, with no undo. It never marks a class as the default, which would "
        "rewrite other claims. With several candidates, use `--set class=NAME`.",
        "recreate": "A class that is set is immutable, so this deletes the claim and creates it with the "
        "right one. Only for a claim that was never bound, that no scheduled pod uses and that comes from no "
        'template. `disruptive`, with no undo. For the class `""` it always asks.',
    },
    check=_check,
    reads=(PersistentVolumeClaim,),
    consults=(StorageClass, PersistentVolume, CSIDriver, Event, *IMPACT_KINDS),
    writes=(Grant("", "persistentvolumeclaims", "patch create delete"),),
)
