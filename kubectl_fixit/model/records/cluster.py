"""Nodes, namespaces, events and configuration."""

from datetime import datetime

from msgspec import field

from kubectl_fixit.model.records.base import Conditioned, ObjectReference, Part, Quantity, Record, Resource


class Taint(Part):
    key: str = ""
    value: str = ""
    effect: str = ""

    def __str__(self) -> str:
        return f"{self.key}={self.value}:{self.effect}" if self.value else f"{self.key}:{self.effect}"


class NodeSpec(Part):
    unschedulable: bool = False
    taints: tuple[Taint, ...] = ()
    pod_cidr: str = field(default="", name="podCIDR")
    pod_cidrs: tuple[str, ...] = field(default=(), name="podCIDRs")


class NodeAddress(Part):
    type: str = ""
    address: str = ""


class NodeInfo(Part):
    kubelet_version: str = ""
    container_runtime_version: str = ""
    machine_id: str = field(default="", name="machineID")
    boot_id: str = field(default="", name="bootID")
    os_image: str = ""


class NodeStatus(Conditioned):
    allocatable: dict[str, Quantity] = {}
    addresses: tuple[NodeAddress, ...] = ()
    node_info: NodeInfo = field(default_factory=NodeInfo)


class Node(Record):
    API = Resource("nodes", ("v1",), False, aliases=("no",))

    spec: NodeSpec = field(default_factory=NodeSpec)
    status: NodeStatus = field(default_factory=NodeStatus)

    @property
    def ready(self) -> bool:
        return self.status.is_true("Ready")

    @property
    def internal_ips(self) -> list[str]:
        return [each.address for each in self.status.addresses if each.type == "InternalIP"]


class NamespaceSpec(Part):
    finalizers: tuple[str, ...] = ()


class Namespace(Record):
    API = Resource("namespaces", ("v1",), False, aliases=("ns",))

    spec: NamespaceSpec = field(default_factory=NamespaceSpec)
    status: Conditioned = field(default_factory=Conditioned)


class EventSeries(Part):
    last_observed_time: datetime | None = None


class Event(Record):
    """A server is asked for warnings only; a dump may hold normal events too."""

    API = Resource("events", ("v1",), aliases=("ev",), field_selector="type=Warning")

    involved_object: ObjectReference = field(default_factory=ObjectReference)
    type: str = ""
    reason: str = ""
    message: str = ""
    count: int = 1
    first_timestamp: datetime | None = None
    last_timestamp: datetime | None = None
    event_time: datetime | None = None
    series: EventSeries | None = None

    @property
    def last_seen(self) -> datetime | None:
        in_series = self.series.last_observed_time if self.series else None
        return in_series or self.last_timestamp or self.event_time or self.metadata.creation_timestamp


class ConfigMap(Record):
    API = Resource("configmaps", ("v1",), aliases=("cm",), metadata_only=True)


class ServiceAccount(Record):
    API = Resource("serviceaccounts", ("v1",), aliases=("sa",))

    image_pull_secrets: tuple[ObjectReference, ...] = ()


class Secret(Record):
    """Never listed. `Evidence.get` fetches one, and only its key names and registries are kept."""

    API = Resource("secrets", ("v1",))

    type: str = "Opaque"
    keys: tuple[str, ...] = ()
    registries: tuple[str, ...] = ()


class CSRSpec(Part):
    request: str = ""
    signer_name: str = ""
    username: str = ""
    groups: tuple[str, ...] = ()
    usages: tuple[str, ...] = ()


class CSRStatus(Conditioned):
    certificate: str = ""


class CertificateSigningRequest(Record):
    API = Resource(
        "certificatesigningrequests",
        ("certificates.k8s.io/v1", "certificates.k8s.io/v1beta1"),
        False,
        aliases=("csr",),
    )

    spec: CSRSpec = field(default_factory=CSRSpec)
    status: CSRStatus = field(default_factory=CSRStatus)
