"""Which Node a machine is. An address proves nothing: several machines may answer to one."""

from collections.abc import Sequence

from kubectl_fixit.access.node.base import Identity
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.host import Machine
from kubectl_fixit.model.records.cluster import Node


def node_name(machine: Machine, identity: Identity, nodes: Sequence[Node]) -> str:
    """The name of the machine's Node, else its host name. Raises if it is not the Node that was meant."""
    own = _own_node(identity, nodes)
    meant = _meant_node(machine, nodes)
    if meant and not own and not _contradicts(identity, meant):
        return meant.name
    if meant and meant is not own:
        found = f"Node {own.name}" if own else f"{identity.hostname} (machine id {identity.machine_id})"
        raise HostError(
            f"{machine.flag} reaches {found}, not Node {meant.name}",
            f"Use an address that only {meant.name} has. If it was reinstalled, add --offline.",
        )
    if not own and (namesake := _only([node for node in nodes if _is_called(node, identity.hostname)])):
        raise HostError(
            f"{machine.flag} has the name of Node {namesake.name}, but another machine id",
            "Check that this is the right context. If the machine was reinstalled, add --offline.",
        )
    return own.name if own else identity.hostname or machine.name


def _own_node(identity: Identity, nodes: Sequence[Node]) -> Node | None:
    """Clones share a machine id, and a Node that has rebooted since it last spoke has an old boot id."""
    possible = [node for node in nodes if not _contradicts(identity, node)]
    same_boot = [
        node for node in possible if identity.boot_id and node.status.node_info.boot_id == identity.boot_id
    ]
    same_id = [node for node in possible if identity.machine_id and node.status.node_info.machine_id]
    return (
        _only(same_boot)
        or _only([node for node in possible if node.name == identity.hostname])
        or _only([node for node in possible if _is_called(node, identity.hostname)])
        # A Node that is Ready under another boot id is a running clone, not this machine.
        or _only([node for node in same_id if not (node.ready and identity.boot_id)])
    )


def _meant_node(machine: Machine, nodes: Sequence[Node]) -> Node | None:
    if machine.route == "node-root":
        return None
    host = machine.address.rpartition("@")[2].lower()
    return _only([node for node in nodes if node.name == host])


def _contradicts(identity: Identity, node: Node) -> bool:
    reported = node.status.node_info.machine_id
    return bool(identity.machine_id and reported and identity.machine_id != reported)


def _is_called(node: Node, hostname: str) -> bool:
    """A short name equals a full one that starts with it; two full names must be equal."""
    names = {node.name, node.metadata.labels.get("kubernetes.io/hostname", node.name)}
    return any(
        name == hostname or name.startswith(f"{hostname}.") or hostname.startswith(f"{name}.")
        for name in names
    )


def _only(nodes: list[Node]) -> Node | None:
    return nodes[0] if len(nodes) == 1 else None
