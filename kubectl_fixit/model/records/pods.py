"""Pods, and the pod spec that workloads share with them."""

from datetime import datetime

from msgspec import field

from kubectl_fixit.model.records.base import (
    Conditioned,
    Labels,
    LabelSelector,
    Metadata,
    Part,
    Quantity,
    Record,
    Requirement,
    Resource,
)
from kubectl_fixit.model.ref import Json


class ContainerPort(Part):
    container_port: int = 0
    name: str = ""
    protocol: str = "TCP"
    host_port: int = 0
    host_ip: str = field(default="", name="hostIP")


class Resources(Part):
    requests: dict[str, Quantity] = {}
    limits: dict[str, Quantity] = {}


class Container(Part):
    """Environment, probes and mounts are left out: read them from a suspect's whole object."""

    name: str = ""
    image: str = ""
    ports: tuple[ContainerPort, ...] = ()
    resources: Resources = field(default_factory=Resources)
    restart_policy: str = ""


class Toleration(Part):
    key: str = ""
    operator: str = "Equal"
    value: str = ""
    effect: str = ""


class NodeSelectorTerm(Part):
    match_expressions: tuple[Requirement, ...] = ()
    match_fields: tuple[Requirement, ...] = ()


class NodeSelector(Part):
    node_selector_terms: tuple[NodeSelectorTerm, ...] = ()


class NodeAffinity(Part):
    required: NodeSelector | None = field(default=None, name="requiredDuringSchedulingIgnoredDuringExecution")


class PodAffinityTerm(Part):
    topology_key: str = ""
    label_selector: LabelSelector | None = None
    namespaces: tuple[str, ...] = ()
    namespace_selector: LabelSelector | None = None


class PodAffinity(Part):
    required: tuple[PodAffinityTerm, ...] = field(
        default=(), name="requiredDuringSchedulingIgnoredDuringExecution"
    )


class Affinity(Part):
    node_affinity: NodeAffinity | None = None
    pod_affinity: PodAffinity | None = None
    pod_anti_affinity: PodAffinity | None = None


class SpreadConstraint(Part):
    topology_key: str = ""
    when_unsatisfiable: str = ""


class ClaimSource(Part):
    claim_name: str = ""


class Present(Part):
    """A volume source of which only the presence matters."""


class Volume(Part):
    persistent_volume_claim: ClaimSource | None = None
    empty_dir: Present | None = None
    host_path: Present | None = None
    ephemeral: Present | None = None


class LocalReference(Part):
    name: str = ""


class PodSpec(Part):
    node_name: str = ""
    containers: tuple[Container, ...] = ()
    init_containers: tuple[Container, ...] = ()
    volumes: tuple[Volume, ...] = ()
    host_network: bool = False
    dns_policy: str = "ClusterFirst"
    node_selector: Labels = {}
    affinity: Affinity | None = None
    tolerations: tuple[Toleration, ...] = ()
    topology_spread_constraints: tuple[SpreadConstraint, ...] = ()
    priority: int = 0
    priority_class_name: str = ""
    resources: Resources | None = None
    overhead: dict[str, Quantity] | None = None
    image_pull_secrets: tuple[LocalReference, ...] = ()
    scheduling_gates: tuple[Json, ...] = ()
    restart_policy: str = "Always"


class PodTemplate(Part):
    metadata: Metadata = field(default_factory=Metadata)
    spec: PodSpec = field(default_factory=PodSpec)


class Waiting(Part):
    reason: str = ""
    message: str = ""


class Running(Part):
    started_at: datetime | None = None


class Terminated(Part):
    exit_code: int = 0
    reason: str = ""
    message: str = ""
    started_at: datetime | None = None
    finished_at: datetime | None = None


class ContainerState(Part):
    waiting: Waiting | None = None
    running: Running | None = None
    terminated: Terminated | None = None


class ContainerStatus(Part):
    name: str = ""
    ready: bool = False
    restart_count: int = 0
    state: ContainerState = field(default_factory=ContainerState)
    last_state: ContainerState = field(default_factory=ContainerState)


class PodStatus(Conditioned):
    phase: str = ""
    reason: str = ""
    message: str = ""
    pod_ip: str = field(default="", name="podIP")
    nominated_node_name: str = ""
    container_statuses: tuple[ContainerStatus, ...] = ()
    init_container_statuses: tuple[ContainerStatus, ...] = ()


class Pod(Record):
    API = Resource("pods", ("v1",), aliases=("po",))

    spec: PodSpec = field(default_factory=PodSpec)
    status: PodStatus = field(default_factory=PodStatus)

    @property
    def finished(self) -> bool:
        return self.status.phase in ("Succeeded", "Failed")

    @property
    def ready(self) -> bool:
        return self.status.is_true("Ready")
