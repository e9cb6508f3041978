"""A DaemonSet's pod that finds no room on its node."""

import pytest

from e2e.lab import eventually, faults, objects, observe

APPLY = ("apply", "daemonset-pending", "--min-age=0s", "--yes")
UNDO = ("undo", "--yes", "--max-risk=disruptive")


@pytest.fixture
def fault(cluster, namespace):
    return faults.full_node(cluster, namespace)


def pods_on(cluster, namespace, node):
    return {
        pod["metadata"]["name"]
        for pod in observe.live_pods(cluster, namespace)
        if pod["spec"].get("nodeName") == node
    }


def has_daemon(cluster, namespace, node, name="node-exporter"):
    return any(pod.startswith(name) for pod in pods_on(cluster, namespace, node))


def cordon_state(cluster, name):
    node = cluster.api.get("Node", name)
    return node["spec"].get("unschedulable", False), "kubectl-fixit/run" in node["metadata"].get(
        "annotations", {}
    )


def finding(cluster):
    [only] = (
        cluster.fixit("diagnose", "daemonset-pending", "--min-age=0s", "-o", "json")
        .expect(1)
        .json["findings"]
    )
    return only


@pytest.mark.proves("daemonset-pending", "evict")
def test_evicting_one_harmless_pod_makes_room(cluster, namespace, fault):
    assert finding(cluster)["summary"] == "No pod on worker-1: the node runs 4 of its 4 allowed pods."
    assert cluster.fixit("diagnose", "daemonset-pending").expect(0)  # It is seconds old.
    before = pods_on(cluster, namespace, fault.node)
    assert (
        "The server accepted a dry run"
        in cluster.fixit("apply", "daemonset-pending", "--min-age=0s", "--dry-run").expect(0).stdout
    )
    assert (
        "outside the namespace"
        in cluster.fixit(*APPLY, "--max-risk=disruptive", "-n", namespace).expect(3).stdout
    )
    assert pods_on(cluster, namespace, fault.node) == before

    cluster.fixit(*APPLY, "--max-risk=disruptive").expect(0)
    assert has_daemon(cluster, namespace, fault.node)
    [evicted] = before - pods_on(cluster, namespace, fault.node)
    assert evicted in fault.movable_pods
    assert cordon_state(cluster, fault.node) == (False, False)
    assert len(observe.wait_for_ready_pods(cluster, namespace, "app=web", 2)) == 2

    cluster.api.patch("Node", fault.node, body={"spec": {"unschedulable": True}})
    assert "not moved back" in cluster.fixit(*UNDO).expect(0).stdout
    assert cordon_state(cluster, fault.node) == (True, False), "a later cordon is not ours to lift"


def test_a_cordon_that_was_there_stays_and_a_rival_is_counted(cluster, namespace, fault):
    cluster.api.patch("Node", fault.node, body={"spec": {"unschedulable": True}})
    cluster.api.create(objects.daemonset("logs", namespace))
    eventually(lambda: observe.unschedulable_pods(cluster, namespace, "app=logs"))

    result = cluster.fixit(
        "apply", f"daemonset-pending/{namespace}/node-exporter", *APPLY[2:], "--max-risk=disruptive"
    )
    assert "room is made for that too" in result.expect(0).stdout
    assert has_daemon(cluster, namespace, fault.node)
    assert {fault.bare_pod, fault.guarded_pod} <= pods_on(cluster, namespace, fault.node)
    assert cordon_state(cluster, fault.node) == (True, False)


def test_no_eviction_where_admission_would_refuse_the_replacement(cluster, namespace, fault, proxy):
    labels = {"pod-security.kubernetes.io/enforce": "restricted"}
    cluster.api.patch("Namespace", namespace, body={"metadata": {"labels": labels}})
    assert "violates PodSecurity" in proxy.fixit(*APPLY, "--max-risk=disruptive").expect(3).stdout
    assert proxy.writes == []


def test_an_eviction_after_which_nothing_binds_is_reported_and_uncordoned(cluster, namespace, fault):
    with cluster.scheduler.paused():
        result = cluster.fixit(*APPLY, "--max-risk=disruptive", "--timeout=2s").expect(5)
    assert "has no pod on worker-1" in result.stdout
    assert cordon_state(cluster, fault.node) == (False, False)


def test_a_replacement_that_never_comes_is_reported(cluster, namespace, fault):
    with cluster.controllers.paused():
        result = cluster.fixit(*APPLY, "--max-risk=disruptive", "--timeout=12s").expect(5)
    assert "has 1 of 2 pods ready" in result.stdout
    assert cordon_state(cluster, fault.node) == (False, False)


@pytest.mark.proves("daemonset-pending", "priority")
def test_priority_displaces_a_pod_and_is_irreversible_beside_a_bare_one(cluster, namespace, fault):
    priority = (*APPLY, "--strategy=priority")
    assert (
        f"Nothing would bring back {namespace}/bare"
        in cluster.fixit(*priority, "--max-risk=disruptive").expect(3).stdout
    )

    cluster.fixit(*priority, "--max-risk=irreversible").expect(0)
    assert has_daemon(cluster, namespace, fault.node)

    cluster.fixit(*UNDO).expect(0)
    assert (
        "priorityClassName"
        not in cluster.api.get("DaemonSet", fault.daemonset, namespace)["spec"]["template"]["spec"]
    )


@pytest.mark.proves("daemonset-pending", "tolerate")
def test_the_renamed_control_plane_taint_is_tolerated(cluster, namespace):
    cluster.add_node(
        "cp-1", taints=[{"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}]
    )
    cluster.add_node("gpu-1", taints=[{"key": "gpu", "effect": "NoSchedule"}])
    old = [{"key": "node-role.kubernetes.io/master", "effect": "NoSchedule"}]
    cluster.api.create(objects.daemonset("agent", namespace, tolerations=old))
    cluster.api.create(objects.daemonset("workers-only", namespace))
    assert finding(cluster)["id"] == f"daemonset-pending/{namespace}/agent"

    cluster.fixit(*APPLY, "--max-risk=disruptive").expect(0)
    assert has_daemon(cluster, namespace, "cp-1", "agent")
    assert pods_on(cluster, namespace, "gpu-1") == set()

    cluster.fixit(*UNDO).expect(0)
    assert cluster.api.get("DaemonSet", "agent", namespace)["spec"]["template"]["spec"]["tolerations"] == old
