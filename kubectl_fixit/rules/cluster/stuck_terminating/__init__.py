"""A namespace, claim or pod that was deleted and will not go."""

from collections.abc import Iterator

from kubectl_fixit.kube.dumps import despite_gaps
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding
from kubectl_fixit.model.records.cluster import Namespace, Node
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.storage import PersistentVolumeClaim
from kubectl_fixit.model.records.workloads import Job, ReplicaSet
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.rules.cluster.stuck_terminating.blockers import stuck_claims, stuck_namespaces, stuck_pods

_READS = (Pod, PersistentVolumeClaim)


def _check(evidence: Evidence) -> Iterator[Finding]:
    inside = [*stuck_pods(evidence), *stuck_claims(evidence)]
    yield from inside
    yield from stuck_namespaces(evidence, inside)


RULE = Rule(
    name="stuck-terminating",
    title="A deleted namespace, claim or pod will not go",
    cause="An object stays until each of its finalizers is removed by the controller that added it. A pod "
    "also waits for its kubelet, a claim for the pods that use it, and a namespace for all that is in it.",
    evidence="The deletion is overdue by `--min-age`. The finding names the blocker: the finalizer and the "
    "objects that carry it, the pods that use the claim, or the node. A namespace that only waits for a dead "
    "APIService, a pod or a claim is reported under that.",
    healthy="A pod within its grace period, and the claim and namespace that wait for it.",
    strategies={
        "remove-finalizer": "Only with `--set finalizer=NAME`. Removes that one finalizer from the objects "
        "shown, and waits for those that nothing else holds to go. `irreversible`: its cleanup never runs. "
        "The name `kubernetes` forces a namespace and strands what is left in it. A claim's protection is "
        "never removed while a pod uses it."
    },
    check=_check,
    reads=_READS,
    consults=(Namespace, Node, ReplicaSet, Job),
    hints=despite_gaps(_check, _READS),
    spans_kinds=True,
    writes=(
        Grant("", "pods", "patch"),
        Grant("", "persistentvolumeclaims", "patch"),
        Grant("", "namespaces", "patch"),
        Grant("", "namespaces/finalize", "update"),
    ),
)
