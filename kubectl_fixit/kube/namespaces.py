"""What the namespace controller reports of a namespace that it cannot finish deleting."""

import re

from kubectl_fixit.model.records.cluster import Namespace

DISCOVERY_FAILURE = "NamespaceDeletionDiscoveryFailure"

_REMAINING = re.compile(r"([a-z0-9.-]+) has (\d+) resource instances")


def complaint(namespace: Namespace, type_: str) -> str:
    condition = namespace.status.condition(type_)
    return condition.message if condition and condition.status == "True" else ""


def complaints(namespace: Namespace) -> list[str]:
    return [each.message for each in namespace.status.conditions if each.status == "True" and each.message]


def remaining(namespace: Namespace) -> dict[str, int]:
    """How many objects are left of each resource, such as `pods` or `widgets.example.com`."""
    found = _REMAINING.findall(complaint(namespace, "NamespaceContentRemaining"))
    return {resource.rstrip("."): int(number) for resource, number in found}
