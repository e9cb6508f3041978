"""Finding CoreDNS."""

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.pods import Pod

NAMESPACE = "kube-system"


def coredns_pods(evidence: Evidence) -> list[Pod]:
    pods = evidence.within(Pod, NAMESPACE)
    found = (pod for pod in pods if coredns_container(pod) and not pod.finished and not pod.deleting)
    return sorted(found, key=lambda pod: pod.name)


def coredns_container(pod: Pod) -> str:
    """Its name, or nothing for another kind of pod."""
    images = ((each.name, each.image.rpartition("/")[2]) for each in pod.spec.containers)
    return next((name for name, image in images if "coredns" in (name, image.partition(":")[0])), "")
