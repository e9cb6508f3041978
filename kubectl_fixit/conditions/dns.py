"""Conditions on the ranges that Services take their addresses from."""

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.kube.networks import is_within
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.ref import Ref


@condition
def range_unused(evidence: Evidence, target: Ref, *, cidr: str) -> str | None:
    """A ServiceCIDR that is deleted while it holds an address hangs until that address goes."""
    services = evidence.all(Service)
    if not services.complete:
        return services.problem
    users = [each.ref.path for each in services if any(is_within(ip, [cidr]) for ip in each.addresses)]
    return f"{cidr} holds the address of {some(users)}" if users else None
