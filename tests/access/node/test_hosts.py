import pytest
from msgspec import structs

from kubectl_fixit.access.node import Hosts, NodeRequest
from kubectl_fixit.access.node.base import Identity
from kubectl_fixit.access.node.identity import node_name
from kubectl_fixit.model.errors import HostError, RefusedError
from kubectl_fixit.model.host import Machine
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.convert import to_record


def node(name, machine_id="", boot_id="", ready="Unknown"):
    status = {
        "nodeInfo": {"machineID": machine_id, "bootID": boot_id},
        "conditions": [{"type": "Ready", "status": ready}],
    }
    return to_record(Node, {"metadata": {"name": name}, "status": status})


def named(identity, nodes, address="192.0.2.7"):
    return node_name(Machine("ssh", address, address), Identity(*identity), nodes)


@pytest.mark.parametrize(
    ("identity", "nodes", "name"),
    [
        (("host", "m1", "b1"), [], "host"),
        (("host", "m1", "new boot"), [node("a", "m1", "b1"), node("b", "m2", "b2")], "a"),
        (("host", "", ""), [node("host.example.com", "m1"), node("hostel", "m2")], "host.example.com"),
        (("host.example.com", "", ""), [node("host", "m1")], "host"),
        (("host.example.com", "", ""), [node("host.example.org", "m1")], "host.example.com"),
        (("same", "clone", "b2"), [node("a", "clone", "b1"), node("b", "clone", "b2")], "b"),
        (("b", "clone", "new boot"), [node("a", "clone", "b1"), node("b", "clone", "b2")], "b"),
        (("never-joined", "clone", "b2"), [node("a", "clone", "b1", ready="True")], "never-joined"),
    ],
)
def test_a_machine_is_named_for_its_own_node(identity, nodes, name):
    assert named(identity, nodes) == name


def test_an_address_that_reaches_another_node_is_an_error():
    nodes = [node("a", "m1", "b1"), node("b", "m2", "b2")]
    with pytest.raises(HostError, match="--ssh root@a reaches Node b, not Node a"):
        named(("b", "m2", "b2"), nodes, "root@a")
    with pytest.raises(HostError, match=r"reaches stranger \(machine id m9\), not Node a"):
        named(("stranger", "m9", "b9"), nodes, "a")


def test_a_namesake_from_another_cluster_is_an_error():
    with pytest.raises(HostError, match="another machine id"):
        named(("a", "m9", "b9"), [node("a", "m1", "b1")])


def tree(folder, hostname, machine_id):
    (folder / "etc").mkdir(parents=True, exist_ok=True)
    (folder / "etc/hostname").write_text(f"# set by hand\n{hostname}\n")
    (folder / "etc/machine-id").write_text(f"{machine_id}\n")
    return NodeRequest("node-root", str(folder))


def test_machines_are_opened_past_those_that_cannot_be(tmp_path):
    a, b = tree(tmp_path / "a", "A", "m1"), tree(tmp_path / "b", "b", "m2")
    twin = tree(tmp_path / "twin", "b", "m3")
    requests = [a, NodeRequest("node-root", str(tmp_path / "typo")), NodeRequest("node", "c"), b, a, twin]
    with Hosts(None, "", list) as hosts:
        reached, errors = hosts.open(requests)
    assert [host.machine for host in reached] == [
        Machine("node-root", a.address, "a", "m1", running=False),
        Machine("node-root", b.address, "b", "m2", running=False),
    ]
    reasons = ("is not a folder", "needs a live cluster", "are both called b")
    assert all(reason in error.message for reason, error in zip(reasons, errors, strict=True))


@pytest.mark.parametrize(("hostname", "machine_id"), [("a", "m2"), ("b", "")])
def test_a_run_is_bound_to_its_machine(tmp_path, hostname, machine_id):
    with Hosts(None, "", list) as hosts:
        machine = hosts.open([tree(tmp_path, "a", "m1" if machine_id else "")])[0][0].machine
    with Hosts(None, "", list) as hosts:
        assert hosts.reach(machine).machine == machine
    tree(tmp_path, hostname, machine_id)
    with Hosts(None, "", list) as hosts, pytest.raises(RefusedError, match="now reaches"):
        hosts.reach(machine)


def test_a_run_can_be_undone_by_another_route(tmp_path):
    with Hosts(None, "", list) as hosts:
        [host], _ = hosts.open([tree(tmp_path, "a", "m1")])
        assert hosts.reach(structs.replace(host.machine, address="/mnt/elsewhere")) is host
