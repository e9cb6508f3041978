"""A workload's failing pods, taken together so that they make one finding."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kubectl_fixit.kube.containers import Instance, instances
from kubectl_fixit.kube.impact import IMPACT_KINDS, impact_of
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.pods import by_top_owner
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.kube.revisions import not_superseded
from kubectl_fixit.kube.workloads import pod_spec_pointer, workload_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Severity, Symptom
from kubectl_fixit.model.records.cluster import Event
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import ControllerRevision, CronJob, Workload
from kubectl_fixit.model.ref import Json, Ref

FAILING_KINDS = (*IMPACT_KINDS, ControllerRevision, CronJob, Event)  # For a rule that uses `Failing`.


@dataclass(frozen=True)
class Failing:
    evidence: Evidence
    owner: Ref
    pods: Sequence[Pod] = ()  # In name order.

    @property
    def workload(self) -> Workload | None:
        return workload_of(self.evidence, self.owner) or None

    @property
    def how_many(self) -> str:
        return count(len(self.pods), "pod")

    def pod_spec(self) -> Json:
        """The whole spec of the first pod, else of the template. It costs a request."""
        raw = self.evidence.raw(self.pods[0].ref) if self.pods else None
        return (raw or {}).get("spec") or self.template_spec()

    def template_spec(self) -> Json:
        """The whole pod spec that a person would edit; empty if it cannot be read. It costs a request."""
        raw = None if self.owner.group else self.evidence.raw(self.owner)
        return value_at(raw or {}, pod_spec_pointer(self.owner.kind)) or {}

    def finding(
        self,
        *explained: Symptom,
        facts: Sequence[str] = (),
        symptom: Symptom | None = None,
        severity: Severity = Severity.CRITICAL,
        **fields: Any,
    ) -> Finding:
        """With `symptom`, it gives way to a finding that explains that. `fields` are a Finding's."""
        effects = [each for each in (Symptom.NOT_READY, *explained) if each is not symptom]
        impact = impact_of(self.evidence, self.owner, *effects, pods=self.pods)
        lines = [fact for fact in facts if fact]
        if self.pods and self.owner.kind != "Pod":
            per_node = self.owner.kind == "DaemonSet"
            names = (
                f"{pod.name} on {pod.spec.node_name}" if per_node and pod.spec.node_name else pod.name
                for pod in self.pods
            )
            lines.append(f"Pods: {some(names, 3)}")
        if impact.emptied:
            lines.append(f"No ready pod is left behind {some(impact.emptied, 3)}")
        return Finding(
            object=self.owner,
            severity=severity,
            evidence=lines,
            symptoms=[(self.owner, symptom)] if symptom else (),
            explains=impact.explains,
            related=impact.related,
            **fields,
        )


def failing_pods(evidence: Evidence, test: Callable[[Pod], bool]) -> Iterator[Failing]:
    """The troubled pods that pass the test, by owner, without those that a rollout is replacing."""
    owners = by_top_owner(evidence, filter(test, evidence.derived(_troubled)))

    def still_wanted(owner: Ref) -> Failing:
        pods = owners[owner]
        if workload := workload_of(evidence, owner):
            pods = [] if workload.deleting else not_superseded(evidence, workload, pods)
        return Failing(evidence, owner, pods)

    return (failing for failing in evidence.each(still_wanted, sorted(owners)) if failing.pods)


def failing_containers(
    evidence: Evidence, test: Callable[[Instance], bool]
) -> Iterator[tuple[Failing, Instance]]:
    """Like `failing_pods`, with the first container that passes the test."""
    for failing in failing_pods(evidence, lambda pod: any(map(test, instances(pod)))):
        yield failing, next(filter(test, instances(failing.pods[0])))


def _troubled(evidence: Evidence) -> list[Pod]:
    """Pods that are old enough to judge, and are not ready or have restarted more than once."""
    return [
        pod
        for pod in evidence.all(Pod)
        if (not pod.ready or _has_restarted(pod))
        and pod.status.phase
        and not pod.finished
        and not pod.deleting
        and evidence.has_lasted(pod.metadata.creation_timestamp)
    ]


def _has_restarted(pod: Pod) -> bool:
    statuses = pod.status.container_statuses + pod.status.init_container_statuses
    return any(status.restart_count > 1 for status in statuses)
