"""Services, their endpoints, and what routes to them."""

from msgspec import field

from kubectl_fixit.model.records.base import (
    Conditioned,
    Labels,
    LabelSelector,
    ObjectReference,
    Part,
    Record,
    Resource,
)
from kubectl_fixit.model.ref import Json


class ServicePort(Part):
    name: str = ""
    port: int = 0
    protocol: str = "TCP"
    target_port: int | str = 0


class ServiceSpec(Part):
    type: str = "ClusterIP"
    selector: Labels = {}
    ports: tuple[ServicePort, ...] = ()
    cluster_ip: str = field(default="", name="clusterIP")
    cluster_ips: tuple[str, ...] = field(default=(), name="clusterIPs")
    publish_not_ready_addresses: bool = False


class Service(Record):
    API = Resource("services", ("v1",), aliases=("svc",))

    spec: ServiceSpec = field(default_factory=ServiceSpec)

    @property
    def headless(self) -> bool:
        return self.spec.cluster_ip == "None"

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(ip for ip in self.spec.cluster_ips or (self.spec.cluster_ip,) if ip not in ("", "None"))


class EndpointAddress(Part):
    ip: str = ""
    hostname: str = ""
    node_name: str = ""
    target_ref: ObjectReference | None = None


class EndpointPort(Part):
    name: str = ""
    port: int | None = None


class EndpointSubset(Part):
    addresses: tuple[EndpointAddress, ...] = ()
    not_ready_addresses: tuple[EndpointAddress, ...] = ()
    ports: tuple[EndpointPort, ...] = ()


class Endpoints(Record):
    API = Resource("endpoints", ("v1",), aliases=("ep",))

    subsets: tuple[EndpointSubset, ...] = ()

    @property
    def ready_ips(self) -> set[str]:
        return {address.ip for subset in self.subsets for address in subset.addresses}

    @property
    def all_addresses(self) -> list[EndpointAddress]:
        return [address for each in self.subsets for address in (*each.addresses, *each.not_ready_addresses)]


class SliceConditions(Part):
    ready: bool | None = None  # Unset means ready.


class SliceEndpoint(Part):
    addresses: tuple[str, ...] = ()
    conditions: SliceConditions = field(default_factory=SliceConditions)


class EndpointSlice(Record):
    API = Resource("endpointslices", ("discovery.k8s.io/v1", "discovery.k8s.io/v1beta1"))

    endpoints: tuple[SliceEndpoint, ...] | None = None
    ports: tuple[EndpointPort, ...] | None = None


class ServiceCIDRSpec(Part):
    cidrs: tuple[str, ...] = ()


class ServiceCIDR(Record):
    API = Resource("servicecidrs", ("networking.k8s.io/v1", "networking.k8s.io/v1beta1"), False)

    spec: ServiceCIDRSpec = field(default_factory=ServiceCIDRSpec)
    status: Conditioned = field(default_factory=Conditioned)


class Ingress(Record):
    """The spec stays whole, as its shape depends on the API version: see `kube.ingress`."""

    API = Resource(
        "ingresses",
        ("networking.k8s.io/v1", "networking.k8s.io/v1beta1", "extensions/v1beta1"),
        aliases=("ing",),
    )

    spec: Json = {}
    status: Json = {}

    @property
    def has_address(self) -> bool:
        balancer = self.status.get("loadBalancer")
        return isinstance(balancer, dict) and bool(balancer.get("ingress"))


class IngressClass(Record):
    API = Resource("ingressclasses", ("networking.k8s.io/v1", "networking.k8s.io/v1beta1"), False)

    spec: Json = {}


class MonitorNamespaces(Part):
    any: bool = False
    match_names: tuple[str, ...] = ()


class ServiceMonitorSpec(Part):
    selector: LabelSelector | None = None
    namespace_selector: MonitorNamespaces = field(default_factory=MonitorNamespaces)


class ServiceMonitor(Record):
    API = Resource("servicemonitors", ("monitoring.coreos.com/v1",))

    spec: ServiceMonitorSpec = field(default_factory=ServiceMonitorSpec)
