"""Telling a selector that is wrong from one that waits for pods which do not run just now."""

import re
from typing import NamedTuple

from kubectl_fixit.kube.pod_sets import PodSet, declared_ports, pod_sets
from kubectl_fixit.kube.selectors import has_labels
from kubectl_fixit.kube.service_names import contains_words, stem
from kubectl_fixit.kube.spelling import is_slip, is_sure_slip
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.base import Labels
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.rules.network.service_selector.shortlist import NAME_KEYS, shortlist

# Controllers move these from pod to pod while they run: the leader, one ordinal, one revision.
_MOVING_KEY = re.compile(r"pod-name|pod-index|hash|active|leader|controller-uid|job-name")
_ROLES = {"master", "primary", "leader", "active", "replica", "slave", "secondary", "standby", "follower"}
# People point a Service at one of several releases with these.
_RELEASE_KEY = re.compile(r"version|colou?r|track|slot|variant|release|revision|stage|env|instance|canary")


class Miss(NamedTuple):
    """One label of the selector that the pods lack, and the label that stands in its place, if any."""

    key: str
    value: str
    instead: tuple[str, str] | None
    is_slip: bool

    def __str__(self) -> str:
        have = f"have {'='.join(self.instead)}" if self.instead else f"have no {self.key} label"
        return f"the selector wants {self.key}={self.value} and its pods {have}"


class Near(NamedTuple):
    pod_set: PodSet
    misses: list[Miss]
    named_alike: bool


def near_workloads(evidence: Evidence, service: Service) -> list[Near]:
    """The workloads that the Service was plausibly written for."""
    found = []
    for pod_set in shortlist(evidence, service):
        if not pod_set.running or pod_set.owner.kind in ("Job", "CronJob"):
            continue
        alike = service.name == pod_set.service_name or stem(service.name) == stem(pod_set.owner.name)
        asked = {key: value for key, value in service.spec.selector.items() if key in NAME_KEYS}
        if any(pod_set.labels.get(key) == service.name != asked[key] for key in asked):  # As with kube-dns.
            alike = alike or not _has_own_service(evidence, pod_set)
        misses = [
            _miss(key, value, pod_set.labels)
            for key, value in sorted(service.spec.selector.items())
            if pod_set.labels.get(key) != value
        ]
        near = Near(pod_set, misses, alike)
        if _is_plausible(evidence, service, near):
            found.append(near)
    return [near for near in found if near.named_alike] or found


def corrected(evidence: Evidence, service: Service, near: Near) -> Labels:
    """The smallest change that selects this workload, narrowed if it would take in another's pods."""
    selector = dict(service.spec.selector)
    for miss in near.misses:
        del selector[miss.key]
    selector.update(miss.instead for miss in near.misses if miss.instead)
    if not selector or also_selected(evidence, near, selector):
        selector |= {key: value for key, value in near.pod_set.labels.items() if not _MOVING_KEY.search(key)}
    return selector


def also_selected(evidence: Evidence, near: Near, selector: Labels) -> list[PodSet]:
    owner = near.pod_set.owner
    others = (each for each in pod_sets(evidence, owner.namespace) if each.owner != owner)
    return [each for each in others if has_labels(each.labels, selector)]


def _miss(key: str, value: str, labels: Labels) -> Miss:
    if key in labels:
        is_shuffled = len(value) == 3 and value.isalpha() and sorted(value) == sorted(labels[key])
        return Miss(key, value, (key, labels[key]), is_shuffled or is_sure_slip(value, labels[key]))
    for other in sorted(other for other in labels if labels[other] == value):
        if is_slip(key, other) or (key in NAME_KEYS and other in NAME_KEYS):
            return Miss(key, value, (other, value), True)
    return Miss(key, value, None, False)


def _is_plausible(evidence: Evidence, service: Service, near: Near) -> bool:
    if not near.misses or not near.pod_set.labels:
        return False
    real = [miss for miss in near.misses if not miss.is_slip]
    if real and service.controller:  # An operator means its Services to be empty at times.
        return False
    if any(_MOVING_KEY.search(miss.key) or miss.value.lower() in _ROLES for miss in real):
        return False
    if near.named_alike:
        return len(real) <= 1 or len(near.misses) < len(service.spec.selector)
    if len(real) > 1 or (real and not _resembles(service, real[0])):
        return False
    if _serves_ports(service, near.pod_set) not in ((True,) if real else (True, None)):
        return False
    named_after_it = not real and contains_words(service.name, stem(near.pod_set.owner.name))
    return named_after_it or not _has_own_service(evidence, near.pod_set)


def _resembles(service: Service, miss: Miss) -> bool:
    """A label too many, or `web-app` for `web`. Another word, as blue for green, is another workload."""
    if _RELEASE_KEY.search(miss.key):
        return False
    if miss.instead is None:
        return any(key in NAME_KEYS and key != miss.key for key in service.spec.selector)
    return contains_words(miss.value, miss.instead[1]) or contains_words(miss.instead[1], miss.value)


def _serves_ports(service: Service, pod_set: PodSet) -> bool | None:
    """None if the pods declare no port, which they need not."""
    ports = declared_ports(pod_set.spec)
    offered = {port.name for port in ports} | {port.container_port for port in ports}
    return any((port.target_port or port.port) in offered for port in service.spec.ports) if ports else None


def _has_own_service(evidence: Evidence, pod_set: PodSet) -> bool:
    selectors = (each.spec.selector for each in evidence.within(Service, pod_set.owner.namespace))
    return any(selector and has_labels(pod_set.labels, selector) for selector in selectors)
