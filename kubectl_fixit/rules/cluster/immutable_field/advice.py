"""The least harmful way to recreate each kind."""

import re

from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import has_labels
from kubectl_fixit.model.finding import Fix, manual_fix
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.rules.cluster.immutable_field.errors import Refusal

_CHANGES_EACH_RELEASE = re.compile(r"(^|/)(version|chart)$")
_OUTAGE = "A plain delete, --force or an uninstall stops all its pods at once: an outage."
_AGAIN = "then apply or upgrade again."
_BY_KIND = {
    "Job": (
        "Let the Job finish and save its log, as its pods go with it. The new Job runs the work again.",
        "To avoid this next time, put the version in the Job's name, or make it a Helm hook.",
    ),
    "Service": (
        "A new Service has a new address, node ports and load balancer, and clients fail in between.",
    ),
    "PersistentVolumeClaim": (
        "Deleting a bound claim can erase its data. Make a claim of another name and copy the data instead.",
        "Only a claim that was never bound is safe to delete.",
    ),
    "PersistentVolume": ("First set its reclaim policy to Retain and stop the pods that use it.",),
    "RoleBinding": ("Its subjects lose the role in between: create a binding of another name first.",),
    "StorageClass": ("Existing volumes are not affected. New claims wait until the class is back.",),
    "ConfigMap": ("Pods keep the old data until they restart. A copy under a new name avoids any gap.",),
    "Pod": ("The pod stops. If it has a controller, change that instead.",),
}
_BY_KIND |= {"ClusterRoleBinding": _BY_KIND["RoleBinding"], "Secret": _BY_KIND["ConfigMap"]}


def versioned_labels(refusal: Refusal) -> list[str]:
    return sorted(key for key in refusal.labels or () if _CHANGES_EACH_RELEASE.search(key))


def advice(refusal: Refusal, ref: Ref, live: Json | None) -> Fix:
    orphan = f"kubectl delete {ref.kubectl} --cascade=orphan"
    if ref.kind == "StatefulSet":
        return manual_fix(
            "recreate it, keeping its pods and claims",
            f"Run `{orphan}`, {_AGAIN} It adopts the pods if its selector still matches them.",
            "Existing claims keep their size and class: to grow them, patch each claim.",
            f"{_OUTAGE} Under `whenDeleted: Delete` it also deletes the claims.",
        )
    if refusal.field == "spec.selector" and ref.kind != "Job":
        return manual_fix("recreate it, keeping its pods", *_selector_steps(refusal, orphan, live), _OUTAGE)
    if refusal.field == "spec.clusterIP" and refusal.plain == "":
        return manual_fix(
            "leave the address alone",
            'Remove `clusterIP: ""` from the manifest, and do not use `replace` or Helm\'s --force. '
            "Nothing needs recreating.",
        )
    return manual_fix(
        "keep the field as it is, or recreate the object",
        "If the change was not meant, put the live value back in the manifest.",
        *_BY_KIND.get(ref.kind, ("Check what depends on it, and what its deletion takes along.",)),
        f"To recreate it, save a copy, run `kubectl delete {ref.kubectl}`, {_AGAIN}",
    )


def _selector_steps(refusal: Refusal, orphan: str, live: Json | None) -> list[str]:
    versioned = versioned_labels(refusal)
    kept = {key: value for key, value in (refusal.labels or {}).items() if key not in versioned}
    first = (
        f"Take {some(versioned)} out of the selector in the chart or manifest, or each release will fail."
        if versioned
        else "If the change was not meant, put the old selector back in the manifest."
    )
    pod_labels = value_at(live, "/spec/template/metadata/labels") if live else None
    if not isinstance(pod_labels, dict):
        outcome = (
            "The running pods are adopted only if the new selector matches them; else delete them later."
        )
    elif has_labels(pod_labels, kept) and not refusal.has_expressions:
        outcome = "The new selector matches the running pods, so they are adopted."
    elif refusal.kind == "Deployment":
        outcome = "The old pods are not adopted: delete their ReplicaSet once the new ones are ready."
    else:
        outcome = "The old pods are not adopted: give them the new labels first, or they run beside the new."
    return [first, f"Run `{orphan}` once, {_AGAIN} {outcome}"]
