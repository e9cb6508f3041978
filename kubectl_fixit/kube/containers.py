"""What a container's status says about why it does not run."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from kubectl_fixit.kube.objects import maps_at
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.pods import Container, ContainerStatus, Pod, Terminated
from kubectl_fixit.model.ref import Json

_BACK_OFF_RESET = 600  # A kubelet forgets earlier crashes once a container has run for this many seconds.
_MARGIN = 5


class Instance(NamedTuple):
    """One container of one pod."""

    pod: Pod
    status: ContainerStatus

    @property
    def name(self) -> str:
        return self.status.name

    @property
    def spec(self) -> Container:
        containers = (*self.pod.spec.containers, *self.pod.spec.init_containers)
        return next((each for each in containers if each.name == self.name), Container(name=self.name))

    @property
    def waiting_for(self) -> str:
        return self.status.state.waiting.reason if self.status.state.waiting else ""

    @property
    def last_end(self) -> Terminated | None:
        return self.status.state.terminated or self.status.last_state.terminated

    @property
    def lifetime(self) -> float:
        """How long its last run took; zero if that is not known or it never started."""
        end = self.last_end
        if end is None or end.reason in ("StartError", "ContainerCannotRun"):
            return 0
        return _seconds(end.started_at, end.finished_at)

    @property
    def runs_once(self) -> bool:
        """Whether a clean exit is the end of its work, as for an init container or a Job's."""
        if self.spec.restart_policy == "Always":
            return False
        return self.pod.spec.restart_policy != "Always" or self.spec in self.pod.spec.init_containers


def instances(pod: Pod) -> Iterator[Instance]:
    for status in (*pod.status.init_container_statuses, *pod.status.container_statuses):
        yield Instance(pod, status)


def is_looping(evidence: Evidence, instance: Instance) -> bool:
    """Between two back-offs, a container in a crash loop shows as running or terminated."""
    status, end = instance.status, instance.last_end
    if status.state.waiting:
        return instance.waiting_for == "CrashLoopBackOff" or (
            instance.waiting_for == "RunContainerError" and status.restart_count > 0
        )
    if end is None or status.restart_count == 0 or instance.lifetime > _BACK_OFF_RESET:
        return False
    if end.exit_code == 0 and instance.runs_once:
        return False
    if status.state.running is None:
        return True
    # It may have recovered, so ask for more: the kubelet made it wait, and it has not outlived its last run.
    started = status.state.running.started_at
    return (
        status.restart_count > 1
        and (evidence.source.live or not status.ready)
        and (_seconds(end.finished_at, started) >= _MARGIN or not status.ready)
        and started is not None
        and _seconds(started, evidence.now) <= instance.lifetime + _MARGIN
    )


def state_of(pod: Pod) -> str:
    """Why a pod is not ready, in words that follow its name."""
    if not pod.spec.node_name:
        return "is not scheduled"
    for instance in instances(pod):
        end = instance.status.state.terminated
        if instance.waiting_for not in ("", "PodInitializing"):
            return f"is waiting: {instance.waiting_for}"
        if end and not (end.exit_code == 0 and instance.runs_once):
            return f"has stopped: {end.reason or 'exit code'} ({end.exit_code})"
        if instance.status.state.running and not instance.status.ready:
            return f"runs, but container {instance.name} is not ready"
    return "is not ready"


def steady_seconds(instance: Instance) -> int:
    """How long a replacement must run to show that it does not end the same way."""
    return min(max(10, int(instance.lifetime) + _MARGIN), 60)


def last_lines(evidence: Evidence, instance: Instance) -> list[str] | None:
    """The end of the log of the run that failed, or else of the one that is running."""
    previous = instance.status.state.terminated is None and is_looping(evidence, instance)
    log = evidence.pod_log(instance.pod.ref, instance.name, previous)
    if log is None or log.startswith("unable to retrieve container logs"):
        return None
    return [line.rstrip() for line in log.splitlines() if line.strip()]


def containers_in(spec: Json) -> Iterator[tuple[str, Json]]:
    """The containers of a whole pod spec, each with its pointer from there."""
    yield from maps_at(spec, "/initContainers")
    yield from maps_at(spec, "/containers")


def container_in(spec: Json, name: str) -> tuple[str, Json]:
    """Both are empty if the spec has no such container, as when a webhook adds it to the pods."""
    return next((each for each in containers_in(spec) if each[1].get("name") == name), ("", {}))


def _seconds(start: datetime | None, end: datetime | None) -> float:
    return (end - start).total_seconds() if start and end else 0
