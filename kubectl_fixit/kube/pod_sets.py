"""What a Service could select in a namespace: each workload's pods, running or only described."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.pods import top_owner
from kubectl_fixit.kube.selectors import has_labels
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.base import Labels
from kubectl_fixit.model.records.pods import ContainerPort, Pod, PodSpec
from kubectl_fixit.model.records.workloads import CronJob, DaemonSet, Deployment, Job, ReplicaSet, StatefulSet
from kubectl_fixit.model.ref import Ref

POD_SET_KINDS = (Pod, Deployment, StatefulSet, DaemonSet, ReplicaSet, Job, CronJob)

_LASTING_KINDS = (Deployment, StatefulSet, DaemonSet)
_CRON_JOB_LABELS = "/spec/jobTemplate/spec/template/metadata/labels"


class PodSet(NamedTuple):
    owner: Ref
    labels: Labels  # The template's; without one, those that all the pods share.
    spec: PodSpec
    pods: Sequence[Pod]
    running: bool  # It has pods, or is meant to and they are not in the dump.
    service_name: str = ""  # A StatefulSet's.


def declared_ports(spec: PodSpec) -> list[ContainerPort]:
    sidecars = (each for each in spec.init_containers if each.restart_policy == "Always")
    return [port for container in (*spec.containers, *sidecars) for port in container.ports]


def pod_sets(evidence: Evidence, namespace: str) -> list[PodSet]:
    return evidence.derived_in(namespace, _find_pod_sets)


def has_template_with(evidence: Evidence, namespace: str, labels: Labels) -> bool:
    """Whether a lasting workload makes such pods, though it may be scaled to zero."""
    index = evidence.derived(_templates_by_label)
    fewest = min((index.get((namespace, *label), []) for label in labels.items()), key=len, default=[])
    return any(has_labels(template, labels) for template in fewest)


def runs_now_and_then(evidence: Evidence, namespace: str, labels: Labels) -> bool:
    """Whether a Job or CronJob makes such pods. It costs a request for each CronJob."""
    templates = evidence.derived_in(namespace, _occasional_labels)
    return any(isinstance(each, dict) and has_labels(each, labels) for each in templates)


def _occasional_labels(evidence: Evidence, namespace: str) -> list[Labels]:
    templates = [job.spec.template.metadata.labels for job in evidence.within(Job, namespace)]
    templates += [pod.metadata.labels for pod in evidence.within(Pod, namespace) if pod.finished]
    for cron_job in evidence.within(CronJob, namespace):
        templates.append(value_at(evidence.raw(cron_job.ref) or {}, _CRON_JOB_LABELS) or {})
    return templates


def workloads_known(evidence: Evidence, namespace: str) -> bool:
    """False if a server refused to list some of them."""
    return not evidence.source.live or all(
        evidence.all(kind).covers(namespace) for kind in (Pod, *_LASTING_KINDS)
    )


def _find_pod_sets(evidence: Evidence, namespace: str) -> list[PodSet]:
    for each in (Pod, *_LASTING_KINDS):
        evidence.all(each)  # One list serves every namespace.
    owned: dict[Ref, list[Pod]] = defaultdict(list)
    for pod in evidence.within(Pod, namespace):
        if not pod.finished and not pod.deleting:
            owned[_owner(evidence, pod)].append(pod)
    found = []
    for kind in _LASTING_KINDS:
        for workload in evidence.within(kind, namespace):
            spec, pods = workload.spec, owned.pop(workload.ref, [])
            running = bool(pods) or (not evidence.source.live and spec.replicas > 0)
            labels = spec.template.metadata.labels
            found.append(PodSet(workload.ref, labels, spec.template.spec, pods, running, spec.service_name))
    for owner, pods in owned.items():
        shared = set.intersection(*(set(pod.metadata.labels.items()) for pod in pods))
        found.append(PodSet(owner, dict(sorted(shared)), pods[0].spec, pods, True))
    return sorted(found, key=lambda each: each.owner)


def _owner(evidence: Evidence, pod: Pod) -> Ref:
    """A Deployment is told from its pod's name, which saves a request for each ReplicaSet."""
    name, _, template_hash = (pod.controller.name if pod.controller else "").rpartition("-")
    if template_hash == pod.metadata.labels.get("pod-template-hash") and (
        deployment := evidence.get(Deployment, name, pod.namespace)
    ):
        return deployment.ref
    return top_owner(evidence, pod)


def _templates_by_label(evidence: Evidence) -> dict[tuple[str, str, str], list[Labels]]:
    index: dict[tuple[str, str, str], list[Labels]] = defaultdict(list)
    for kind in _LASTING_KINDS:
        for workload in evidence.all(kind):
            labels = workload.spec.template.metadata.labels
            for key, value in labels.items():
                index[workload.namespace, key, value].append(labels)
    return index
