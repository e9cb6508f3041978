"""How far a container's memory limit can rise before its pods are refused or fit nowhere."""

from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.containers import Instance
from kubectl_fixit.kube.quantities import milli, show
from kubectl_fixit.kube.scheduling import blocking_taints, requests, rooms, wants_node
from kubectl_fixit.kube.selectors import meets
from kubectl_fixit.kube.workloads import replicas_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.base import Requirement
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.pods import PodSpec
from kubectl_fixit.model.records.workloads import Deployment, LimitRange, ResourceQuota, Workload

MEBIBYTE = milli("1Mi")
CEILING_KINDS = (LimitRange, ResourceQuota, Node)


class Ceiling(NamedTuple):
    amount: int  # In thousandths of a byte, like every quantity.
    reason: str


def limit_of(instance: Instance) -> int:
    return milli(instance.spec.resources.limits.get("memory", 0))


def request_follows(instance: Instance) -> bool:
    """Equal values are kept equal, so that the pod stays in its class of service."""
    request = instance.spec.resources.requests.get("memory")
    return request is None or milli(request) == limit_of(instance)


def ceilings(evidence: Evidence, workload: Workload | None, instance: Instance) -> Iterator[Ceiling]:
    # A rolling Deployment starts a new pod before it stops an old one.
    strategy = workload.spec.strategy if isinstance(workload, Deployment) else None
    rolling = strategy.rolling_update if strategy else None
    surges = rolling is not None and rolling.max_surge not in (0, "0%")
    replicas = max(replicas_of(workload).wanted, 1) if workload else 1
    yield from _limit_ranges(evidence, instance)
    yield from _quotas(evidence, instance, replicas, surges)
    yield from _nodes(evidence, instance, surges)
    own = instance.pod.spec.resources
    if own and "memory" in own.limits:
        yield Ceiling(milli(own.limits["memory"]), f"the pod's own limit is {own.limits['memory']}")


def _pod_limit(spec: PodSpec) -> int:
    sidecars = [each for each in spec.init_containers if each.restart_policy == "Always"]
    return sum(milli(each.resources.limits.get("memory", 0)) for each in (*spec.containers, *sidecars))


def _limit_ranges(evidence: Evidence, instance: Instance) -> Iterator[Ceiling]:
    others = max(_pod_limit(instance.pod.spec) - limit_of(instance), 0)
    request = milli(instance.spec.resources.requests.get("memory", 0))
    for limit_range in evidence.within(LimitRange, instance.pod.namespace):
        for item in limit_range.spec.get("limits") or ():
            scope = item.get("type")
            if scope in ("Container", "Pod") and (most := (item.get("max") or {}).get("memory")):
                reason = f"LimitRange {limit_range.name} allows {most} for a {scope.lower()}"
                yield Ceiling(milli(most) - (others if scope == "Pod" else 0), reason)
            ratio = (item.get("maxLimitRequestRatio") or {}).get("memory")
            if ratio and scope == "Container" and not request_follows(instance):
                reason = f"LimitRange {limit_range.name} allows {ratio} times the request"
                yield Ceiling(request * milli(ratio) // 1000, reason)


def _quotas(evidence: Evidence, instance: Instance, replicas: int, surges: bool) -> Iterator[Ceiling]:
    spec = instance.pod.spec
    per_pod = {"limits.memory": _pod_limit(spec)}
    if request_follows(instance):
        per_pod |= dict.fromkeys(("requests.memory", "memory"), requests(spec)["memory"])
    for quota in evidence.within(ResourceQuota, instance.pod.namespace):
        for resource, amount in per_pod.items():
            if resource in quota.status.hard and _counts(quota, spec):
                hard = quota.status.hard[resource]
                left = milli(hard) - milli(quota.status.used.get(resource, 0))
                rise = (left - (amount if surges else 0)) // replicas
                reason = f"quota {quota.name} has {show('memory', max(left, 0))} of {hard} {resource} left"
                during = ", and the rollout needs one pod more" if surges else ""
                yield Ceiling(limit_of(instance) + rise, reason + during)


def _counts(quota: ResourceQuota, spec: PodSpec) -> bool:
    """Whether the quota covers a long-running pod that has a limit."""
    scopes = {"NotBestEffort": "", "NotTerminating": ""}
    if spec.priority_class_name:
        scopes["PriorityClass"] = spec.priority_class_name
    expressions = (quota.spec.get("scopeSelector") or {}).get("matchExpressions") or ()
    return all(scope in scopes for scope in quota.spec.get("scopes") or ()) and all(
        meets(
            scopes, Requirement(each.get("scopeName"), each.get("operator"), tuple(each.get("values") or ()))
        )
        for each in expressions
    )


def _nodes(evidence: Evidence, instance: Instance, surges: bool) -> Iterator[Ceiling]:
    spec = instance.pod.spec
    usable = [
        room
        for name, room in evidence.derived(rooms).items()
        if "memory" in room.node.status.allocatable
        and (name == spec.node_name or (wants_node(spec, room.node) and not blocking_taints(spec, room.node)))
    ]
    if not usable:
        return
    largest = max(milli(room.node.status.allocatable["memory"]) for room in usable)
    yield Ceiling(largest, f"the largest node that it may use has {show('memory', largest)}")
    if request_follows(instance):
        own = requests(spec)["memory"]
        free = max(
            room.free("memory") + (own if room.node.name == spec.node_name and not surges else 0)
            for room in usable
        )
        reason = f"no node that it may use has more than {show('memory', max(free, 0))} unrequested"
        yield Ceiling(limit_of(instance) + free - own, reason)
