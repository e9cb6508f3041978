"""How a machine's kubelet is doing: whether it runs, what it logged, and which version it is."""

import re
from typing import NamedTuple

from kubectl_fixit.kube.kubelet.config import find_kubelet
from kubectl_fixit.kube.machine import is_up
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.host import Probe
from kubectl_fixit.model.logs import Clue, LogMatch
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.version import Version, parse_version

VERSION = Clue(
    "kubelet-version",
    r'(?:kubelet --version\S? Kubernetes |kubeletVersion="|server\.go:\d+\] Version: '
    r"|k3s version |rke2 version |Starting (?:k3s|rke2) (?:agent )?|MicroK8s "
    r"|rpm -q kubelet kubelet-)v?(?P<version>1\.\d+\.\d+)",
)


class Installed(NamedTuple):
    version: Version
    source: str
    may_be_stale: bool = False


def node_ref(evidence: Evidence) -> Ref:
    return Ref("Node", evidence.hosts[0].machine.name)


def own_node(evidence: Evidence) -> Node | None:
    return evidence.get(Node, node_ref(evidence).name) or None


def kubelet_is_up(evidence: Evidence) -> bool | None:
    """None for a machine that is not running."""
    return evidence.derived(_is_up)


def journal(evidence: Evidence) -> str:
    return evidence.derived(_journal)


def pasted(evidence: Evidence, clue: Clue) -> list[LogMatch]:
    """Matches from `--log` that may be about this machine, which a log knows by its host name."""
    if not (matches := evidence.logs.find(clue)):
        return []
    name = evidence.derived(_host_name)
    is_nameless = not name and not evidence.hosts[0].machine.running and not own_node(evidence)
    if is_nameless and len({match.host for match in matches} - {""}) == 1:
        return matches
    return evidence.logs.about(clue, [node_ref(evidence).name, name])


def logged(evidence: Evidence, clue: Clue) -> list[LogMatch]:
    """Matches from `--log`, then from the machine's own journal."""
    text = " ".join(re.sub(r"\\+[nt]", " ", re.sub(r'\\+"', '"', journal(evidence))).split())
    own = [LogMatch(clue.name, found[0], found.groupdict("")) for found in re.finditer(clue.pattern, text)]
    return [*pasted(evidence, clue), *own]


def died_of(evidence: Evidence, clue: Clue) -> list[LogMatch]:
    """As `logged`, but a kubelet that is up has put those behind it."""
    return [] if kubelet_is_up(evidence) else logged(evidence, clue)


def installed(evidence: Evidence) -> Installed | None:
    """The version that the next start will run."""
    return evidence.derived(_installed)


def _host_name(evidence: Evidence) -> str:
    return (evidence.hosts[0].read("/etc/hostname") or b"").decode("utf-8-sig", errors="replace").strip()


def _is_up(evidence: Evidence) -> bool | None:
    kubelet = find_kubelet(evidence)
    return is_up(evidence.hosts[0], kubelet.unit) if kubelet else None


def _journal(evidence: Evidence) -> str:
    kubelet = find_kubelet(evidence)
    return (evidence.hosts[0].probe(Probe.JOURNAL, kubelet.unit) if kubelet else None) or ""


def _installed(evidence: Evidence) -> Installed | None:
    if evidence.given.kubelet_version:
        return Installed(evidence.given.kubelet_version, "--kubelet-version")
    kubelet = find_kubelet(evidence)
    if not kubelet:
        return None
    program = kubelet.layout.program
    if program and (version := parse_version(evidence.hosts[0].probe(Probe.PROGRAM_VERSION, program) or "")):
        return Installed(version, f"{program} --version")
    # A kubelet that dies on a flag logs no version, so the log's may be the one from before an upgrade.
    from_log = parse_version("".join(match.groups["version"] for match in logged(evidence, VERSION)[-1:]))
    packaged = parse_version(kubelet.layout.packaged_version)
    if from_log and not (packaged and packaged > from_log):
        return Installed(from_log, "the log", may_be_stale=True)
    if packaged:
        return Installed(packaged, "the package database")
    node = own_node(evidence)
    version = parse_version(node.status.node_info.kubelet_version) if node else None
    return (
        Installed(version, "the Node, as of the kubelet's last start", may_be_stale=True) if version else None
    )
