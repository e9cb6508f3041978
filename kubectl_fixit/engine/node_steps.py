"""Checking and performing the steps that change a node's machine."""

from collections.abc import Sequence

from msgspec import structs

from kubectl_fixit.access.node import Hosts, scripts
from kubectl_fixit.access.node.running import RunningHost
from kubectl_fixit.access.node.watchdog import Watchdog
from kubectl_fixit.conditions.nodes import swap_devices
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.host import Machine
from kubectl_fixit.model.steps import NodeAction, NodeWrite, State, Step, WriteFile


def command_for(step: NodeAction) -> str:
    """What a person runs on the node to do this step."""
    return scripts.action(step)


class NodeSteps:
    def __init__(self, hosts: Hosts, run_id: str) -> None:
        self._hosts = hosts
        self._run_id = run_id
        self._done: dict[Machine, list[NodeWrite]] = {}  # Since the last `finish`.
        self._watchdogs: dict[Machine, Watchdog] = {}

    def state(self, step: NodeWrite) -> State:
        host = self._hosts.reach(step.machine)
        self._fired(step.machine)
        if isinstance(step, WriteFile):
            content = host.read(step.path)
            if content == step.after:
                return State.DONE
            return State.PENDING if content == step.before else State.CONFLICT
        if step.action == "restart":
            return State.PENDING  # It leaves no mark, and a second one does no harm.
        is_on = step.argument in swap_devices(host)
        return State.DONE if is_on == (step.action == "swapon") else State.PENDING

    def obstacle(self, step: NodeWrite) -> str | None:
        """Why the step is sure to fail. Writes nothing."""
        host = self._hosts.reach(step.machine)
        try:
            if isinstance(step, WriteFile):
                host.check_writable(step.path)
            elif isinstance(host, RunningHost):
                host.check_can_act(step)
        except HostError as error:
            return f"{error.message}. {error.hint}".strip()
        return None

    def perform(self, step: NodeWrite) -> None:
        host = self._hosts.reach(step.machine)
        self._done.setdefault(step.machine, []).append(step)
        if isinstance(step, WriteFile):
            host.write(step.path, step.before, step.after)
            return
        if not isinstance(host, RunningHost):
            raise HostError(
                f"{step.machine.address} is not a running machine", f"Run `{command_for(step)}` on it."
            )
        if step.action == "restart" and host.machine.route == "node":
            self._arm(step.machine, host)
        host.act(step)
        if self._fired(step.machine):
            raise _rolled_back(step.machine)

    def finish(self, steps: Sequence[Step]) -> None:
        """Disarm, once these steps are all taken. Raises if the waits among them saw a node's old files."""
        guarded = [step for step in steps if isinstance(step, NodeWrite) and step.machine.route == "node"]
        for machine in {step.machine for step in guarded}:
            if isinstance(host := self._hosts.reach(machine), RunningHost):
                (self._watchdogs.pop(machine, None) or Watchdog(host, self._run_id)).disarm()
        self._done.clear()
        last_writes = {(step.machine, step.path): step for step in guarded if isinstance(step, WriteFile)}
        for step in last_writes.values():
            if self.state(step) is State.PENDING:
                raise _rolled_back(step.machine)

    def _arm(self, machine: Machine, host: RunningHost) -> None:
        """With every file as we found it, as when we roll back ourselves, there is nothing to guard."""
        done = self._done[machine]
        first_writes = {step.path: step for step in reversed(done) if isinstance(step, WriteFile)}
        restores = [
            structs.replace(first, before=now, after=first.before)
            for first in first_writes.values()
            if (now := host.read(first.path)) != first.before
        ]
        restarts = {
            step.argument: step for step in done if isinstance(step, NodeAction) and step.action == "restart"
        }
        if restores:
            watchdog = self._watchdogs.get(machine) or Watchdog(host, self._run_id)
            watchdog.arm([*restores, *restarts.values()])
            self._watchdogs[machine] = watchdog
        elif spare := self._watchdogs.pop(machine, None):
            spare.disarm()

    def _fired(self, machine: Machine) -> bool:
        """On an armed node that is out of reach, this waits for its rollback to bring it back."""
        return machine in self._watchdogs and self._watchdogs[machine].has_fired()


def _rolled_back(machine: Machine) -> HostError:
    return HostError(
        f"{machine.name} took the change back by itself, as its kubelet stopped or the run was cut off.",
        "See `journalctl -u kubelet` on the node.",
    )
