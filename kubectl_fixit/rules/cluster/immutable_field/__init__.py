"""A pasted error in which the server refuses to change a field."""

from collections.abc import Iterator

from msgspec import structs

from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Severity, Symptom
from kubectl_fixit.model.records import KINDS
from kubectl_fixit.model.records.cluster import ConfigMap, Secret
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.storage import PersistentVolume, PersistentVolumeClaim, StorageClass
from kubectl_fixit.model.records.workloads import DaemonSet, Deployment, Job, ReplicaSet, StatefulSet
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.cluster.immutable_field.advice import advice, versioned_labels
from kubectl_fixit.rules.cluster.immutable_field.differences import differences
from kubectl_fixit.rules.cluster.immutable_field.errors import PATCH, PLACES, REFUSAL, Refusal, refusals

_SEARCHED = (
    Deployment,
    DaemonSet,
    StatefulSet,
    ReplicaSet,
    Job,
    Service,
    PersistentVolumeClaim,
    Pod,
    ConfigMap,
)
_FETCHED = (PersistentVolume, StorageClass, Secret)
_BINDINGS = ("RoleBinding", "ClusterRoleBinding")
_CLUSTER_WIDE = ("ClusterRoleBinding", "CustomResourceDefinition", "RuntimeClass")
_MOST_NAMESAKES = 20


def _check(evidence: Evidence) -> Iterator[Finding]:
    for refusal in refusals(evidence.logs):
        ref, places = _ref(refusal), _places(evidence, refusal)
        lives = {place: raw for place in places if (raw := evidence.raw(place))}
        differing = [place for place, raw in lives.items() if differences(refusal, raw) is not None]
        if len(differing) == 1:
            yield _finding(refusal, differing[0], lives[differing[0]], [])
        elif differing or not lives:
            yield _finding(refusal, ref, None, differing)


def _ref(refusal: Refusal) -> Ref:
    known = KINDS.get(refusal.kind)
    group = "rbac.authorization.k8s.io" if refusal.kind in _BINDINGS else "" if known else refusal.group
    return Ref(refusal.kind, refusal.name, refusal.namespace if _is_namespaced(refusal.kind) else "", group)


def _is_namespaced(kind: str) -> bool:
    return KINDS[kind].API.namespaced if kind in KINDS else kind not in _CLUSTER_WIDE


def _places(evidence: Evidence, refusal: Refusal) -> list[Ref]:
    """The objects that it may be about: the one in the namespace that the text names, else all namesakes."""
    ref, kind = _ref(refusal), KINDS.get(refusal.kind)
    if kind is None or kind not in _SEARCHED:
        is_located = ref.namespace or not _is_namespaced(ref.kind)
        return [ref] if is_located and kind in (None, *_FETCHED) else []
    namesakes = sorted(each.ref for each in evidence.all(kind) if each.name == ref.name)
    return [ref] if ref in namesakes else namesakes[:_MOST_NAMESAKES]


def _finding(refusal: Refusal, ref: Ref, live: Json | None, namesakes: list[Ref]) -> Finding:
    what = "that part of its spec" if refusal.field == "spec" else refusal.field
    cause = "It is fixed at creation. The object runs on, with no part of the update."
    if versioned := versioned_labels(refusal):
        cause = f"The selector holds {some(versioned)}, so it changes with every release."
    elsewhere = [f"Namespaces {some(each.namespace for each in namesakes)} each have one of that name"]
    lines = differences(refusal, live) or []
    # A command without -n would act on a namesake in the context's namespace.
    typed = (
        ref if ref.namespace or not _is_namespaced(ref.kind) else structs.replace(ref, namespace="NAMESPACE")
    )
    return Finding(
        object=ref,
        severity=Severity.WARNING,
        summary=f"An update of {ref} was refused: {what} is immutable.",
        cause=cause,
        evidence=[*lines, *(elsewhere if namesakes else [])],
        fixes=[advice(refusal, typed, live)],
        confirmed=live is not None,
        next_command="" if live else f"kubectl get {typed.kubectl} -o yaml",
        symptoms=[(ref, Symptom.REJECTED_UPDATE)],
        related=namesakes,
    )


RULE = Rule(
    name="immutable-field",
    title="An update was refused: it changes an immutable field",
    cause="Some fields are fixed at creation: a workload's selector, most of a StatefulSet's spec, a Job's "
    "template, a Service's cluster IP, a claim's class, a binding's role. The cluster looks healthy, and "
    "every `kubectl apply` or `helm upgrade` fails.",
    evidence="The error, passed with `--log`. With a cluster or a dump, the finding compares it with the "
    "live object and names what differs; without, it is unconfirmed. Only your manifest holds the whole new "
    "object, so the fix is printed steps: the way to recreate that kind with the least harm.",
    healthy="An old error, where the live object now has the value that was wanted.",
    check=_check,
    consults=(*_SEARCHED, *_FETCHED),
    clues=(REFUSAL, PATCH, *PLACES),
    spans_kinds=True,
)
