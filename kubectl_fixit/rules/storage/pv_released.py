"""A claim that waits for a volume which is still reserved for a deleted claim."""

from collections import defaultdict
from collections.abc import Iterator

from kubectl_fixit.conditions.storage import claim_bound
from kubectl_fixit.kube.claims import (
    NO_PROVISIONER,
    class_name,
    has_free_volume,
    last_claim,
    misfit,
    pending_claims,
    storage_class,
    users_of,
    waiting_for,
)
from kubectl_fixit.kube.impact import IMPACT_KINDS
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.writes import patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Severity, Symptom, manual_fix
from kubectl_fixit.model.records.storage import PersistentVolume, PersistentVolumeClaim, StorageClass
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.steps import Wait


def _check(evidence: Evidence) -> Iterator[Finding]:
    for claim in pending_claims(evidence):
        if volumes := _awaited(evidence, claim):
            waiting = waiting_for(evidence, claim)
            yield Finding(
                object=volumes[0].ref,
                severity=Severity.CRITICAL if waiting.owners else Severity.WARNING,
                summary=f"Claim {claim.ref.path} is Pending, as volume {volumes[0].name} is Released.",
                cause=f"The volume is still reserved for the deleted {last_claim(volumes[0])}. A Released "
                "volume keeps its data and never binds again by itself.",
                evidence=[f"{some(waiting.owners)} cannot start without it"] if waiting.owners else [],
                fixes=[_fix(evidence, claim, volumes)],
                explains={(claim.ref, Symptom.UNBOUND), *waiting.explains},
                related={*waiting.related, *(volume.ref for volume in volumes)},
            )


def _awaited(evidence: Evidence, claim: PersistentVolumeClaim) -> list[PersistentVolume]:
    """The volume that the claim names; else those of its namesake, if it can get no other."""
    released = evidence.derived(_released)
    if claim.spec.volume_name:
        return released.get(Ref("PersistentVolume", claim.spec.volume_name), [])
    name = class_name(claim) or ""
    volumes = [each for each in released.get(claim.ref, []) if each.spec.storage_class_name == name]
    if not volumes or has_free_volume(evidence, claim, name):
        return []
    if of_claim := storage_class(evidence, name):
        is_idle = of_claim.volume_binding_mode != "Immediate" and not users_of(evidence, claim)
        return volumes if of_claim.provisioner == NO_PROVISIONER and not is_idle else []
    return volumes if not name or evidence.all(StorageClass).read else []


def _released(evidence: Evidence) -> dict[Ref, list[PersistentVolume]]:
    """Each under its own name and under its last claim's."""
    index: dict[Ref, list[PersistentVolume]] = defaultdict(list)
    for volume in sorted(evidence.all(PersistentVolume), key=lambda each: each.name):
        if volume.status.phase == "Released" and (claim := last_claim(volume)):
            index[volume.ref].append(volume)
            index[claim].append(volume)
    return index


def _fix(evidence: Evidence, claim: PersistentVolumeClaim, volumes: list[PersistentVolume]) -> Fix:
    answer = evidence.given.values.get("volume")
    chosen = [volume for volume in volumes if answer in (None, volume.name)]
    if len(chosen) != 1 or not (raw := evidence.raw(chosen[0].ref)):
        names = tuple(volume.name for volume in volumes)
        question = Question("volume", f"Which volume holds the data for {claim.name}?", names)
        return Fix(strategy="rebind", risk=Risk.DISRUPTIVE, summary="rebind a volume", question=question)
    volume = chosen[0]
    if last_claim(volume) != claim.ref:
        reserved = f'{{"namespace":"{claim.namespace}","name":"{claim.name}","uid":null}}'
        return manual_fix(
            "decide whether this claim may have another's data",
            f"The volume holds the data of {last_claim(volume)}. Check that its reclaim policy is Retain.",
            f"""kubectl patch {volume.ref.kubectl} -p '{{"spec":{{"claimRef":{reserved}}}}}'""",
        )
    # Clearing all of claimRef would offer the data to any claim that fits.
    change = patch("clear the deleted claim's uid", raw, {"/spec/claimRef/uid": None}, no_return=True)
    return Fix(
        strategy="rebind",
        risk=Risk.DISRUPTIVE,
        summary=f"bind {volume.name}, with its data, to the new claim",
        consequences=(
            f"The volume stays reserved for {claim.ref.path}, whose pods get the data that is on it.",
        ),
        steps=(change, Wait(name="the claim binds", condition=claim_bound.of(claim.ref, volume=volume.name))),
        not_undone="A binding is final: putting the old uid back would leave the new claim Lost.",
        refusal=_obstacle(volume, claim),
    )


def _obstacle(volume: PersistentVolume, claim: PersistentVolumeClaim) -> str:
    policy = volume.spec.persistent_volume_reclaim_policy
    if policy != "Retain":
        return f"its reclaim policy is {policy}, so its data may be being erased; if not, set Retain first"
    if volume.deleting:
        return f"volume {volume.name} is being deleted"
    return f"the volume does not fit: {reason}" if (reason := misfit(volume, claim)) else ""


RULE = Rule(
    name="pv-released",
    title="A claim waits for its Released volume",
    cause="When a claim is deleted, a volume with the policy `Retain` turns Released and remembers that "
    "claim's uid. A new claim has another uid, even under the same name, so it stays Pending.",
    evidence="A Pending claim names the Released volume. Or it has the old claim's name and class, and "
    "neither a provisioner nor a free volume can serve it.",
    healthy="A Released volume that no claim waits for; a new claim that will be given a fresh volume.",
    strategies={
        "rebind": "Clears only `claimRef.uid`, so that no other claim can take the data, and waits for the "
        "binding. `disruptive`, with no undo. Refused unless the policy is `Retain` and the volume fits. If "
        "several volumes had a claim of that name, choose with `--set volume=NAME`."
    },
    check=_check,
    reads=(PersistentVolumeClaim,),
    consults=(PersistentVolume, StorageClass, *IMPACT_KINDS),
    writes=(Grant("", "persistentvolumes", "patch"),),
)
