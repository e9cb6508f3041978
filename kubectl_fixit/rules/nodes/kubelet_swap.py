"""The kubelet refuses to run while swap is on."""

import re
from collections.abc import Iterator

from msgspec import structs

from kubectl_fixit.conditions.kubelet import fstab_has_no_swap
from kubectl_fixit.conditions.nodes import swap_is_off
from kubectl_fixit.fixes.node import (
    kubelet_starts,
    restart,
    restart_fix,
    restart_risk,
    still_in_the_way,
)
from kubectl_fixit.kube.kubelet import swap
from kubectl_fixit.kube.kubelet.config import FAIL_SWAP_ON, Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.edit import set_option
from kubectl_fixit.kube.kubelet.obstacles import SWAP
from kubectl_fixit.kube.kubelet.state import kubelet_is_up, node_ref
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, Severity, manual_fix
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.model.steps import NodeAction, Step, Wait
from kubectl_fixit.rules.nodes.findings import fatal_finding, log_finding, unsettled_matches

_CAUSE = "The kubelet refuses to run with swap unless failSwapOn is false."


def check(evidence: Evidence) -> Iterator[Finding]:
    kubelet = find_kubelet(evidence)
    if not kubelet or not swap.minds_swap(evidence, kubelet):
        return
    devices, sources = swap.active(kubelet.files), swap.at_boot(kubelet.files)
    proof = [f"/proc/swaps: {each.path}" for each in devices]
    origin = " ".join(f"{each.where} turns on {each.what} at boot." for each in sources)
    node = node_ref(evidence)
    if swap.swap_stops_kubelet(evidence):
        yield fatal_finding(
            evidence,
            what="swap is on",
            cause=f"{_CAUSE} {origin}".strip(),
            proof=proof,
            fixes=[_turn_off(evidence, kubelet, True), _allow(evidence)],
        )
    elif sources:
        yield Finding(
            object=node,
            severity=Severity.WARNING,
            summary=f"The kubelet on {node.name} will not start after a reboot: swap comes back on.",
            cause=f"{_CAUSE} {origin}",
            evidence=proof,
            fixes=[_turn_off(evidence, kubelet, False), _allow(evidence)],
        )


def _turn_off(evidence: Evidence, kubelet: Kubelet, is_on: bool) -> Fix:
    files, machine, node = kubelet.files, evidence.hosts[0].machine, node_ref(evidence)
    writes, devices = swap.without_swap_lines(files).writes(), swap.active(files)
    by_hand = tuple(
        f"To keep it off after a reboot: {each.remedy}" for each in swap.at_boot(files) if each.remedy
    )
    if not writes and not (devices and machine.running):
        return manual_fix("turn swap off for good", *(by_hand or ["swapoff -a && systemctl restart kubelet"]))
    offs = [
        NodeAction(name=f"turn off {each.path}", machine=machine, action="swapoff", argument=each.path)
        for each in devices
    ]
    steps: list[Step] = [*writes, *offs]
    undo: list[Step] = [write.inverse() for write in writes]
    undo += [
        structs.replace(off, name=f"turn on {off.argument}", action="swapon", only_after=off.name)
        for off in offs
    ]
    if writes:
        steps.append(Wait(name="no boot turns swap on", condition=fstab_has_no_swap.of(node)))
    if offs:
        steps.append(Wait(name="swap is off", condition=swap_is_off.of(node)))
    if is_on and not kubelet_is_up(evidence):
        steps += [restart(evidence, kubelet.unit), kubelet_starts(evidence, kubelet, SWAP)]
    actions = [f"turn off {some(each.path for each in devices)}"] if devices else []
    actions += [f"comment out the swap in {swap.FSTAB}"] if writes else []
    used, free = sum(each.used_kib for each in devices), _available_kib(kubelet)
    return Fix(
        strategy="swapoff",
        risk=restart_risk(evidence) if devices else Risk.SAFE,
        summary=some(actions),
        consequences=(
            *([f"{used // 1024:,} MiB move from swap into memory."] if used >= 1024 else []),
            *still_in_the_way(evidence, SWAP),
        ),
        steps=tuple(steps),
        undo=tuple(undo),
        manual=by_hand,
        refusal=(
            f"{used // 1024:,} MiB of swap are in use and only {free // 1024:,} MiB of memory are free"
            if free is not None and used > free
            else ""
        ),
    )


def _available_kib(kubelet: Kubelet) -> int | None:
    found = re.search(r"^MemAvailable:\s*(\d+)", kubelet.files.text("/proc/meminfo"), re.MULTILINE)
    return int(found[1]) if found else None


def _allow(evidence: Evidence) -> Fix:
    fix = Fix(
        strategy="allow",
        risk=restart_risk(evidence),
        summary="keep the swap, and set failSwapOn to false",
        consequences=("Under cgroup v1 or before 1.30, pods may swap and so outgrow their memory limits.",),
    )
    return restart_fix(evidence, lambda kubelet: set_option(kubelet, FAIL_SWAP_ON, False), fix, clears=SWAP)


def hints(evidence: Evidence) -> Iterator[Finding]:
    for name, matches in unsettled_matches(evidence, [swap.SWAP_IS_ON], _shows_swap):
        yield from log_finding(
            evidence,
            name,
            matches,
            what="swap is on",
            cause=_CAUSE,
            fix=manual_fix(
                "turn swap off for good",
                "swapoff -a && systemctl restart kubelet",
                f"Comment out the lines of type swap in {swap.FSTAB}, or a reboot turns it on again.",
            ),
        )


def _shows_swap(evidence: Evidence) -> object:
    kubelet = find_kubelet(evidence)
    return kubelet and (kubelet.files.read("/proc/swaps") or "swap" in kubelet.files.text(swap.FSTAB))


RULE = Rule(
    name="kubelet-swap",
    title="Swap stops the kubelet, now or after a reboot",
    cause=(
        "By default the kubelet exits if the machine has swap. `swapoff` cures that until the next boot, "
        "when /etc/fstab, a swap unit or zram turns it on again."
    ),
    evidence="/proc/swaps, what turns swap on at boot, and `failSwapOn`; or the kubelet's own error.",
    healthy="`failSwapOn: false`. k3s, RKE2 and MicroK8s, which allow swap. A swap line marked `noauto`.",
    strategies={
        "swapoff": (
            "Turns swap off, comments out only the swap lines of /etc/fstab and restarts a dead kubelet. "
            "Safe, or disruptive while the kubelet runs. Refused if what is swapped out would not fit in "
            "memory."
        ),
        "allow": "Keeps the swap, sets `failSwapOn` to false and restarts the kubelet. Safe when it is dead.",
    },
    check=check,
    needs_node=True,
    fixed_first=True,
    consults=(Node,),
    clues=(swap.SWAP_IS_ON,),
    hints=hints,
)
