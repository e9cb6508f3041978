"""Whatever fails while kube-dns moves, recovery leaves a DNS Service with filled endpoints."""

import itertools

import pytest

from e2e.engine.interruptions import Broken, each_interruption, interrupt_and_recover
from e2e.lab import faults, objects, observe
from e2e.lab.cluster import Cluster
from e2e.lab.faults import SYSTEM

SLOW = True
new_ranges = (f"172.16.{number}.0/24" for number in itertools.count())


@pytest.fixture(scope="module")
def old_cluster():
    with Cluster("1.17.5") as cluster:
        faults.install_dns(cluster)
        cluster.scheduler.stop()
        yield cluster


@pytest.fixture(scope="module")
def new_cluster(cluster):
    faults.install_dns(cluster)
    cluster.api.create(objects.pod("client", "default"))  # So that the old address is kept.
    observe.wait_for_ready_pods(cluster, "default", "app=client", 1)
    cluster.scheduler.stop()
    return cluster


def addresses(cluster):
    return {
        each["metadata"]["name"]: each["spec"]["clusterIP"] for each in cluster.api.list("Service", SYSTEM)
    }


def broken_dns(cluster, wanted):
    before = addresses(cluster)["kube-dns"]

    def is_whole():
        now = addresses(cluster)
        assert now in (
            {"kube-dns": before},
            {"kube-dns": wanted},
            {"kube-dns": wanted, "kube-dns-previous": before},
        )
        return all(len(observe.endpoints(cluster, name, SYSTEM)) == 2 for name in now)

    return Broken(
        "dns-service-ip/kube-system/kube-dns", lambda: addresses(cluster)["kube-dns"] == wanted, is_whole
    )


@each_interruption(writes=4)
def test_where_there_is_no_way_back(old_cluster, case):
    if addresses(old_cluster)["kube-dns"] == faults.dns_address(old_cluster.service_range):
        old_cluster.restart_apiserver(next(new_ranges))
        faults.configure_kubeadm(old_cluster)
    interrupt_and_recover(
        old_cluster, broken_dns(old_cluster, faults.dns_address(old_cluster.service_range)), case
    )


@each_interruption(writes=6)
def test_where_a_range_is_added_and_the_old_address_kept(new_cluster, case):
    """ServiceCIDRs ignore the flag, so the server needs no restart between cases."""
    new_cluster.api.unless_gone(new_cluster.api.delete, "Service", "kube-dns-previous", SYSTEM)
    new_cluster.service_range = next(new_ranges)
    faults.configure_kubeadm(new_cluster)
    interrupt_and_recover(
        new_cluster, broken_dns(new_cluster, faults.dns_address(new_cluster.service_range)), case
    )
