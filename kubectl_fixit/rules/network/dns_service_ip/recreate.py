"""Moving the DNS Service to another address without ever being left with none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import structs

from kubectl_fixit.conditions.dns import range_unused
from kubectl_fixit.conditions.endpoints import endpoints_filled
from kubectl_fixit.conditions.objects import admitted, field_is, status_is
from kubectl_fixit.kube.networks import is_within, overlaps, ranges_in, same_family
from kubectl_fixit.kube.objects import LAST_APPLIED, as_manifest, value_at
from kubectl_fixit.kube.pods import labelled, top_owner
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.kube.writes import create, delete, delete_created
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Risk
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.network import Endpoints, Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import RUN_ANNOTATION, RUN_ID, Create, Delete, Step, Wait
from kubectl_fixit.rules.network.dns_service_ip.ranges import API_SERVICE, Ranges
from kubectl_fixit.rules.network.dns_service_ip.resolvers import Resolver, caches_name, dns_clients, holder_of

_CREATED_BY = "kubectl-fixit/created-by"  # Marks what a run means to stay.
_SETTLE_SECONDS = 1.0  # The old Service's endpoints share the name, and linger for a moment.


@dataclass(frozen=True)
class Move:
    evidence: Evidence
    ranges: Ranges
    service: Service
    raw: Json
    new: str
    resolvers: Sequence[Resolver]

    def fix(self) -> Fix:
        summary = f"recreate {self.service.name} at {self.new}"
        risk = Risk.DISRUPTIVE if self.can_return else Risk.IRREVERSIBLE
        if refusal := next(self._objections(), ""):
            return Fix(strategy="recreate", risk=risk, summary=summary, refusal=refusal)
        return Fix(
            strategy="recreate",
            risk=risk,
            summary=summary + (f", and keep serving {self.old}" if self.keeps_old else ""),
            consequences=tuple(self._consequences()),
            guards=(admitted.of(self.service.ref, body=self._without_address()),),
            steps=tuple(self._steps()),
            undo=tuple(self._undo()),
            not_undone="" if self.can_return else f"{self.old} cannot be counted on to be allocated again.",
            manual=tuple(self._afterwards()),
        )

    @cached_property
    def old(self) -> str:
        return next((ip for ip in self.service.addresses if same_family(ip, self.new)), "")

    @cached_property
    def can_return(self) -> bool:
        return is_within(self.old, self.ranges.enforced)

    @cached_property
    def still_on_old(self) -> list[Resolver]:
        return [each for each in self.resolvers if self.old in each.addresses]

    @cached_property
    def clients(self) -> list[Pod]:
        return dns_clients(self.evidence)

    @cached_property
    def keeps_old(self) -> bool:
        return self.can_return and bool(
            self.still_on_old or self.clients or caches_name(self.evidence, self.old)
        )

    @cached_property
    def missing_range(self) -> str:
        """The range to add where ServiceCIDRs decide and none holds the new address."""
        if not self.ranges.objects or is_within(self.new, self.ranges.objects):
            return ""
        return next(
            (each for each in (*self.ranges.flag, *self.ranges.kubeadm) if is_within(self.new, [each])), ""
        )

    def _objections(self) -> Iterator[str]:
        service, enforced = self.service, self.ranges.enforced
        if not self.old:
            yield f"{self.new} is of another IP family than the Service."
        if service.metadata.finalizers or service.spec.type == "LoadBalancer" or not service.spec.selector:
            yield "It has a finalizer, a load balancer or no selector, so it cannot be recreated in one go."
        if holder := holder_of(self.evidence, self.new):
            yield f"{holder.ref} has {self.new}. Recreate that one without its clusterIP first."
        if enforced and not is_within(self.new, enforced) and not self.missing_range:
            yield (
                f"The server hands out only {', '.join(enforced)}. "
                "Correct its --service-cluster-ip-range first."
            )
        if self.missing_range and (clash := next(self._clashes(self.missing_range), "")):
            yield f"It needs a ServiceCIDR for {self.missing_range}, which would overlap {clash}."
        if self.still_on_old and not self.can_return:
            yield (
                f"{self.still_on_old[0]}, where DNS works, and that address could not be kept. "
                f"Give the kubelets both {self.new} and {self.old} as clusterDNS, "
                f"then remove {self.old} from it."
            )

    def _clashes(self, cidr: str) -> Iterator[str]:
        """The server accepts any of these, and the cluster's routing then breaks."""
        pod_subnets = ranges_in(str(value_at(self.ranges.kubeadm_config, "/networking/podSubnet") or ""))
        yield from (f"the pod range {each}" for each in pod_subnets if overlaps(each, cidr))
        if self.evidence.source.live and not self.evidence.all(Node).complete:
            yield "nodes that could not be read, for all that is known"
        for node in self.evidence.all(Node):
            own = (
                *(each.address for each in node.status.addresses),
                node.spec.pod_cidr,
                *node.spec.pod_cidrs,
            )
            yield from (f"{each} of node {node.name}" for each in own if overlaps(each, cidr))
        api = self.evidence.get(Endpoints, API_SERVICE.name, API_SERVICE.namespace)
        yield from (
            f"the API server at {ip}" for ip in sorted(api.ready_ips if api else ()) if is_within(ip, [cidr])
        )
        pods = (
            pod for pod in self.evidence.all(Pod) if not pod.finished and is_within(pod.status.pod_ip, [cidr])
        )
        yield from (f"{pod.status.pod_ip} of {pod.ref}" for pod in pods)

    def _steps(self) -> Iterator[Step]:
        name = self.service.name
        if self.missing_range:
            yield self._add_range
            yield Wait(
                name="the range is ready", condition=status_is.of(self._add_range.target, type_="Ready")
            )
        yield self._stand_in
        yield self._filled("the stand-in's endpoints fill", self._stand_in.target)
        real_name = admitted.of(self.service.ref, body=self._without_address())
        yield Wait(name=f"the server would admit {name} again", condition=real_name, once=True)
        yield self._drop
        yield from self._hand_over(self._stand_in, f"create {name} at {self.new}", self._moved())
        if self.keeps_old:
            yield structs.replace(self._at_old_address(f"keep serving {self.old}", _CREATED_BY), urgent=True)
        address = field_is.of(
            self.service.ref, path="/spec/clusterIP", value=self._moved()["spec"]["clusterIP"]
        )
        yield Wait(name=f"it has {self.new}", condition=address, once=True)
        yield self._filled("its endpoints fill", self.service.ref, hold_seconds=_SETTLE_SECONDS)

    def _undo(self) -> Iterator[Step]:
        """The same hand-over the other way. Reversing the steps would delete the last DNS Service."""
        name = self.service.name
        if self.can_return:
            mark = _CREATED_BY if self.keeps_old else RUN_ANNOTATION
            holder = self._at_old_address(f"serve {self.old}", mark)
            back: list[Step] = [
                holder,
                self._filled(f"the endpoints at {self.old} fill", holder.target, most=1),
                Delete(name=f"delete {name} at {self.new}", target=self.service.ref),
                *self._hand_over(holder, f"create {name} at {self.old}", self.raw),
                self._filled("its endpoints fill", self.service.ref, most=1, hold_seconds=_SETTLE_SECONDS),
            ]
            yield from (structs.replace(step, only_after=self._drop.name) for step in back)
        yield delete_created("delete the stand-in", self._stand_in)
        if self.missing_range:
            unused = range_unused.of(self._add_range.target, cidr=self.missing_range)
            yield delete_created("delete the ServiceCIDR", self._add_range, only_if=unused)

    def _hand_over(self, holder: Create, name: str, service: Json) -> Iterator[Step]:
        yield delete_created(f"delete {holder.target.name}, to free its address", holder, urgent=True)
        yield create(name, service, urgent=True, fall_back_to=holder.name)

    @cached_property
    def _add_range(self) -> Create:
        name = "fixit-" + "".join(char if char.isalnum() else "-" for char in self.missing_range)
        body = {
            "apiVersion": "networking.k8s.io/v1",
            "kind": "ServiceCIDR",
            "metadata": {"name": name, "annotations": {_CREATED_BY: RUN_ID}},
            "spec": {"cidrs": [self.missing_range]},
        }
        return create(f"add the Service range {self.missing_range}", body)

    @cached_property
    def _stand_in(self) -> Create:
        several = (
            "a dry run with several ServiceCIDRs refuses good addresses"
            if len(self.ranges.objects) > 1
            else ""
        )
        body = self._plain_service("stand-in", self.new, RUN_ANNOTATION)
        return create(f"create a stand-in, to prove that {self.new} can be had", body, no_dry_run=several)

    @cached_property
    def _drop(self) -> Delete:
        return delete(f"delete {self.service.name} at {self.old}", self.raw, no_return=not self.can_return)

    def _at_old_address(self, name: str, mark: str) -> Create:
        return create(name, self._plain_service("previous", self.old, mark))

    def _plain_service(self, suffix: str, address: str, mark: str) -> Json:
        spec = self.raw["spec"]
        ports = [
            {key: value for key, value in port.items() if key != "nodePort"} for port in spec.get("ports", ())
        ]
        metadata = {
            "name": f"{self.service.name}-{suffix}",
            "namespace": self.service.namespace,
            "annotations": {mark: RUN_ID},
        }
        return {
            "apiVersion": "v1",
            "kind": "Service",
            "metadata": metadata,
            "spec": {"clusterIP": address, "selector": spec["selector"], "ports": ports},
        }

    def _moved(self) -> Json:
        moved = as_manifest(self.raw)
        spec, annotations = moved["spec"], moved["metadata"].get("annotations") or {}
        if spec["clusterIP"] == self.old:
            spec["clusterIP"] = self.new
        if "clusterIPs" in spec:
            spec["clusterIPs"] = [self.new if ip == self.old else ip for ip in spec["clusterIPs"]]
        if LAST_APPLIED in annotations:
            annotations[LAST_APPLIED] = annotations[LAST_APPLIED].replace(f'"{self.old}"', f'"{self.new}"')
        return moved

    def _without_address(self) -> Json:
        """For admission alone: what a dry run says of an address is wrong, one way or the other."""
        body = as_manifest(self.raw)
        for key in ("clusterIP", "clusterIPs"):
            body["spec"].pop(key, None)
        for port in body["spec"].get("ports", ()):
            port.pop("nodePort", None)
        return body

    def _filled(self, name: str, service: Ref, most: int | None = None, **flow: Any) -> Wait:
        """As many as are ready now. An undo sets `most`: it may come after CoreDNS was scaled down."""
        pods = labelled(self.evidence, self.service.namespace, self.service.spec.selector)
        ready = len({pod.status.pod_ip for pod in pods if pod.ready and not pod.deleting})
        return Wait(
            name=name, condition=endpoints_filled.of(service, at_least=min(ready, most or ready)), **flow
        )

    def _consequences(self) -> Iterator[str]:
        yield "DNS is not served for a fraction of a second."
        if self.missing_range:
            yield (
                "The new ServiceCIDR serves the whole cluster: "
                f"any new Service may get an address in {self.missing_range}."
            )
        if not self.keeps_old and self.clients:
            yield (
                f"Pods that were started with {self.old} lose DNS until they are recreated: "
                f"{self._client_names()}."
            )
        if not self.resolvers:
            yield f"No kubelet's clusterDNS could be read. Any that is not {self.new} must be changed."
        if caches_name(self.evidence, self.old):
            yield f"NodeLocal DNSCache has {self.old} in its manifest: change it there too."

    def _afterwards(self) -> Iterator[str]:
        if self.still_on_old:
            where = some(each.where for each in self.still_on_old)
            yield f"Set clusterDNS to {self.new} on every kubelet and restart it ({where})."
        if self.clients:
            yield f"Recreate the pods that were started with {self.old}: {self._client_names()}."
        if self.keeps_old:
            previous = self._at_old_address("", _CREATED_BY).target
            yield f"When no kubelet or pod uses {self.old}: kubectl delete {previous.kubectl}"

    def _client_names(self) -> str:
        owners = sorted({top_owner(self.evidence, pod) for pod in self.clients})
        return f"up to {count(len(self.clients), 'pod')}, of {some(owners)}"
