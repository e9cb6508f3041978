"""What every fix on a machine has in common: edit its files, restart, see it stay up, and undo."""

from collections.abc import Callable, Sequence

from msgspec import structs

from kubectl_fixit.conditions.kubelet import unit_gets_past
from kubectl_fixit.conditions.nodes import kubelet_setting_is, unit_stays_up
from kubectl_fixit.kube.edits.files import EditError
from kubectl_fixit.kube.kubelet.config import CLUSTER_DNS, Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.edit import set_option
from kubectl_fixit.kube.kubelet.obstacles import Obstacle, obstacles
from kubectl_fixit.kube.kubelet.state import kubelet_is_up, node_ref, own_node
from kubectl_fixit.kube.machine import SETTLED_SECONDS
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Risk, manual_fix
from kubectl_fixit.model.steps import NodeAction, Step, Wait


def restart_fix(
    evidence: Evidence,
    edit: Callable[[Kubelet], Kubelet],
    fix: Fix,
    *,
    clears: Obstacle | None = None,
    runtime: str = "",
) -> Fix:
    """Complete `fix`, whose own steps follow once the kubelet stays up.

    `clears` is the obstacle that the edit takes away, and `runtime` a unit to restart before the kubelet.
    """
    kubelet = find_kubelet(evidence)
    try:
        if not kubelet:
            raise EditError(f"no kubelet was found on {node_ref(evidence).name}")
        if kubelet.layout.managed_elsewhere:
            return manual_fix(fix.summary, kubelet.layout.managed_elsewhere)
        writes = edit(kubelet).files.writes()
        if not writes:
            raise EditError(f"the files already say so: restart {kubelet.unit} to make it read them")
    except EditError as error:
        return structs.replace(fix, steps=(), refusal=str(error))
    units = [*filter(None, [runtime]), kubelet.unit]
    undo: list[Step] = [write.inverse() for write in reversed(writes)]
    undo += [restart(evidence, unit, only_after=writes[0].name) for unit in units]
    if kubelet_is_up(evidence):
        undo.append(kubelet_starts(evidence, kubelet))
    regenerated = filter(None, (kubelet.layout.regenerated(write.path) for write in writes))
    restarts = (restart(evidence, unit) for unit in units)
    return structs.replace(
        fix,
        consequences=(*fix.consequences, *regenerated, *still_in_the_way(evidence, clears)),
        steps=(*writes, *restarts, kubelet_starts(evidence, kubelet, clears), *fix.steps),
        undo=tuple(undo),
    )


def restart(evidence: Evidence, unit: str, only_after: str = "") -> NodeAction:
    machine = evidence.hosts[0].machine
    name = f"restart {unit}"
    return NodeAction(name=name, machine=machine, action="restart", argument=unit, only_after=only_after)


def kubelet_starts(evidence: Evidence, kubelet: Kubelet, clears: Obstacle | None = None) -> Wait:
    """With two faults, neither fix alone brings it up, and each would be rolled back for the other."""
    node, unit = node_ref(evidence), kubelet.unit
    if clears and still_in_the_way(evidence, clears):
        condition = unit_gets_past.of(node, unit=unit, sign=clears.sign)
        return Wait(
            name=f"{unit} gets past {clears.what}", condition=condition, grace_seconds=SETTLED_SECONDS
        )
    condition = unit_stays_up.of(node, unit=unit)
    return Wait(name=f"{unit} stays up", condition=condition, grace_seconds=SETTLED_SECONDS)


def still_in_the_way(evidence: Evidence, clears: Obstacle | None) -> list[str]:
    others = [each.what for each in evidence.derived(obstacles) if each is not clears]
    return [f"The kubelet will not start until this is fixed too: {some(others)}."] if others else []


def restart_risk(evidence: Evidence) -> Risk:
    """Restarting a kubelet that is dead disturbs nothing."""
    return Risk.DISRUPTIVE if kubelet_is_up(evidence) else Risk.SAFE


def cluster_dns_fix(evidence: Evidence, addresses: Sequence[str]) -> Fix:
    """Make the kubelet of `evidence.hosts[0]` hand these addresses to new pods."""
    node, wanted = node_ref(evidence), list(addresses)
    reports = evidence.source.live and own_node(evidence) and evidence.kubelet_config(node.name) is not None
    in_use = kubelet_setting_is.of(node, key=CLUSTER_DNS.key, value=wanted)
    fix = Fix(
        strategy="kubelet",
        risk=Risk.DISRUPTIVE,
        summary=f"set the kubelet's clusterDNS on {node.name} to {', '.join(wanted)} and restart it",
        consequences=("Running pods keep the old address until they are recreated.",),
        steps=(Wait(name="the kubelet reports the new address", condition=in_use),) if reports else (),
    )
    return restart_fix(evidence, lambda kubelet: set_option(kubelet, CLUSTER_DNS, wanted), fix)
