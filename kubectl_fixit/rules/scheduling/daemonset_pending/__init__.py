"""A DaemonSet has no pod on a node where it should have one."""

from collections.abc import Iterator

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding
from kubectl_fixit.model.records.cluster import Event, Node
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import (
    DaemonSet,
    Deployment,
    Job,
    PodDisruptionBudget,
    ReplicaSet,
    StatefulSet,
)
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.rules.scheduling.daemonset_pending.findings import (
    DESCRIBED,
    TALLY,
    from_log,
    waiting,
)
from kubectl_fixit.rules.scheduling.daemonset_pending.gaps import gaps_by_daemon
from kubectl_fixit.rules.scheduling.daemonset_pending.left_out import left_out, selects_no_node


def check(evidence: Evidence) -> Iterator[Finding]:
    yield from _waiting(evidence)
    for daemon in evidence.all(DaemonSet):
        yield from left_out(evidence, daemon)
        yield from selects_no_node(evidence, daemon)


def hints(evidence: Evidence) -> Iterator[Finding]:
    if not evidence.all(Pod).read:
        yield from from_log(evidence)
    elif not (evidence.all(Node).read and evidence.all(DaemonSet).read):
        yield from _waiting(evidence)


def _waiting(evidence: Evidence) -> Iterator[Finding]:
    return (waiting(evidence, ref, gaps) for ref, gaps in gaps_by_daemon(evidence).items())


RULE = Rule(
    name="daemonset-pending",
    title="A DaemonSet's pod finds no room on its node",
    cause="""A DaemonSet's pod can run on one node only, and has no priority over the pods that are there. The
    scheduler's message is a tally over all nodes, so most of it is about the wrong ones.""",
    evidence="""The fit is worked out on the pod's own node: the pod limit, a host port and who holds it,
    requests, and taints. On EKS the finding explains the ENI limit. A DaemonSet that tolerates the
    `master` taint but not `control-plane` is a warning, as is one that waits for a Fargate or virtual node,
    or whose node selector misses only by capitals or that old name. A
    network plugin that a taint keeps off a node is critical. Pods that admission refuses are reported by
    `pods-not-created`.""",
    healthy=(
        "Nodes left out by a selector or a taint; a pod younger than `--min-age`. Finished pods take no room."
    ),
    strategies={
        "evict": """Disruptive. Cordons the node, evicts the least harmful pod, waits for the DaemonSet's
        pod to bind, restores the cordon state, and waits for the replacement. The pod must have a
        ReplicaSet or StatefulSet, room elsewhere, a budget that allows it, and no volume of its own. At
        most four pods on each of ten nodes.""",
        "priority": """Disruptive; irreversible if a pod with no controller could be displaced. Sets the class
        `system-node-critical`, which restarts every pod of the DaemonSet.""",
        "tolerate": "Disruptive. Adds the one missing toleration, where the pod was evidently meant to run.",
    },
    check=check,
    hints=hints,
    reads=(Pod, Node, DaemonSet),
    consults=(Event, PodDisruptionBudget, Deployment, ReplicaSet, StatefulSet, Job),
    clues=(TALLY, DESCRIBED),
    writes=(
        Grant("", "nodes", "patch"),
        Grant("", "pods/eviction", "create"),
        Grant("", "pods", "create delete"),  # Creating is for the dry run of a replacement.
        Grant("apps", "daemonsets", "patch"),
    ),
)
