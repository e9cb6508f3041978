"""Comparing the DNS Service's address with the ones that kubelets, kubeadm and the server expect."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kubectl_fixit.fixes.node import cluster_dns_fix
from kubectl_fixit.kube.networks import is_within, nth, parse_ip, same_family
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Severity, manual_fix
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import ABSENT
from kubectl_fixit.rules.network.dns_service_ip import resolvers
from kubectl_fixit.rules.network.dns_service_ip.pasted import (
    IMMUTABLE,
    NO_REPLY,
    OUT_OF_RANGE,
    RESOLV_CONF,
    TAKEN,
    last_address,
    move_by_hand,
    rejected_update,
)
from kubectl_fixit.rules.network.dns_service_ip.ranges import SYSTEM, Ranges
from kubectl_fixit.rules.network.dns_service_ip.recreate import Move
from kubectl_fixit.rules.network.dns_service_ip.resolvers import KUBE_DNS, Resolver, holder_of, is_answered


@dataclass(frozen=True)
class Dns:
    evidence: Evidence
    ranges: Ranges
    service: Service | None

    def findings(self) -> Iterator[Finding]:
        whole = self._taken() or (self._misplaced(self.service) if self.service else self._missing())
        if whole:
            hosts = {Ref("Node", host.machine.name) for host in self.evidence.hosts}
            yield replace(
                whole,
                evidence=[*whole.evidence, *map(str, self.resolvers), *self.ranges.describe()],
                explains=rejected_update(whole.object),
                related={*whole.related, *hosts},
            )
        elif self.service:
            for each in self.astray:
                # Where all kubelets have the shared configuration's address, their findings name it.
                if each.node or {tuple(one.addresses) for one in self.kubelets} != {tuple(each.addresses)}:
                    yield self._kubelet_astray(self.service, each)
            yield from self._pasted_resolver(self.service)

    @cached_property
    def configured(self) -> Resolver | None:
        return resolvers.configured(self.evidence)

    @cached_property
    def kubelets(self) -> list[Resolver]:
        known = list(resolvers.on_hosts(self.evidence))
        told = [*known, *filter(None, [self.configured])]
        suspect = self.service and (
            self._wanted(self.service) or not all(is_answered(self.evidence, each) for each in told)
        )
        return [*known, *(resolvers.running(self.evidence) if suspect else ())]

    @cached_property
    def resolvers(self) -> list[Resolver]:
        return [*self.kubelets, *filter(None, [self.configured])]

    @cached_property
    def astray(self) -> list[Resolver]:
        return [each for each in self.resolvers if not is_answered(self.evidence, each)]

    @cached_property
    def by_kubeadm(self) -> str:
        """Kubespray runs kubeadm without its DNS step, and calls its own Service coredns."""
        manages_dns = not value_at(self.ranges.kubeadm_config, "/dns/disabled")
        is_its_own = self.service is None or self.service.ref == KUBE_DNS
        return nth(self.ranges.kubeadm[0], 10) if self.ranges.kubeadm and manages_dns and is_its_own else ""

    def _wanted(self, service: Service) -> str:
        """Where the Service should be instead, going by the cluster's own configuration."""
        address, ranges, told = service.spec.cluster_ip, self.ranges, self.configured
        if self.by_kubeadm:
            wanted = self.by_kubeadm
        elif told and not is_answered(self.evidence, told) and ranges.could_hold(told.addresses[0]):
            wanted = told.addresses[0]
        elif ranges.is_stray(address):
            pasted = last_address(self.evidence, IMMUTABLE)
            wanted = pasted if is_within(pasted, ranges.meant) else self._same_place_in_new_range(address)
        else:
            return ""
        return "" if wanted in service.addresses else wanted

    def _same_place_in_new_range(self, address: str) -> str:
        dns, api = parse_ip(address), parse_ip(self.ranges.api_address)
        was_tenth = dns and api and same_family(address, self.ranges.api_address) and int(dns) - int(api) == 9
        return nth(self.ranges.meant[0], 10) if was_tenth and self.ranges.meant else ""

    def _misplaced(self, service: Service) -> Finding | None:
        address, wanted = service.spec.cluster_ip, self._wanted(service)
        pasted = last_address(self.evidence, IMMUTABLE)
        if not wanted and not self.ranges.is_stray(address):
            unexplained = pasted and pasted not in service.addresses and not self.by_kubeadm
            return self._only_pasted(service, pasted) if unexplained else None
        # The configuration alone is what kubelets will be given; it counts as now unless they say otherwise.
        lost = [each for each in self.astray if each.node or not self.kubelets]
        if lost:
            summary = (
                f"Pods send DNS queries to {lost[0].addresses[0]}, where nothing answers: "
                f"{service.name} is at {address}."
            )
        elif self.by_kubeadm:
            summary = (
                f"DNS works at {address}, but the next kubeadm upgrade will fail: "
                f"it wants {service.name} at {wanted}."
            )
        else:
            summary = (
                f"DNS works, but {service.name} is at {address}, "
                "which is not where the cluster's configuration puts it."
            )
        return Finding(
            object=service.ref,
            severity=Severity.CRITICAL if lost else Severity.WARNING,
            summary=summary,
            cause=self._why_misplaced(address, wanted),
            fixes=self._fixes(service, wanted, lost),
        )

    def _why_misplaced(self, address: str, wanted: str) -> str:
        meant = self.ranges.meant
        if meant and not is_within(address, meant):
            reason = f"The Service range is now {meant[0]}, and the Service dates from an earlier one."
        elif self.by_kubeadm:
            reason = f"kubeadm always gives it the tenth address of {meant[0]}."
        else:
            reason = (
                f"Kubelets are configured with {wanted}." if wanted else "It is outside every Service range."
            )
        return f"{reason} A clusterIP cannot be edited."

    def _fixes(self, service: Service, wanted: str, lost: Sequence[Resolver]) -> list[Fix]:
        chosen = self.evidence.given.values.get("ip", "")
        wanted = str(parse_ip(chosen)) if parse_ip(chosen) else wanted
        raw = self.evidence.raw(service.ref)
        if not wanted:
            question = Question("ip", "Which address should the DNS Service have?")
            first = Fix(
                strategy="recreate",
                risk=Risk.IRREVERSIBLE,
                summary="recreate it inside the range",
                question=question,
            )
        elif raw:
            first = Move(self.evidence, self.ranges, service, raw, wanted, self.resolvers).fix()
        else:
            first = move_by_hand(wanted)
        reached = [fix for each in lost if (fix := self._kubelet_fix(service, each.node))]
        stay = manual_fix(
            f"keep {service.spec.cluster_ip}",
            "Make the kubelets' clusterDNS and the Service range agree with it.",
            "Have kubeadm leave DNS alone, with `dns: {disabled: true}` in kubeadm-config (1.31 or later).",
        )
        return [first, *reached[:1], *([stay] if self.by_kubeadm and not lost else [])]

    def _only_pasted(self, service: Service, pasted: str) -> Finding:
        return Finding(
            object=service.ref,
            severity=Severity.WARNING,
            summary=f"Something tried to move {service.name} from {service.spec.cluster_ip} to {pasted}.",
            cause=(
                "A clusterIP cannot be edited, "
                "and nothing in the cluster shows that the new address is right."
            ),
            fixes=[move_by_hand(pasted)],
            confirmed=False,
            next_command="kubectl fixit diagnose dns-service-ip --ssh NODE",
        )

    def _pasted_resolver(self, service: Service) -> Iterator[Finding]:
        address = last_address(self.evidence, RESOLV_CONF) or last_address(self.evidence, NO_REPLY)
        resolver = Resolver([address], "A kubelet, going by the pasted text,")
        if address and not self.resolvers and not is_answered(self.evidence, resolver):
            yield replace(self._kubelet_astray(service, resolver), confirmed=False)

    def _taken(self) -> Finding | None:
        expected = [*(each.addresses[0] for each in self.astray), last_address(self.evidence, TAKEN)]
        holders = ((ip, holder_of(self.evidence, ip)) for ip in expected if ip)
        address, holder = next(
            ((ip, each) for ip, each in holders if each and not resolvers.serves_dns(each)), ("", None)
        )
        if holder is None:
            return None
        dns = self.service.ref if self.service else KUBE_DNS
        return Finding(
            object=dns,
            severity=Severity.CRITICAL,
            summary=f"Pods send DNS queries to {address}, which belongs to {holder.ref}.",
            cause=f"That Service was handed the address first, so {dns.name} cannot have it.",
            fixes=[
                manual_fix(
                    f"move {holder.name} off {address}",
                    f"Save it: kubectl get {holder.ref.kubectl} -o yaml > saved.yaml",
                    f"Delete it, which cuts off its clients: kubectl delete {holder.ref.kubectl}",
                    f"Create {dns.name} at {address}: apply the DNS addon's manifest again, or restart k3s.",
                    "Take clusterIP and clusterIPs out of saved.yaml, then: kubectl create -f saved.yaml",
                )
            ],
            related={holder.ref},
        )

    def _missing(self) -> Finding | None:
        is_gone = self.evidence.get(Service, KUBE_DNS.name, SYSTEM) is ABSENT
        dns_pods = labelled(self.evidence, SYSTEM, {"k8s-app": "kube-dns"})
        # A dump cannot prove it, and a pasted refusal says more.
        refused = any(last_address(self.evidence, clue) for clue in (IMMUTABLE, TAKEN, OUT_OF_RANGE))
        seems_gone = not self.evidence.source.live and not refused and dns_pods
        if not ((is_gone or seems_gone) and (self.by_kubeadm or dns_pods) and self.astray):
            return None
        address = self.astray[0].addresses[0]
        again = "On a control plane node: sudo kubeadm init phase addon coredns --config KUBEADM_CONFIG"
        return Finding(
            object=KUBE_DNS,
            severity=Severity.CRITICAL,
            summary=f"Pods send DNS queries to {address}, and there is no DNS Service.",
            cause="kube-dns was deleted, or never created.",
            confirmed=is_gone,
            next_command="" if is_gone else f"kubectl get {KUBE_DNS.kubectl}",
            fixes=[
                manual_fix(
                    f"create kube-dns at {address}",
                    again if self.by_kubeadm else "Apply the DNS addon's manifest again.",
                )
            ],
        )

    def _kubelet_astray(self, service: Service, resolver: Resolver) -> Finding:
        address, node = service.spec.cluster_ip, resolver.node
        fix = self._kubelet_fix(service, node)
        still_right = not node and any(is_answered(self.evidence, each) for each in self.kubelets)
        by_hand = manual_fix(
            f"set clusterDNS to {address}",
            f"Change it in the kubelet's configuration ({resolver.where}), and restart the kubelet.",
            "Recreate the node's pods: each keeps the address that it was started with.",
        )
        told = resolver.addresses[0]
        is_cache = told in resolvers.CACHE_ADDRESSES
        no_cache = f" {told} is for NodeLocal DNSCache, of which no pod was found there." if is_cache else ""
        restore = manual_fix("run the cache there", "Install its DaemonSet, or let that select the node.")
        shared = self.configured
        if resolver is shared:
            origin = " Kubelets get this when they join or are upgraded."
        elif shared and shared.addresses == resolver.addresses:
            origin = f" {shared.where} says the same: correct it too, or an upgrade brings this back."
        else:
            origin = ""
        return Finding(
            object=Ref("Node", node) if node else service.ref,
            severity=Severity.WARNING if still_right else Severity.CRITICAL,
            summary=f"{resolver} for DNS, where nothing answers.",
            cause=f"{service.ref} is at {address}.{no_cache}{origin}",
            evidence=[*map(str, self.resolvers), *self.ranges.describe()],
            fixes=[fix or by_hand, *([restore] if is_cache else [])],
            confirmed=not is_cache or resolvers.is_cache_proven(self.evidence, told),
            next_command=""
            if fix
            else f"kubectl fixit apply dns-service-ip --ssh {shlex.quote(node or 'NODE')}",
            related={service.ref},
        )

    def _kubelet_fix(self, service: Service, node: str) -> Fix | None:
        host = next((host for host in self.evidence.hosts if host.machine.name == node), None)
        return cluster_dns_fix(self.evidence.on(host), list(service.addresses)) if host else None
