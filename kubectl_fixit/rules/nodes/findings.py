"""What findings about a kubelet have in common, whether they come from its machine or only from a log."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from kubectl_fixit.kube.kubelet.certificate import EXPIRED
from kubectl_fixit.kube.kubelet.config import find_kubelet
from kubectl_fixit.kube.kubelet.last_words import started_after
from kubectl_fixit.kube.kubelet.operators import operator_advice
from kubectl_fixit.kube.kubelet.state import kubelet_is_up, node_ref, pasted
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Severity, Symptom, manual_fix
from kubectl_fixit.model.logs import Clue, LogMatch
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.ref import Ref

UNNAMED = "unknown"  # Stands for the node of a log that names none.


def fatal_finding(
    evidence: Evidence, *, what: str, cause: str, proof: Sequence[str], fixes: Sequence[Fix]
) -> Finding:
    """For a fault that stops the kubelet when it starts. One that is still up has not met it yet."""
    node, is_up = node_ref(evidence), kubelet_is_up(evidence)
    return Finding(
        object=node,
        severity=Severity.WARNING if is_up else Severity.CRITICAL,
        summary=(
            f"The kubelet on {node.name} {'will not survive a restart' if is_up else 'cannot start'}: {what}."
        ),
        cause=cause,
        evidence=proof,
        fixes=fixes,
        explains=() if is_up else [(node, Symptom.NOT_READY)],
    )


def unsettled_matches(
    evidence: Evidence, clues: Iterable[Clue], is_settled: Callable[[Evidence], object] = find_kubelet
) -> Iterator[tuple[str, list[LogMatch]]]:
    """Matches in `--log` by node, but for those that a reached machine can speak to itself."""
    by_node: dict[str, list[LogMatch]] = defaultdict(list)
    for clue in clues:
        if not (matches := evidence.logs.find(clue)):
            continue
        for host in evidence.hosts:
            with suppress(HostError):
                if is_settled(evidence.on(host)):
                    own = pasted(evidence.on(host), clue)
                    matches = [match for match in matches if match not in own]
        for match in matches:
            by_node[_node_name(evidence, match.host)].append(match)
    return iter(sorted(by_node.items()))


def has_recovered(evidence: Evidence, name: str) -> bool:
    """A node that is Ready now has put an error in its log behind it."""
    node = evidence.get(Node, name) if evidence.source.live else None
    return bool(node and node.ready)


def log_finding(
    evidence: Evidence, name: str, matches: Sequence[LogMatch], *, what: str, cause: str, fix: Fix
) -> Iterator[Finding]:
    """An unconfirmed finding for a kubelet that a log shows dying."""
    # With an expired certificate a kubelet may start, and still be shut out.
    is_past = all(each.clue != EXPIRED.name and started_after(evidence.logs, each) for each in matches)
    if not is_past and not has_recovered(evidence, name):
        yield Finding(
            object=Ref("Node", name),
            severity=Severity.CRITICAL,
            summary=f"The kubelet{on_node(name)} cannot start: {what}.",
            cause=cause,
            evidence=quotes(matches),
            fixes=[advice(evidence, name, fix)],
            confirmed=False,
            next_command=look_further(evidence, name),
            explains=[(Ref("Node", name), Symptom.NOT_READY)],
        )


def advice(evidence: Evidence, name: str, fix: Fix) -> Fix:
    """`fix`, unless an operator owns that node's files."""
    instead = operator_advice(evidence.get(Node, name) or None)
    return manual_fix(fix.summary, instead) if instead else fix


def look_further(evidence: Evidence, name: str, route: str = "--ssh") -> str:
    """A dead kubelet runs no pod, so only a live one can be reached with --node."""
    node = evidence.get(Node, name)
    if node and node.status.node_info.os_image.startswith("Talos"):
        return f"talosctl --nodes {shlex.quote(name)} logs kubelet"
    return f"kubectl fixit diagnose {route} {'NODE' if name == UNNAMED else shlex.quote(name)}"


def on_node(name: str) -> str:
    return "" if name == UNNAMED else f" on {name}"


def quotes(matches: Iterable[LogMatch]) -> list[str]:
    return list(dict.fromkeys(f"Log: {match.text}" for match in matches))[-3:]


def _node_name(evidence: Evidence, host: str) -> str:
    """The Node that a log's host name means. A log that names none is taken for the only sick node's."""
    nodes = list(evidence.all(Node))
    if host:
        short = host.partition(".")[0].lower()
        names = [node.name for node in nodes if node.name.partition(".")[0] == short]
        return names[0] if len(names) == 1 else host
    names = [each.machine.name for each in evidence.hosts] or [node.name for node in nodes if not node.ready]
    return names[0] if len(names) == 1 else UNNAMED
