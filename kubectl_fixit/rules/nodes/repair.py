"""What every fix on a machine has in common: edit its files, restart, see it stay up, and undo."""

from collections.abc import Callable, Sequence

from kubectl_fixit.conditions.nodes import kubelet_setting_is, unit_stays_up
from kubectl_fixit.kube.edits.files import EditError
from kubectl_fixit.kube.kubelet.config import CLUSTER_DNS, Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.edit import set_option
from kubectl_fixit.kube.kubelet.state import kubelet_is_up, node_ref, own_node
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Risk, manual_fix
from kubectl_fixit.model.steps import NodeAction, Step, Wait


def restart_fix(
    evidence: Evidence,
    edit: Callable[[Kubelet], Kubelet],
    *,
    strategy: str,
    risk: Risk,
    summary: str,
    consequences: Sequence[str] = (),
    manual: Sequence[str] = (),
    runtime: str = "",
    then: Sequence[Step] = (),
) -> Fix:
    """`runtime` is a unit to restart before the kubelet. `then` follows once the kubelet stays up."""
    kubelet = find_kubelet(evidence)
    try:
        if not kubelet:
            raise EditError(f"no kubelet was found on {node_ref(evidence).name}")
        if kubelet.layout.managed_elsewhere:
            return manual_fix(summary, kubelet.layout.managed_elsewhere)
        writes = edit(kubelet).files.writes()
        if not writes:
            raise EditError(f"the files already say so: restart {kubelet.unit} to make it read them")
    except EditError as error:
        return Fix(strategy=strategy, risk=risk, summary=summary, manual=tuple(manual), refusal=str(error))
    units = [*filter(None, [runtime]), kubelet.unit]
    undo: list[Step] = [write.inverse() for write in reversed(writes)]
    undo += [restart(evidence, unit, only_after=writes[0].name) for unit in units]
    if kubelet_is_up(evidence):
        undo.append(stays_up(evidence, kubelet.unit))
    regenerated = (kubelet.layout.regenerated(write.path) for write in writes)
    return Fix(
        strategy=strategy,
        risk=risk,
        summary=summary,
        consequences=(*consequences, *filter(None, regenerated)),
        steps=(
            *writes,
            *(restart(evidence, unit) for unit in units),
            stays_up(evidence, kubelet.unit),
            *then,
        ),
        undo=tuple(undo),
        manual=tuple(manual),
    )


def restart(evidence: Evidence, unit: str, only_after: str = "") -> NodeAction:
    machine = evidence.hosts[0].machine
    name = f"restart {unit}"
    return NodeAction(name=name, machine=machine, action="restart", argument=unit, only_after=only_after)


def stays_up(evidence: Evidence, unit: str) -> Wait:
    return Wait(name=f"{unit} stays up", condition=unit_stays_up.of(node_ref(evidence), unit=unit))


def cluster_dns_fix(evidence: Evidence, addresses: Sequence[str]) -> Fix:
    """Make the kubelet of `evidence.hosts[0]` hand these addresses to new pods."""
    node, wanted = node_ref(evidence), list(addresses)
    reports = evidence.source.live and own_node(evidence) and evidence.kubelet_config(node.name) is not None
    in_use = kubelet_setting_is.of(node, key=CLUSTER_DNS.key, value=wanted)
    return restart_fix(
        evidence,
        lambda kubelet: set_option(kubelet, CLUSTER_DNS, wanted),
        strategy="kubelet",
        risk=Risk.DISRUPTIVE,
        summary=f"set the kubelet's clusterDNS on {node.name} to {', '.join(wanted)} and restart it",
        consequences=["Running pods keep the old address until they are recreated."],
        then=[Wait(name="the kubelet reports the new address", condition=in_use)] if reports else [],
    )
