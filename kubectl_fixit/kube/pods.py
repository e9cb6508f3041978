"""Finding pods: by label, by node, and by the workload that a person would edit."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from kubectl_fixit.kube.selectors import has_labels, selects
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records import group_of, kind_of
from kubectl_fixit.model.records.base import LabelSelector, Record
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import Deployment, Job, ReplicaSet
from kubectl_fixit.model.ref import Ref


def labelled(evidence: Evidence, namespace: str, labels: Mapping[str, str]) -> list[Pod]:
    """The unfinished pods that have all these labels; none for no labels, as with a Service."""
    index = evidence.derived(_by_label)
    fewest = min((index.get((namespace, *label), []) for label in labels.items()), key=len, default=[])
    return [pod for pod in fewest if has_labels(pod.metadata.labels, labels)]


def selected(evidence: Evidence, namespace: str, selector: LabelSelector | None) -> list[Pod]:
    if selector is not None and selector.match_labels:
        candidates = labelled(evidence, namespace, selector.match_labels)
    else:
        candidates = [pod for pod in evidence.within(Pod, namespace) if not pod.finished]
    return [pod for pod in candidates if selects(selector, pod.metadata.labels)]


def by_node(evidence: Evidence) -> dict[str, list[Pod]]:
    """The pods that take up room on each node. Use as `evidence.derived(by_node)`."""
    nodes: dict[str, list[Pod]] = defaultdict(list)
    for pod in evidence.all(Pod):
        if pod.spec.node_name and not pod.finished:
            nodes[pod.spec.node_name].append(pod)
    return dict(nodes)


def unready_by_owner(evidence: Evidence) -> dict[Ref, list[Pod]]:
    """Pods that should be ready and are not, by `top_owner`. Use as `evidence.derived(unready_by_owner)`."""
    pods = evidence.all(Pod)
    return by_top_owner(
        evidence,
        [pod for pod in pods if not pod.ready and pod.status.phase and not (pod.finished or pod.deleting)],
    )


def by_top_owner(evidence: Evidence, pods: Iterable[Pod]) -> dict[Ref, list[Pod]]:
    """Each owner's pods, in name order."""
    owners: dict[Ref, list[Pod]] = defaultdict(list)
    siblings: dict[tuple[str, str], list[Pod]] = defaultdict(list)
    for pod in pods:
        owner = pod.controller
        if owner and owner.kind == "ReplicaSet":
            siblings[pod.namespace, owner.name].append(pod)
        else:
            owners[top_owner(evidence, pod)].append(pod)
    groups = list(siblings.values())
    for top, group in zip(
        evidence.each(lambda each: top_owner(evidence, each[0]), groups), groups, strict=True
    ):
        owners[top] += group
    return {owner: sorted(group, key=lambda pod: pod.name) for owner, group in owners.items()}


def top_owner(evidence: Evidence, record: Record) -> Ref:
    """The Deployment of a ReplicaSet's pod, the CronJob of a Job's, and so on; else the object itself."""
    owner = record.controller
    if owner is None or owner.kind == "Node":
        return record.ref
    kind = kind_of(owner.kind, owner.api_version)
    ref = Ref(owner.kind, owner.name, record.namespace, "" if kind else group_of(owner.api_version))
    if kind not in (ReplicaSet, Job) or not isinstance(record, Pod):
        return ref
    # A Deployment names a ReplicaSet after itself and the template's hash, which saves reading that.
    name = owner.name.removesuffix("-" + record.metadata.labels.get("pod-template-hash", ""))
    named_after = (
        Ref("Deployment", name, record.namespace) if kind is ReplicaSet and name != owner.name else None
    )
    deployment = evidence.get(Deployment, name, record.namespace) if named_after else None
    if deployment and selects(deployment.spec.selector, record.metadata.labels):
        return deployment.ref
    parent = evidence.get(kind, owner.name, record.namespace)
    return top_owner(evidence, parent) if parent else named_after or ref


def _by_label(evidence: Evidence) -> dict[tuple[str, str, str], list[Pod]]:
    index: dict[tuple[str, str, str], list[Pod]] = defaultdict(list)
    for pod in evidence.all(Pod):
        if not pod.finished:
            namespace = pod.metadata.namespace
            for key, value in pod.metadata.labels.items():
                index[namespace, key, value].append(pod)
    return index
