"""Questions that scenarios ask of a cluster."""

from e2e.lab import eventually
from e2e.lab.status import is_ready


def live_pods(cluster, namespace, selector=""):
    pods = cluster.api.list("Pod", namespace, labelSelector=selector)
    return [pod for pod in pods if "deletionTimestamp" not in pod["metadata"]]


def wait_for_ready_pods(cluster, namespace, selector, count):
    """Wait until exactly `count` of the selected pods are Ready, and return them."""

    def ready():
        pods = list(filter(is_ready, live_pods(cluster, namespace, selector)))
        assert len(pods) == count, f"{len(pods)} are Ready"
        return pods

    return eventually(ready, what=f"{count} Ready pods with {selector} in {namespace}")


def endpoints(cluster, name, namespace):
    """A Service's ready addresses, each with the name of its node."""
    found = cluster.api.unless_gone(cluster.api.get, "Endpoints", name, namespace) or {}
    addresses = [address for subset in found.get("subsets") or [] for address in subset.get("addresses", [])]
    return {address["ip"]: address.get("nodeName") for address in addresses}


def unschedulable_pods(cluster, namespace, selector=""):
    def refused(pod):
        return any(c.get("reason") == "Unschedulable" for c in pod["status"].get("conditions", []))

    return list(filter(refused, live_pods(cluster, namespace, selector)))
