"""A write can succeed and leave the fault in place. Each node condition must notice."""

import pytest

from e2e.lab import eventually
from e2e.lab.machine import layouts, new_address, worker
from kubectl_fixit.access.api import Api
from kubectl_fixit.access.cluster import ClusterSource
from kubectl_fixit.access.kubeconfig import ConnectionFlags
from kubectl_fixit.access.node import Hosts, NodeRequest
from kubectl_fixit.conditions import nodes, unmet
from kubectl_fixit.engine.node_steps import NodeSteps
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.steps import NodeAction, WriteFile

NEEDS = ("machine",)
NODE = Ref("Node", "worker-1")


@pytest.fixture(scope="module")
def machine(cluster):
    with worker(cluster, addresses=[new_address(), new_address()]) as running:
        yield running


class Repair:
    """The product's own steps and conditions, on the real machine."""

    def __init__(self, api, hosts):
        self._api = api
        [self._host], _ = hosts.open([NodeRequest("ssh", NODE.name)])
        self._steps = NodeSteps(hosts, "test")

    def write_and_restart(self, path, text):
        machine, before = self._host.machine, self._host.read(path)
        self._steps.perform(
            WriteFile(name="", machine=machine, path=path, before=before, after=text.encode())
        )
        self._steps.perform(NodeAction(name="", machine=machine, action="restart", argument="kubelet"))

    def set_flags(self, flags):
        self.write_and_restart(layouts.EXTRA_ARGS, f"KUBELET_EXTRA_ARGS={flags}\n")

    def unmet(self, condition):
        source = ClusterSource(self._api, "default", lambda *_: None)
        return unmet(condition, Evidence(source, hosts=[self._host])) or ""


@pytest.fixture
def repair(cluster, machine):
    api = Api(ConnectionFlags(kubeconfig=str(cluster.kubeconfig())))
    with Hosts(api, "", list) as hosts:
        yield Repair(api, hosts)


def test_a_unit_that_is_active_between_crashes_does_not_stay_up(machine, repair):
    flapping = "[Service]\nExecStart=\nExecStart=/bin/sh -c 'sleep 0.5; exit 1'\nRestartSec=0\n"
    drop_in = "/etc/systemd/system/kubelet.service.d/90-site.conf"
    stays_up = nodes.unit_stays_up.of(NODE, unit="kubelet", seconds=2)
    repair.write_and_restart(drop_in, flapping)
    while int(machine.unit("kubelet", "NRestarts")) < 6:
        assert repair.unmet(stays_up)
    eventually(lambda: "keeps exiting" in repair.unmet(stays_up))

    repair.write_and_restart(drop_in, "")
    eventually(lambda: not repair.unmet(stays_up))


def test_an_address_that_a_later_flag_overrides_is_neither_run_with_nor_reported(machine, repair):
    first, second = machine.addresses
    repair.set_flags(f"--node-ip={first} --node_ip {second}")
    eventually(lambda: not repair.unmet(nodes.node_has_address.of(NODE, address=second)))
    assert not repair.unmet(nodes.runs_with.of(NODE, unit="kubelet", argument=f"--node-ip={second}"))

    assert f"reports {second}, not {first}" in repair.unmet(nodes.node_has_address.of(NODE, address=first))
    assert "not running with" in repair.unmet(
        nodes.runs_with.of(NODE, unit="kubelet", argument=f"--node-ip={first}")
    )


def test_a_setting_that_a_flag_overrides_is_not_in_use(repair):
    repair.set_flags("--cluster-dns=10.96.0.99")
    repair.write_and_restart(layouts.CONFIG, layouts.kubelet_config({"clusterDNS": ["10.96.0.10"]}))
    in_use = nodes.kubelet_setting_is.of(NODE, key="clusterDNS", value=["10.96.0.10"])
    eventually(lambda: "runs with clusterDNS ['10.96.0.99']" in repair.unmet(in_use))

    repair.set_flags("")
    eventually(lambda: not repair.unmet(in_use))


def test_a_kubelet_that_runs_without_a_pod_network_is_not_ready(machine, repair):
    assert not repair.unmet(nodes.node_ready.of(NODE))
    machine.run("rm /etc/cni/net.d/*; systemctl restart containerd")
    repair.set_flags("--v=1")
    eventually(lambda: "cni" in repair.unmet(nodes.node_ready.of(NODE)))
