"""Conditions on a node: on its machine, and on what its kubelet tells the cluster."""

from collections.abc import Callable
from typing import Any

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.conditions.objects import not_there, status_is
from kubectl_fixit.kube.machine import SETTLED_SECONDS, fatal_line, process_age, unit_state
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.host import Host, Probe
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import Missing


@condition
def unit_stays_up(
    evidence: Evidence, target: Ref, *, unit: str, seconds: int = SETTLED_SECONDS
) -> str | None:
    """The unit's process is this old. Being active proves nothing: systemd restarts one that dies."""

    def unmet(host: Host) -> str | None:
        state = unit_state(host, unit)
        if not state:
            return f"the state of {unit} could not be read"
        age = process_age(host, state.get("MainPID", "0")) if state.get("ActiveState") == "active" else None
        if age is None:
            return f"{unit} is {state.get('ActiveState')} ({state.get('SubState')}){_last_error(host, unit)}"
        if age >= seconds:
            return None
        if (restarts := state.get("NRestarts", "0")) != "0":
            return f"{unit} keeps exiting (restarts: {restarts}){_last_error(host, unit)}"
        return f"{unit} has run for less than {seconds} s"

    return on_machine(evidence, target, unmet)


@condition
def runs_with(evidence: Evidence, target: Ref, *, unit: str, argument: str) -> str | None:
    """The unit's process was given `--flag=value`, as one word or two, and no later one overrides it."""
    flag, _, value = argument.partition("=")

    def unmet(host: Host) -> str | None:
        command = host.read(f"/proc/{unit_state(host, unit).get('MainPID', '0')}/cmdline") or b""
        words = [part for word in command.decode(errors="replace").split("\0") for part in word.split("=", 1)]
        given = [words[at + 1] for at, word in enumerate(words[:-1]) if word.replace("_", "-") == flag]
        return None if given[-1:] == [value] else f"{unit} is not running with {argument}"

    return on_machine(evidence, target, unmet)


@condition
def swap_is_off(evidence: Evidence, target: Ref) -> str | None:
    def unmet(host: Host) -> str | None:
        devices = swap_devices(host)
        return f"{target.name} still swaps to {', '.join(devices)}" if devices else None

    return on_machine(evidence, target, unmet)


@condition
def node_ready(evidence: Evidence, target: Ref) -> str | None:
    return status_is.unmet(evidence, target, type_="Ready")


@condition
def node_has_address(evidence: Evidence, target: Ref, *, address: str) -> str | None:
    """`address` is as --node-ip takes it: one address, or one of each family with a comma between."""
    raw = evidence.raw(target)
    if isinstance(raw, Missing):
        return not_there(target, raw)
    addresses = value_at(raw, "/status/addresses") or ()
    reported = [each["address"] for each in addresses if each["type"] == "InternalIP"]
    wanted = address.split(",")
    if reported[: len(wanted)] == wanted:
        return None
    return f"{target} reports {', '.join(reported) or 'no InternalIP'}, not {address}"


@condition
def kubelet_setting_is(evidence: Evidence, target: Ref, *, key: str, value: Any) -> str | None:
    """A top-level field of the configuration that the running kubelet reports, flags included."""
    config = evidence.kubelet_config(target.name)
    if config is None:
        return f"the kubelet on {target.name} does not report its configuration"
    found = config.get(key)
    return None if found == value else f"the kubelet on {target.name} runs with {key} {found}, not {value}"


def swap_devices(host: Host) -> list[str]:
    rows = (host.read("/proc/swaps") or b"").decode(errors="replace").splitlines()[1:]
    return [row.split()[0].replace("\\040", " ") for row in rows if row.strip()]


def on_machine(evidence: Evidence, target: Ref, unmet: Callable[[Host], str | None]) -> str | None:
    host = next((host for host in evidence.hosts if host.machine.name == target.name), None)
    if host is None:
        return f"the machine of {target} was not reached"
    try:
        return unmet(host)
    except HostError as error:
        return error.message


def _last_error(host: Host, unit: str) -> str:
    line = fatal_line(host.probe(Probe.JOURNAL, unit) or "")
    return f": {line[:300]}" if line else ""
