"""A real kubelet that runs with the wrong settings is corrected, and put back if that goes wrong."""

import pytest

from e2e.lab import eventually, faults, objects, observe
from e2e.lab.binaries import binary
from e2e.lab.cluster import Cluster
from e2e.lab.machine import layouts, new_address, worker
from e2e.lab.machine.kubelet import CONTAINERD_CONFIG
from e2e.lab.machine.tree import COREDNS
from e2e.nodes.common import APPROVE, POD, SSH, findings, internal_ips, is_serving, node_pods, snapshot

SLOW = True
NEEDS = ("machine",)
SYSTEM = "kube-system"


@pytest.fixture(scope="module")
def floating(cluster):
    """A node that reports keepalived's address instead of its own. Each test leaves it so."""
    own, virtual = new_address(), new_address()
    with worker(cluster, addresses=[own, virtual], flags=f"--node-ip={virtual}") as machine:
        settings = f"vrrp_instance api {{\n  virtual_ipaddress {{\n    {virtual}/24\n  }}\n}}\n"
        machine.write("/etc/keepalived/keepalived.conf", settings)
        yield machine


@pytest.fixture
def start_kubelet_through(floating):
    """Put a script of the site's own before the kubelet, for the length of one test."""

    def install(script):
        floating.write("/usr/bin/kubelet", f'#!/bin/sh\n{script}\nexec /opt/kubelet "$@"\n', 0o755)

    floating.run("mv /usr/bin/kubelet /opt/kubelet")
    yield install
    floating.run("mv /opt/kubelet /usr/bin/kubelet")


def test_an_address_that_the_machine_lacks_is_replaced_over_ssh(cluster):
    with worker(cluster, "worker-2", flags="--node-ip=192.0.2.77") as machine:
        ssh = ("--ssh", machine.name)
        assert internal_ips(cluster, machine) == []
        report = cluster.fixit("diagnose", *ssh, "-o", "json").expect(1)
        assert findings(report) == {"node-ip/worker-2": "critical"}

        cluster.fixit("apply", "node-ip", *ssh, *APPROVE).expect(0)
        assert internal_ips(cluster, machine) == [machine.address]
        assert is_serving(cluster, machine)


@pytest.mark.proves("node-ip", "pin")
def test_a_floating_address_is_replaced_through_a_pod_and_undone(cluster, floating):
    own, virtual = floating.addresses
    before = snapshot(floating)
    assert internal_ips(cluster, floating) == [virtual]

    cluster.fixit("apply", "node-ip", *POD, *APPROVE).expect(0)
    assert internal_ips(cluster, floating) == [own]
    assert not node_pods(cluster)
    assert not floating.run("ls /run | grep fixit", check=False), "the rollback is still armed"

    assert "--allow-node-pod" in cluster.fixit("undo", *APPROVE).expect(3).output
    cluster.fixit("undo", *POD, *APPROVE).expect(0)
    assert snapshot(floating) == before
    eventually(lambda: internal_ips(cluster, floating) == [virtual])


@pytest.mark.parametrize("route", [SSH, POD], ids=["ssh", "pod"])
def test_a_change_that_stops_the_kubelet_is_rolled_back(cluster, floating, start_kubelet_through, route):
    start_kubelet_through(f'case "$*" in *={floating.address}*) exit 1 ;; esac')
    before = snapshot(floating)

    failed = cluster.fixit("apply", "node-ip", *route, *APPROVE, "--timeout=2s").expect(4)
    assert ("took the change back by itself" in " ".join(failed.output.split())) == (route is POD)
    assert snapshot(floating) == before
    assert is_serving(cluster, floating)
    assert not node_pods(cluster)


@pytest.mark.proves("dns-service-ip", "kubelet")
def test_the_kubelet_gets_the_cluster_dns_address_through_a_pod():
    with Cluster() as cluster:
        address = faults.install_dns(cluster)["spec"]["clusterIP"]
        with worker(cluster, config={"clusterDNS": ["10.96.0.99"]}) as machine:
            before = snapshot(machine)
            cluster.fixit("apply", "dns-service-ip", "--strategy=kubelet", *POD, *APPROVE).expect(0)

            cluster.api.create(objects.pod("client", "default", nodeName=machine.name))
            observe.wait_for_ready_pods(cluster, "default", "app=client", 1)
            assert (
                f"nameserver {address}"
                in cluster.kubectl("exec", "client", "--", "cat", "/etc/resolv.conf").stdout
            )

            cluster.fixit("undo", *SSH, *APPROVE).expect(0)
            assert snapshot(machine) == before


@pytest.mark.proves("cgroup-driver", "align")
def test_pods_start_again_once_the_cgroup_drivers_agree(cluster, namespace):
    with worker(cluster, "worker-3", config={"cgroupsPerQOS": True}) as machine:
        ssh = ("--ssh", machine.name)
        machine.replace(CONTAINERD_CONFIG, "SystemdCgroup = false", "SystemdCgroup = true")
        machine.restart("containerd")
        cluster.api.create(objects.pod("web", namespace, nodeName=machine.name))
        eventually(lambda: "slice:prefix:name" in machine.journal())

        report = cluster.fixit("diagnose", *ssh, "-o", "json").expect(1)
        assert findings(report) == {"cgroup-driver/worker-3": "critical"}
        before = snapshot(machine)
        cluster.fixit("apply", "cgroup-driver", *ssh, *APPROVE).expect(0)
        observe.wait_for_ready_pods(cluster, namespace, "app=web", 1)
        cluster.fixit("undo", *APPROVE).expect(0)
        assert snapshot(machine) == before


@pytest.mark.proves("coredns-loop", "resolv-conf")
def test_real_coredns_stops_looping_with_the_upstream_resolv_conf(cluster):
    with worker(
        cluster, "worker-4", shared={"/opt/dns/coredns": binary("coredns", COREDNS.version)}
    ) as machine:
        machine.write("/etc/resolv.conf", "nameserver 127.0.0.53\n")
        machine.write("/run/systemd/resolve/resolv.conf", f"nameserver {machine.address}\n")
        machine.write("/opt/dns/Corefile", ".:53 {\n  forward . /etc/resolv.conf\n  loop\n  ready\n}\n")
        container = {
            "name": "coredns",
            "command": ["/dns/coredns", "-conf", "/dns/Corefile"],
            "readinessProbe": {
                "httpGet": {"path": "/ready", "port": 8181},
                "initialDelaySeconds": 2,
                "periodSeconds": 1,
            },
            "volumeMounts": [{"name": "dns", "mountPath": "/dns"}],
        }
        spec = {"nodeName": machine.name, "volumes": [{"name": "dns", "hostPath": {"path": "/opt/dns"}}]}
        cluster.api.create(
            objects.deployment("coredns", SYSTEM, container=container, dnsPolicy="Default", **spec)
        )
        ssh = ("--ssh", machine.name)
        eventually(lambda: "CrashLoopBackOff" in machine.journal())
        diagnose = ("diagnose", *ssh, "--min-age=0s", "-o", "json")
        eventually(lambda: findings(cluster.fixit(*diagnose)) == {"coredns-loop/worker-4": "critical"}, 30)

        before = snapshot(machine)
        cluster.fixit("apply", "coredns-loop", *ssh, *APPROVE).expect(0)
        [pod] = observe.wait_for_ready_pods(cluster, SYSTEM, "app=coredns", 1)
        assert pod["status"]["containerStatuses"][0]["restartCount"] == 0
        assert b"resolvConf: /run/systemd/resolve/resolv.conf" in machine.read(layouts.CONFIG)
        cluster.fixit("undo", *APPROVE).expect(0)
        assert snapshot(machine) == before
