"""Stuck rollouts, refused pods, scheduling and budgets, with the real controllers and scheduler."""

import contextlib

import pytest

from e2e.lab import eventually, objects, observe, status
from e2e.lab.api import ApiError
from e2e.lab.cluster import Cluster
from e2e.lab.kubelets import STATE
from e2e.workloads.scene import Scene, strategies, words

SLOW = True
NEVER_READY = {"image": "registry.example.com/unready:1"}
DRIVER = "disks.example.com"


@pytest.fixture(scope="module")
def cluster():
    with Cluster(controller_flags=["--horizontal-pod-autoscaler-sync-period=1s"]) as running:
        yield running


@pytest.fixture
def scene(cluster, namespace):
    cluster.add_node("worker-1", labels={"disktype": "premium"})
    return Scene(cluster, namespace)


def requesting(cpu):
    return {"resources": {"requests": {"cpu": cpu}}}


def add_quota(scene, **hard):
    scene.api.create(objects.manifest("v1", "ResourceQuota", "team", scene.namespace, spec={"hard": hard}))
    eventually(lambda: scene.api.get("ResourceQuota", "team", scene.namespace)["status"].get("used"))


@pytest.mark.proves("stuck-rollout", "rollback")
@pytest.mark.parametrize("kind", ["Deployment", "StatefulSet", "DaemonSet"])
def test_a_revision_that_never_gets_ready_is_rolled_back(scene, kind):
    scene.kind = kind
    scene.cluster.add_node("worker-2")
    sizes = {"Deployment": {"replicas": 2, "progressDeadlineSeconds": 1}, "StatefulSet": {"replicas": 2}}
    scene.deploy(sizes.get(kind))
    good = scene.release(NEVER_READY)

    assert scene.finding("stuck-rollout")["fixes"][0]["summary"] == "roll back to revision 1"
    assert scene.repair_and_undo("stuck-rollout")["template"] == good


def test_a_stateful_pod_is_not_deleted_until_its_controller_has_seen_the_rollback(scene):
    scene.kind = "StatefulSet"
    scene.deploy({"replicas": 2})
    scene.release(NEVER_READY)
    scene.finding("stuck-rollout")
    pods = {pod["metadata"]["uid"] for pod in scene.pods}

    with scene.cluster.controllers.paused():
        scene.apply("stuck-rollout", timeout="1s").expect(4)
    assert scene.container["image"] == NEVER_READY["image"]
    assert {pod["metadata"]["uid"] for pod in scene.pods} == pods


@pytest.mark.proves("stuck-rollout", "replace-pod")
def test_a_stateful_pod_that_outlives_the_correction_of_its_template_is_replaced(scene):
    scene.kind = "StatefulSet"
    scene.deploy()
    good = scene.release(NEVER_READY)
    eventually(
        lambda: [pod["spec"]["containers"][0]["image"] for pod in scene.pods] == [NEVER_READY["image"]]
    )
    scene.api.patch("StatefulSet", "web", scene.namespace, {"spec": {"template": good}})

    assert strategies(scene.finding("stuck-rollout")) == ["replace-pod"]
    scene.apply("stuck-rollout").expect(0)
    assert scene.is_rolled_out()
    assert "cannot be brought back" in scene.undo().output
    assert scene.is_rolled_out()


def attach_and_start_pods(scene):
    """Play the disk's driver, and kubelets that start a pod only once its disk is attached."""
    api = scene.api
    attached = set()
    for attachment in api.list("VolumeAttachment"):
        body = {"status": {"attached": True}}
        api.unless_gone(api.patch, "VolumeAttachment", attachment["metadata"]["name"], None, body, "status")
        attached.add(attachment["spec"]["nodeName"])
    for pod in api.list("Pod", scene.namespace):
        name = pod["metadata"]["name"]
        with contextlib.suppress(ApiError):
            if "deletionTimestamp" in pod["metadata"]:
                api.delete("Pod", name, scene.namespace, gracePeriodSeconds=0)
            elif pod["spec"].get("nodeName") in attached and not status.is_ready(pod):
                report = status.pod_status(pod, "198.51.100.10", "10.244.10.2", ready=True)
                api.patch("Pod", name, scene.namespace, {"status": report}, "status")


@pytest.mark.proves("stuck-rollout", "recreate")
def test_a_new_pod_that_waits_for_the_old_pods_disk_gets_it_under_recreate(scene):
    api, namespace = scene.api, scene.namespace
    scene.cluster.add_node("worker-2")
    for node in ("worker-1", "worker-2"):
        managed = {"volumes.kubernetes.io/controller-managed-attach-detach": "true"}
        api.patch("Node", node, None, {"metadata": {"annotations": managed}})
    disk = {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"]}
    disk["csi"] = {"driver": DRIVER, "volumeHandle": "disk-1"}
    api.create(objects.manifest("v1", "PersistentVolume", "disk-1", spec=disk))
    scene.create(objects.pvc, "data")
    eventually(lambda: api.get("PersistentVolumeClaim", "data", namespace)["status"]["phase"] == "Bound")
    scene.deploy(
        annotations={STATE: "untouched"},
        nodeSelector={"kubernetes.io/hostname": "worker-1"},
        volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}],
        container={"volumeMounts": [{"name": "data", "mountPath": "/data"}]},
    )
    eventually(lambda: attach_and_start_pods(scene) or scene.is_rolled_out())
    scene.release(nodeSelector={"kubernetes.io/hostname": "worker-2"})
    assert "Multi-Attach" in words(scene.finding("stuck-rollout"))
    rolling = scene.workload["spec"]["strategy"]

    flags = ("-n", namespace, "--min-age=0s", "--yes", "--max-risk=disruptive")
    running = scene.cluster.start_fixit("apply", "stuck-rollout", *flags)
    eventually(lambda: attach_and_start_pods(scene) or running.poll() is not None)
    running.result().expect(0)
    assert [pod["spec"]["nodeName"] for pod in scene.pods] == ["worker-2"]
    assert scene.workload["spec"]["strategy"] == {"type": "Recreate"}

    scene.undo().expect(0)
    assert scene.workload["spec"]["strategy"] == rolling


def test_a_full_quota_is_reported_with_its_numbers_for_every_kind(scene):
    add_quota(scene, **{"requests.cpu": "1"})
    scene.create(objects.service, "statefulset", clusterIP="None")
    for builder in (objects.deployment, objects.statefulset, objects.daemonset, objects.job):
        scene.create(builder, builder.__name__, container=requesting("1500m"))

    for finding in scene.several("pods-not-created", 4):
        assert finding["cause"] == "Quota team is full: requests.cpu 0 of 1 used, 1500m more asked."
    assert "raise requests.cpu to 1500m" in scene.apply("pods-not-created").expect(1).output


@pytest.mark.proves("pods-not-created", "rollback")
def test_a_release_that_pod_security_refuses_can_be_rolled_back(scene):
    labels = {"pod-security.kubernetes.io/enforce": "baseline"}
    scene.api.patch("Namespace", scene.namespace, None, {"metadata": {"labels": labels}})
    scene.deploy()
    good = scene.release({"securityContext": {"privileged": True}})

    finding = scene.finding("pods-not-created")
    assert "baseline" in finding["cause"] and "privileged" in finding["cause"]
    assert strategies(finding) == ["manual", "rollback"]
    assert scene.repair_and_undo("pods-not-created", "--strategy=rollback")["template"] == good


@pytest.mark.proves("missing-config", "correct-reference")
def test_a_misspelt_service_account_is_one_finding_and_is_corrected(scene):
    scene.api.create(objects.manifest("v1", "ServiceAccount", "checkout", scene.namespace))
    scene.deploy(serviceAccountName="chekout")
    scene.finding("missing-config")
    assert scene.repair_and_undo("missing-config")["template"]["spec"]["serviceAccountName"] == "checkout"


@pytest.mark.proves("pod-unschedulable", "correct-selector")
def test_a_misspelt_node_label_is_corrected(scene):
    scene.deploy({"replicas": 2}, nodeSelector={"disktype": "premuim"})
    assert "there is disktype=premium" in scene.finding("pod-unschedulable")["cause"]
    repaired = scene.repair_and_undo("pod-unschedulable")
    assert repaired["template"]["spec"]["nodeSelector"] == {"disktype": "premium"}


@pytest.mark.proves("pod-unschedulable", "rollback")
def test_a_release_that_fits_no_node_names_each_obstacle_and_is_rolled_back(scene):
    scene.cluster.add_node("small", cpu="2")
    scene.cluster.add_node("gpu", cpu="16", taints=[{"key": "gpu", "effect": "NoSchedule"}])
    scene.deploy()
    good = scene.release(requesting("6"))

    text = words(scene.finding("pod-unschedulable"))
    assert "closest fit is worker-1, where the pod requests 6 cpu, and 4 of 4 is free" in text
    assert "2 nodes are short of cpu" in text and "1 node is tainted gpu:NoSchedule" in text
    assert scene.repair_and_undo("pod-unschedulable")["template"] == good


def can_evict(scene):
    name = scene.pods[0]["metadata"]["name"]
    eviction = objects.manifest("policy/v1", "Eviction", name, scene.namespace)
    try:
        scene.api.request(
            "POST", scene.api.path("Pod", name, scene.namespace, "eviction"), eviction, dryRun="All"
        )
    except ApiError as error:
        assert error.status == 429, error
        return False
    return True


def blocked_drain(scene, **options):
    scene.deploy(**options)
    scene.create(objects.pdb)
    eventually(
        lambda: scene.api.get("PodDisruptionBudget", "web", scene.namespace)["status"]["currentHealthy"]
    )
    assert not can_evict(scene)
    return scene.finding("pdb-blocks-drain")


@pytest.mark.proves("pdb-blocks-drain", "scale-up")
@pytest.mark.proves("pdb-blocks-drain", "allow-one")
@pytest.mark.parametrize(("strategy", "replicas"), [("scale-up", 2), ("allow-one", 1)])
def test_a_budget_that_blocks_every_eviction_is_opened(scene, strategy, replicas):
    assert blocked_drain(scene)["severity"] == "warning"

    scene.apply("pdb-blocks-drain", f"--strategy={strategy}").expect(0)
    assert can_evict(scene)
    assert len(scene.pods) == replicas
    assert scene.findings() == []

    scene.undo().expect(0)
    eventually(lambda: not can_evict(scene))


@pytest.mark.proves("pdb-blocks-drain", "scale-up")
def test_replicas_that_an_autoscaler_owns_are_raised_through_it(scene):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    spec = {"scaleTargetRef": target, "minReplicas": 1, "maxReplicas": 4}
    blocked_drain(scene)
    scene.api.create(
        objects.manifest("autoscaling/v1", "HorizontalPodAutoscaler", "web", scene.namespace, spec=spec)
    )

    scene.apply("pdb-blocks-drain").expect(0)
    assert can_evict(scene)
    assert scene.api.get("HorizontalPodAutoscaler", "web", scene.namespace)["spec"]["minReplicas"] == 2
    scene.undo().expect(0)
    assert scene.api.get("HorizontalPodAutoscaler", "web", scene.namespace)["spec"]["minReplicas"] == 1


def test_a_replica_that_finds_no_room_is_taken_back(scene):
    blocked_drain(scene, container=requesting("3"))
    assert "allows no eviction" in scene.apply("pdb-blocks-drain", timeout="2s").expect(4).output
    assert scene.workload["spec"]["replicas"] == 1


def test_a_busy_healthy_namespace_has_no_finding(scene):
    scene.deploy({"replicas": 2})
    scene.create(objects.pdb)
    scene.release(NEVER_READY)  # Well within its deadline.
    scene.create(objects.deployment, "idle", 0, nodeSelector={"pool": "absent"})
    scene.create(objects.pdb, "idle")
    scene.create(objects.pod, "gated", schedulingGates=[{"name": "example.com/queue"}])
    scene.create(objects.job, "done", annotations={STATE: "succeeded"})
    scene.api.create(objects.merged(objects.job("later", scene.namespace), {"spec": {"suspend": True}}))
    scene.create(objects.pod, "scaling-up", container=requesting("64"))
    (pod,) = eventually(lambda: observe.unschedulable_pods(scene.cluster, scene.namespace))
    eventually(lambda: len(scene.pods) == 3)
    assert scene.finding("pod-unschedulable")["object"]["name"] == "scaling-up"

    about = {"kind": "Pod", **{key: pod["metadata"][key] for key in ("name", "namespace", "uid")}}
    promise = {
        "involvedObject": about,
        "type": "Normal",
        "reason": "TriggeredScaleUp",
        "lastTimestamp": status.now(),
    }
    scene.api.create(objects.manifest("v1", "Event", "scale-up", scene.namespace, **promise))
    assert scene.findings() == []
