"""Finding pods: by label, by node, and by the workload that a person would edit."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial

from kubectl_fixit.kube.selectors import has_labels, selects
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records import group_of, kind_of
from kubectl_fixit.model.records.base import LabelSelector, Record
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import Job, ReplicaSet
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
    """Each owner's pods, in name order. It costs a request for each namespace, however many owners it has."""
    owners: dict[Ref, list[Pod]] = defaultdict(list)
    siblings: dict[tuple[str, str], list[Pod]] = defaultdict(list)
    for pod in pods:
        owner = pod.controller
        if owner and owner.kind == "ReplicaSet":
            siblings[pod.namespace, owner.name].append(pod)
        else:
            owners[top_owner(evidence, pod)].append(pod)
    evidence.each(partial(evidence.within, ReplicaSet), {namespace for namespace, _ in siblings})
    for group in siblings.values():
        owners[top_owner(evidence, group[0])] += group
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
    if parent := evidence.get(kind, owner.name, record.namespace):
        return top_owner(evidence, parent)
    # A dump may lack the ReplicaSet, which a Deployment names after itself and the template's hash.
    suffix = "-" + record.metadata.labels.get("pod-template-hash", "")
    if kind is ReplicaSet and owner.name.endswith(suffix):
        return Ref("Deployment", owner.name.removesuffix(suffix), record.namespace)
    return ref


def _by_label(evidence: Evidence) -> dict[tuple[str, str, str], list[Pod]]:
    index: dict[tuple[str, str, str], list[Pod]] = defaultdict(list)
    for pod in evidence.all(Pod):
        if not pod.finished:
            namespace = pod.metadata.namespace
            for key, value in pod.metadata.labels.items():
                index[namespace, key, value].append(pod)
    return index
