"""All that keeps a kubelet from starting. It names only the first, so each fix must know of the rest."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from kubectl_fixit.kube.kubelet.certificate import EXPIRED, expired_certificate
from kubectl_fixit.kube.kubelet.cgroups import cgroup_mismatch
from kubectl_fixit.kube.kubelet.runtime import disabled_cri_plugins
from kubectl_fixit.kube.kubelet.state import died_of, kubelet_is_up
from kubectl_fixit.kube.kubelet.swap import swap_stops_kubelet
from kubectl_fixit.kube.kubelet.verdict import verdict
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.evidence import Evidence


class Obstacle(NamedTuple):
    what: str
    sign: str  # A pattern for the kubelet's last words.
    is_there: Callable[[Evidence], object]


FLAGS = Obstacle(
    "a refused flag or gate",
    "unknown (shorthand )?flag|feature gate|--node-labels",
    lambda evidence: evidence.derived(verdict).refused,
)
SWAP = Obstacle("swap", "swap on", swap_stops_kubelet)
CRI = Obstacle("containerd's disabled CRI plugin", "unknown service", disabled_cri_plugins)
CGROUPS = Obstacle(
    "the cgroup driver",
    "cgroup driver",
    lambda evidence: (mismatch := cgroup_mismatch(evidence)) and mismatch.is_fatal,
)
CERTIFICATE = Obstacle(
    "an expired certificate",
    "bootstrap kubeconfig",
    lambda evidence: (
        expired_certificate(evidence) and (evidence.hosts[0].machine.running or died_of(evidence, EXPIRED))
    ),
)


def obstacles(evidence: Evidence) -> list[Obstacle]:
    found = []
    for obstacle in () if kubelet_is_up(evidence) else (FLAGS, SWAP, CRI, CGROUPS, CERTIFICATE):
        with suppress(HostError):  # Its own rule reports what it could not read.
            if obstacle.is_there(evidence):
                found.append(obstacle)
    return found
