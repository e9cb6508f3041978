"""Giving a claim that was never bound another class."""

from collections.abc import Sequence

from kubectl_fixit.conditions.objects import admitted, field_is
from kubectl_fixit.conditions.storage import claim_bound
from kubectl_fixit.kube.claims import LEGACY_CLASS, PROTECTION, class_name, users_of
from kubectl_fixit.kube.objects import as_manifest
from kubectl_fixit.kube.writes import create, delete, patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Question, Risk, manual_fix
from kubectl_fixit.model.records.storage import PersistentVolumeClaim, StorageClass
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.steps import Wait

_CLASS_PATH = "/spec/storageClassName"
_CONTROLLERS_NOTES = ("volume.kubernetes.io/", "volume.beta.kubernetes.io/storage-provisioner", LEGACY_CLASS)


def class_fix(
    evidence: Evidence, claim: PersistentVolumeClaim, working: Sequence[StorageClass], evident: Sequence[str]
) -> Fix:
    raw, version = evidence.raw(claim.ref), evidence.source.version
    if not working or not raw:
        return manual_fix(
            "provide storage", "Install a provisioner with its StorageClass, or create a volume that fits."
        )
    # Only a class that is unset can be set, and only since 1.26.
    in_place = class_name(claim) is None and not (version and version < (1, 26))
    if not in_place and (maker := _maker(evidence, claim)):
        return manual_fix(
            f"correct the class in {maker}",
            f"{maker} would make this claim again as it is. Set storageClassName there: "
            f"{' or '.join(evident or [each.name for each in working])}.",
            "To change a StatefulSet's claim template, delete it with --cascade=orphan and apply it again.",
            f"Then delete the empty claim, and its pod: kubectl delete {claim.ref.kubectl}",
        )
    name = evidence.given.values.get("class") or (evident[0] if len(evident) == 1 else "")
    chosen = next((each for each in working if each.name == name), None)
    if chosen is None:
        question = Question("class", f"Which class should {claim.name} use?", tuple(c.name for c in working))
        strategy = "set-class" if in_place else "recreate"
        return Fix(strategy=strategy, risk=Risk.DISRUPTIVE, summary="give it a class", question=question)
    return (_set_class if in_place else _recreate)(evidence, claim, raw, chosen)


def _maker(evidence: Evidence, claim: PersistentVolumeClaim) -> str:
    """The controller that makes this claim from a template, if one does."""
    for pod in users_of(evidence, claim):
        if pod.controller and pod.controller.kind == "StatefulSet" and claim.name.endswith(f"-{pod.name}"):
            return f"StatefulSet {pod.controller.name}"
    return f"{claim.controller.kind} {claim.controller.name}" if claim.controller else ""


def _set_class(evidence: Evidence, claim: PersistentVolumeClaim, raw: Json, chosen: StorageClass) -> Fix:
    change = patch(f"set class {chosen.name}", raw, {_CLASS_PATH: chosen.name}, no_return=True)
    return Fix(
        strategy="set-class",
        risk=Risk.DISRUPTIVE,
        summary=change.name,
        consequences=(f"The claim gets a volume of class {chosen.name}. No other claim changes.",),
        steps=(change, _proof(evidence, claim, chosen)),
        not_undone="A claim's class cannot be changed once it is set.",
    )


def _recreate(evidence: Evidence, claim: PersistentVolumeClaim, raw: Json, chosen: StorageClass) -> Fix:
    body = as_manifest(raw)
    body["spec"]["storageClassName"] = chosen.name
    body["metadata"].pop("finalizers", None)
    if annotations := body["metadata"].get("annotations"):
        body["metadata"]["annotations"] = {
            key: value for key, value in annotations.items() if not key.startswith(_CONTROLLERS_NOTES)
        }
    return Fix(
        strategy="recreate",
        risk=Risk.DISRUPTIVE,
        summary=f"recreate the empty claim with class {chosen.name}",
        consequences=(
            "The claim was never bound, so it holds no data. Pods that wait for it take the new one.",
            f"Set storageClassName to {chosen.name} in the manifest too, or the next apply of it is refused.",
        ),
        guards=(admitted.of(claim.ref, body=body),),
        steps=(
            delete("delete the unbound claim", raw, no_return=True),
            create(f"create it with class {chosen.name}", body, urgent=True),
            _proof(evidence, claim, chosen),
        ),
        not_undone="The new claim may hold data by then, so it is never deleted.",
        refusal=_obstacle(evidence, claim),
    )


def _obstacle(evidence: Evidence, claim: PersistentVolumeClaim) -> str:
    if scheduled := [pod.name for pod in users_of(evidence, claim) if pod.spec.node_name]:
        return (
            f"pod {scheduled[0]} is on a node and would hold up the claim's deletion; delete that pod first"
        )
    if finalizers := [name for name in claim.metadata.finalizers if name != PROTECTION]:
        return f"finalizer {finalizers[0]} could hold up the claim's deletion"
    return ""


def _proof(evidence: Evidence, claim: PersistentVolumeClaim, chosen: StorageClass) -> Wait:
    if chosen.volume_binding_mode == "Immediate" or any(not p.finished for p in users_of(evidence, claim)):
        return Wait(name="the claim binds", condition=claim_bound.of(claim.ref))
    has_class = field_is.of(claim.ref, path=_CLASS_PATH, value=chosen.name)
    return Wait(name="the claim waits for its first pod", condition=has_class)
