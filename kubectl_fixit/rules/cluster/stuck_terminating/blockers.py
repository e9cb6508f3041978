"""What keeps pods, claims and namespaces from going."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kubectl_fixit.kube.claims import PROTECTION, users_of
from kubectl_fixit.kube.namespaces import DISCOVERY_FAILURE, complaint, complaints, remaining
from kubectl_fixit.kube.pods import top_owner
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Severity, Symptom, manual_fix
from kubectl_fixit.model.records import ref_of
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.cluster import Namespace, Node
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.storage import PersistentVolumeClaim
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.rules.cluster.stuck_terminating.finalizers import (
    NAMESPACE_FINALIZER,
    finalizers_of,
    with_removal,
)

_MOST_OBJECTS = 50  # Each costs a request, and a diff that someone must read.
_CHECKED_ALONE = {"pods": "Pod", "persistentvolumeclaims": "PersistentVolumeClaim"}


def stuck_pods(evidence: Evidence) -> Iterator[Finding]:
    on_node: dict[str, list[Pod]] = defaultdict(list)
    held: dict[tuple[Ref, tuple[str, ...]], list[Pod]] = defaultdict(list)
    for pod in sorted((pod for pod in evidence.all(Pod) if _is_overdue(evidence, pod)), key=lambda p: p.ref):
        # The kubelet sets the grace period to zero once the containers are gone.
        if pod.spec.node_name and (pod.metadata.deletion_grace_period_seconds or not pod.metadata.finalizers):
            on_node[pod.spec.node_name].append(pod)
        elif pod.metadata.finalizers:
            held[top_owner(evidence, pod), pod.metadata.finalizers].append(pod)
    for name, pods in on_node.items():
        yield _behind_kubelet(evidence, name, pods)
    for (owner, finalizers), pods in held.items():
        finding = _behind_finalizers(evidence, pods, finalizers)
        yield replace(finding, related=[owner])


def stuck_claims(evidence: Evidence) -> Iterator[Finding]:
    for claim in evidence.all(PersistentVolumeClaim):
        if not _is_overdue(evidence, claim) or not claim.metadata.finalizers:
            continue
        users = [pod for pod in users_of(evidence, claim) if pod.spec.node_name]
        if PROTECTION not in claim.metadata.finalizers or (
            not users and evidence.all(Pod).covers(claim.namespace)
        ):
            yield _behind_finalizers(evidence, [claim], claim.metadata.finalizers)
        elif not users or any(not pod.deleting or _is_overdue(evidence, pod) for pod in users):
            yield _in_use(evidence, claim, users)


def stuck_namespaces(evidence: Evidence, inside: Sequence[Finding]) -> Iterator[Finding]:
    """`inside` holds the findings on pods and claims."""
    for namespace in evidence.all(Namespace):
        if not _is_overdue(evidence, namespace):
            continue
        left = remaining(namespace)
        own = {*namespace.metadata.finalizers, *namespace.spec.finalizers} - {NAMESPACE_FINALIZER}
        if left and left.keys() <= _CHECKED_ALONE.keys() and not own:
            effects = [e for each in inside for e in each.explains if e[0].namespace == namespace.name]
            if effects:  # Otherwise its pods are within their grace period.
                yield replace(_namespace(evidence, namespace, []), symptoms=effects)
            continue
        holders = [
            raw
            for resource in sorted(left)
            for raw in evidence.custom(resource, namespace.name) or ()
            if set(finalizers_of(raw)) - {PROTECTION}
        ]
        finding = _namespace(evidence, namespace, holders[:_MOST_OBJECTS])
        yield finding if left or own else replace(finding, symptoms=[(namespace.ref, Symptom.STUCK_DELETING)])


def _is_overdue(evidence: Evidence, record: Record) -> bool:
    """A pod's deletion time is the end of its grace period."""
    due, grace = record.metadata.deletion_timestamp, record.metadata.deletion_grace_period_seconds
    return due is not None and (not grace or due < evidence.now) and evidence.has_lasted(due)


def _will_not_go(records: Sequence[Record]) -> str:
    first = records[0]
    since = f"{first.metadata.deletion_timestamp:%Y-%m-%d %H:%M} UTC"
    if len(records) == 1:
        return f"{first.ref} has been Terminating since {since}"
    return f"{first.ref} and {len(records) - 1:,} more have been Terminating since {since}"


def _restore_controller(finalizers: Sequence[str]) -> Fix:
    return manual_fix(
        "let the finalizer's controller finish",
        f"Repair or reinstall the controller behind {some(finalizers)}, and it completes the deletion.",
    )


def _behind_finalizers(evidence: Evidence, records: Sequence[Record], finalizers: Sequence[str]) -> Finding:
    holders = [raw for each in records[:_MOST_OBJECTS] if (raw := evidence.raw(each.ref))]
    return Finding(
        object=records[0].ref,
        severity=Severity.WARNING,
        summary=f"{_will_not_go(records)}, held by finalizer {some(finalizers)}.",
        cause="The controller that added it has not cleaned up: it is down, failing or uninstalled.",
        fixes=with_removal(evidence, _restore_controller(finalizers), holders),
        explains=[(each.ref, Symptom.STUCK_DELETING) for each in records],
    )


def _behind_kubelet(evidence: Evidence, name: str, pods: list[Pod]) -> Finding:
    node, ref = evidence.get(Node, name), Ref("Node", name)
    if node and not node.ready:
        cause = (
            f"Node {name} is not Ready, and only its kubelet can confirm that the containers have stopped."
        )
        first = f"Bring the kubelet back. If the machine is off for good: kubectl delete node/{name}"
    else:
        cause = (
            f"The kubelet of {name} has not confirmed that the containers stopped and the volumes unmounted."
        )
        first = f"Read why on {name}: journalctl -u kubelet | grep {pods[0].name}"
    return Finding(
        object=ref if len(pods) > 1 else pods[0].ref,
        severity=Severity.WARNING,
        summary=f"{_will_not_go(pods)}, on node {name}.",
        cause=cause,
        fixes=[
            manual_fix(
                "let the kubelet finish",
                first,
                "Force a deletion only if the containers are surely dead: two copies may share one disk.",
            )
        ],
        symptoms=[(ref, Symptom.NOT_READY)],
        explains=[(pod.ref, Symptom.STUCK_DELETING) for pod in pods],
        related={ref, *(top_owner(evidence, pod) for pod in pods)},
    )


def _in_use(evidence: Evidence, claim: PersistentVolumeClaim, users: list[Pod]) -> Finding:
    """The protection is never offered for removal: the volume could be erased under a running pod."""
    owners = sorted({top_owner(evidence, pod) for pod in users})
    names = some(pod.name for pod in users)
    return Finding(
        object=claim.ref,
        severity=Severity.WARNING,
        summary=f"{_will_not_go([claim])}, as {f'pod {names}' if users else 'a pod'} still uses it.",
        cause=f"{PROTECTION} keeps a claim while any pod on a node refers to it, even a finished one. "
        "When the last goes, so does the claim, and under the policy Delete its data.",
        fixes=[
            manual_fix(
                "save the data, then remove the pods",
                "To keep the data, first set the reclaim policy of volume "
                f"{claim.spec.volume_name or 'behind it'} to Retain.",
                f"Then delete or scale down {some(owners) or 'the pods that use it'}.",
            )
        ],
        symptoms=[(pod.ref, Symptom.STUCK_DELETING) for pod in users],
        explains=[(claim.ref, Symptom.STUCK_DELETING)],
        related=[*owners, *(pod.ref for pod in users)],
    )


def _namespace(evidence: Evidence, namespace: Namespace, holders: list[Json]) -> Finding:
    own = [*namespace.metadata.finalizers, *namespace.spec.finalizers]
    blocking = sorted(
        {*own, *(name for raw in holders for name in finalizers_of(raw))} - {NAMESPACE_FINALIZER}
    )
    left = some(f"{number:,} of {resource}" for resource, number in remaining(namespace).items())
    repair = manual_fix("clear what holds it", f"kubectl describe {namespace.ref.kubectl}")
    if blocking:
        where = some((ref_of(raw) for raw in holders), 3) or "the namespace itself"
        cause = f"Finalizer {some(blocking)} on {where} waits for a controller that is down or uninstalled."
        repair = _restore_controller(blocking)
    elif complaint(namespace, DISCOVERY_FAILURE):
        cause = "An aggregated API is unavailable, so the controller cannot tell what is left in it."
        repair = manual_fix("repair that API", "kubectl get apiservices")
    else:
        cause = f"Left in it: {left}." if left else "The namespace controller has not emptied it."
    raw = evidence.raw(namespace.ref)
    refs = [ref_of(each) for each in holders]
    return Finding(
        object=namespace.ref,
        severity=Severity.WARNING,
        summary=f"{_will_not_go([namespace])}"
        + (f", held by {count(len(holders), 'object')} with a finalizer." if holders else "."),
        cause=cause,
        evidence=complaints(namespace),
        fixes=with_removal(
            evidence, repair, [*holders, *([raw] if raw else [])], left or "whatever is not yet deleted"
        ),
        related=refs,
    )
