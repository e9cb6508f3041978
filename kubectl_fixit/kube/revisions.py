"""A workload's revisions, and which of them each pod belongs to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.selectors import as_text
from kubectl_fixit.kube.workloads import updates_itself
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import (
    ControllerRevision,
    DaemonSet,
    Deployment,
    ReplicaSet,
    StatefulSet,
    Workload,
)
from kubectl_fixit.model.ref import Json

TEMPLATE_HASH = "pod-template-hash"
_CONTROLLER_HASH = "controller-revision-hash"
_NUMBER = "deployment.kubernetes.io/revision"


class Revision(NamedTuple):
    number: int
    hash: str  # What `hash_of` says of its pods.
    record: Record


_ByOwner = dict[tuple[str, str], list[Revision]]


def hash_of(pod: Pod) -> str:
    labels = pod.metadata.labels
    return labels.get(_CONTROLLER_HASH) or labels.get(TEMPLATE_HASH, "")


def revisions_of(evidence: Evidence, workload: Workload) -> list[Revision]:
    """Newest first. It costs a request."""
    found: Iterable[Revision] = ()
    if isinstance(workload, Deployment):
        found = _replica_sets(evidence, workload)
    elif isinstance(workload, StatefulSet | DaemonSet):
        found = evidence.derived_in(workload.namespace, _controller_revisions).get(
            (workload.ref.kind, workload.name), ()
        )
    return sorted(found, key=lambda revision: -revision.number)


def current_hash(evidence: Evidence, workload: Workload) -> str:
    """Of the pods that today's template makes; empty if that is not known."""
    if isinstance(workload, StatefulSet):
        return workload.status.update_revision
    revisions = revisions_of(evidence, workload)
    if not revisions or (isinstance(workload, Deployment) and revisions[0].number < _number(workload)):
        return ""
    return revisions[0].hash


def not_superseded(evidence: Evidence, workload: Workload, pods: Sequence[Pod]) -> list[Pod]:
    """Without those of an older template, which their controller means to replace."""
    replaces = not workload.spec.paused and updates_itself(workload)
    current = current_hash(evidence, workload) if replaces else ""
    return [pod for pod in pods if not current or hash_of(pod) in ("", current)]


def template_of(evidence: Evidence, revision: Revision) -> Json | None:
    """The pod template as the workload held it."""
    raw = evidence.raw(revision.record.ref) or {}
    stored = value_at(raw, "/spec/template") or value_at(raw, "/data/spec/template")
    if not stored or not stored.get("spec"):
        return None
    metadata = stored.get("metadata") or {}
    labels = {key: value for key, value in (metadata.get("labels") or {}).items() if key != TEMPLATE_HASH}
    return {"metadata": {**metadata, "labels": labels}, "spec": stored["spec"]}


def _number(record: Record) -> int:
    text = record.metadata.annotations.get(_NUMBER, "")
    return int(text) if text.isdecimal() else 0


def _replica_sets(evidence: Evidence, deployment: Deployment) -> Iterator[Revision]:
    selector = as_text(deployment.spec.selector.match_labels) if deployment.spec.selector else ""
    for each in evidence.within(ReplicaSet, deployment.namespace, selector):
        owner = each.controller
        if (
            owner
            and (owner.kind, owner.name) == ("Deployment", deployment.name)
            and (number := _number(each))
        ):
            yield Revision(
                number, each.metadata.labels.get(TEMPLATE_HASH) or each.name.rpartition("-")[2], each
            )


def _controller_revisions(evidence: Evidence, namespace: str) -> _ByOwner:
    index: _ByOwner = defaultdict(list)
    for each in evidence.within(ControllerRevision, namespace):
        if owner := each.controller:
            # A StatefulSet labels its pods with the revision's name, a DaemonSet with only the hash.
            label = each.name if owner.kind == "StatefulSet" else each.metadata.labels.get(_CONTROLLER_HASH)
            index[owner.kind, owner.name].append(Revision(each.revision, label or "", each))
    return index
