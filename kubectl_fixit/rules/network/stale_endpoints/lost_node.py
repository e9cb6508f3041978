"""A pod that EndpointSlices leave out because its Node no longer exists."""

import re
from collections.abc import Iterator

from kubectl_fixit.kube.pods import labelled, top_owner
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Severity, Symptom, manual_fix
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.records.cluster import Event, Node
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.ref import Ref

NODE_NOT_FOUND = Clue(
    "endpoints-lost-node",
    r'for Service (?P<namespace>[\w-]+)/(?P<name>[\w-]+): [Nn]ode "?(?P<node>[\w.-]+)"? [Nn]ot [Ff]ound',
)


def on_lost_nodes(evidence: Evidence) -> Iterator[Finding]:
    said = [dict(match.groups) for match in evidence.logs.find(NODE_NOT_FOUND)]
    if not evidence.source.live:  # A server's events would cost every healthy cluster a request.
        matches = (re.search(NODE_NOT_FOUND.pattern, event.message) for event in evidence.all(Event))
        said += [match.groupdict() for match in matches if match]
    for namespace, name, node in sorted({(each["namespace"], each["name"], each["node"]) for each in said}):
        service = evidence.get(Service, name, namespace)
        selected = labelled(evidence, namespace, service.spec.selector) if service else []
        # The message is common for a minute after any node is removed: the pod must still be there.
        pods = [pod for pod in selected if pod.spec.node_name == node]
        if not service or not pods or evidence.get(Node, node):
            continue
        yield Finding(
            object=service.ref,
            severity=Severity.WARNING,
            summary=f"Its EndpointSlices cannot list {some(pod.name for pod in pods)}: Node {node} is gone.",
            cause=f"The pod is still bound to {node}. The controller manager should have deleted it.",
            fixes=[
                manual_fix(
                    "bring the Node back, or remove its pod",
                    "If the machine still runs, restart its kubelet, which registers the Node again.",
                    f"Only if it is off for good: kubectl delete {pods[0].ref.kubectl} --force",
                )
            ],
            explains={(top_owner(evidence, pod), Symptom.NOT_READY) for pod in pods if not pod.ready},
            related={Ref("Node", node), *(pod.ref for pod in pods)},
        )
