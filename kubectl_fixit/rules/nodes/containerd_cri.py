"""containerd runs, but with the plugin that the kubelet talks to switched off."""

from collections.abc import Iterator

from kubectl_fixit.fixes.node import restart_fix, restart_risk
from kubectl_fixit.kube.edits.toml import key_place, without_item
from kubectl_fixit.kube.kubelet.config import Kubelet
from kubectl_fixit.kube.kubelet.obstacles import CRI
from kubectl_fixit.kube.kubelet.runtime import DISABLED_PLUGINS, NO_CRI, containerd_of, disabled_cri_plugins
from kubectl_fixit.kube.machine import is_up
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, manual_fix
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.nodes.findings import fatal_finding, log_finding, unsettled_matches


def check(evidence: Evidence) -> Iterator[Finding]:
    containerd, plugins = evidence.derived(containerd_of), disabled_cri_plugins(evidence)
    if not containerd or not plugins:
        return

    def enable(kubelet: Kubelet) -> Kubelet:
        file = containerd.file
        for plugin in plugins:
            file = without_item(file, DISABLED_PLUGINS, plugin)
        return kubelet.with_file(file)

    serves_docker = is_up(evidence.hosts[0], "docker")
    fix = Fix(
        strategy="enable",
        risk=Risk.DISRUPTIVE if serves_docker else restart_risk(evidence),
        summary=f"take {some(plugins)} out of {DISABLED_PLUGINS}, and restart containerd and the kubelet",
        consequences=("Docker uses this containerd too, and may restart with it.",) if serves_docker else (),
    )
    yield fatal_finding(
        evidence,
        what="containerd's CRI plugin is disabled",
        cause=(
            f"{DISABLED_PLUGINS} in {containerd.file.path} switches off the service that the kubelet calls."
        ),
        proof=[f"{key_place(containerd.file, DISABLED_PLUGINS)}: {DISABLED_PLUGINS} holds {some(plugins)}"],
        fixes=[restart_fix(evidence, enable, fix, clears=CRI, runtime="containerd")],
    )


def hints(evidence: Evidence) -> Iterator[Finding]:
    for name, matches in unsettled_matches(evidence, [NO_CRI], _shows_config):
        yield from log_finding(
            evidence,
            name,
            matches,
            what="the container runtime does not serve its CRI version",
            cause=(
                f"Usually {DISABLED_PLUGINS} in /etc/containerd/config.toml holds cri, as Docker's packages "
                "ship it. Otherwise containerd is older than 1.6, or its CRI plugin failed to load."
            ),
            fix=manual_fix(
                "enable containerd's CRI plugin",
                f"Take only the cri entry out of {DISABLED_PLUGINS}, and keep the rest of the file.",
                "systemctl restart containerd kubelet",
            ),
        )


def _shows_config(evidence: Evidence) -> object:
    containerd = evidence.derived(containerd_of)
    return containerd and containerd.file.text


RULE = Rule(
    name="containerd-cri",
    title="containerd's CRI plugin is disabled",
    cause=(
        "The containerd package that comes with Docker lists `cri` under `disabled_plugins`. containerd "
        "runs, but the kubelet exits with `unknown service runtime.v1.RuntimeService`."
    ),
    evidence="`disabled_plugins` of the containerd whose socket the kubelet uses; or that error in a log.",
    healthy="The same file on a node that uses Docker, CRI-O or the containerd inside k3s.",
    strategies={
        "enable": (
            "Takes that one entry out, keeps the rest of the file, and restarts containerd and the kubelet. "
            "Safe, or disruptive while Docker or the kubelet runs."
        )
    },
    check=check,
    needs_node=True,
    fixed_first=True,
    consults=(Node,),
    clues=(NO_CRI,),
    hints=hints,
)
