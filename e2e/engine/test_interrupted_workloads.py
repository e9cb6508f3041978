"""Whatever fails in the other fixes that take several writes, nothing is lost and no cordon stays."""

import pytest

from e2e.cluster.site import Site, uids
from e2e.engine.interruptions import Broken, each_interruption, interrupt_and_recover
from e2e.lab import eventually, faults, objects, observe
from e2e.lab.cluster import Cluster

SLOW = True


@pytest.fixture(scope="module")
def cluster():
    with Cluster(controller_flags=["--pvclaimbinder-sync-period=1s"]) as running:
        yield running


@pytest.fixture
def site(cluster, namespace):
    cluster.add_node("worker")
    return Site(cluster, namespace)


@each_interruption(writes=3)
def test_evicting(cluster, namespace, case):
    fault = faults.full_node(cluster, namespace)

    def is_fixed():
        return all(
            pod["spec"].get("nodeName") for pod in observe.live_pods(cluster, namespace, "app=node-exporter")
        )

    def is_whole():
        node = cluster.api.get("Node", fault.node)
        names = {pod["metadata"]["name"] for pod in observe.live_pods(cluster, namespace)}
        assert {fault.bare_pod, fault.guarded_pod} <= names and names & set(fault.movable_pods)
        return not node["spec"].get("unschedulable") and "kubectl-fixit/run" not in str(
            node["metadata"].get("annotations")
        )

    interrupt_and_recover(
        cluster, Broken(f"daemonset-pending/{namespace}/{fault.daemonset}", is_fixed, is_whole), case
    )


@each_interruption(writes=2)
def test_recreating_a_statefulset(site, case):
    pods = uids(site.deploy("db", 2, objects.statefulset, container={"args": ["--join=db-0.db-peers"]}))
    site.serve("db-peers", selector={"app": "db"}, clusterIP="None")

    def is_whole():
        return (
            site.get("StatefulSet", "db")["status"].get("readyReplicas") == 2
            and uids(site.ready_pods("db", 2)) == pods
        )

    def is_fixed():
        return site.get("StatefulSet", "db")["spec"]["serviceName"] == "db-peers"

    interrupt_and_recover(
        site.cluster, Broken(f"statefulset-service/{site.namespace}/db", is_fixed, is_whole), case
    )


@each_interruption(writes=2)
def test_recreating_a_claim(site, case):
    site.storage_class("local")
    site.volume("disk", "local")
    site.create(objects.pvc, "data", storageClassName="lcoal")
    site.mount("web", "data")

    def claim():
        return site.get("PersistentVolumeClaim", "data")

    broken = Broken(
        f"pvc-pending/{site.namespace}/data",
        lambda: claim()["status"]["phase"] == "Bound",
        lambda: "deletionTimestamp" not in claim()["metadata"],
    )
    interrupt_and_recover(site.cluster, broken, case)


@each_interruption(writes=2)
def test_rolling_a_statefulset_back(site, case):
    """Every other fix of a StatefulSet's template takes these same steps."""
    site.deploy("db", 2, objects.statefulset)
    bad = [
        {
            "op": "replace",
            "path": "/spec/template/spec/containers/0/image",
            "value": "registry.example.com/unready:2",
        }
    ]
    site.api.patch("StatefulSet", "db", site.namespace, bad)

    def images():
        return [
            pod["spec"]["containers"][0]["image"] for pod in observe.live_pods(site.cluster, site.namespace)
        ]

    eventually(
        lambda: "unready" in str(images()) and site.get("Pod", "db-1")["status"].get("phase") == "Running"
    )
    broken = Broken(
        f"stuck-rollout/statefulset/{site.namespace}/db",
        lambda: images() == [objects.IMAGE] * 2,
        lambda: len(images()) == 2 and images()[0] == objects.IMAGE,
    )
    interrupt_and_recover(site.cluster, broken, case)
