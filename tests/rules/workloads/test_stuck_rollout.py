import pytest

from kubectl_fixit.model.steps import Delete, Patch, Wait
from tests.support import evidence_of, findings_of, owned_by
from tests.workload_objects import (
    backing_off,
    condition,
    deployed,
    event,
    named,
    pod,
    pod_spec,
    replica_set,
    running,
    strategies,
    template,
    waiting,
    workload,
    written,
)

UNREADY = running(ready=False)
OLD = pod_spec({"image": "web:1"})
HASH = "controller-revision-hash"


def found(*objects, rule="stuck-rollout"):
    return findings_of(evidence_of(*objects), rule)


def progress(reason, ready=1):
    return {"readyReplicas": ready, "conditions": [condition("Progressing", True, reason=reason)]}


def rollout(reason="ProgressDeadlineExceeded", spec=None, old=OLD, **fields):
    deployment = workload(spec or pod_spec(), status=progress(reason), **fields)
    first, third = replica_set(deployment, 1, old), replica_set(deployment, 3)
    second = replica_set(deployment, 2, pod_spec({"image": "web:also-bad"}))
    return [deployment, first, second, third, pod(first), pod(third, UNREADY, node="worker-2")]


def stateful(pod_revision, age=900, **fields):
    status = {"currentRevision": "web-1", "updateRevision": "web-2", "replicas": 1}
    owner = workload(pod_spec(), "StatefulSet", status=status, **fields)
    revisions = [
        named(
            "ControllerRevision", f"web-{number}", "apps/v1", meta=owned_by(owner), revision=number, data=data
        )
        for number, spec in ((1, OLD), (2, pod_spec()))
        for data in [{"spec": {"template": template(spec) | {"$patch": "replace"}}}]
    ]
    return [owner, *revisions, pod(owner, UNREADY, "0", age, {HASH: pod_revision})]


def test_the_rollback_skips_to_the_revision_that_serves():
    (finding,) = found(*rollout())
    assert written(finding.fixes[0]) == {"/containers/0/image": "web:1"}


def test_with_no_old_pod_left_a_revision_whose_pods_failed_is_skipped():
    deployment, first, second, third, _, new = rollout()
    (finding,) = found(deployment, first, second, third, new, event(pod(second), "Failed"))
    assert written(finding.fixes[0]) == {"/containers/0/image": "web:1"}
    assert "No pod of revision 1" in finding.fixes[0].consequences[0]


def test_no_rollback_when_other_pods_of_the_revision_work():
    objects = rollout()
    assert strategies(found(*objects, pod(objects[3], suffix="b"))[0]) == ["manual"]


@pytest.mark.parametrize(("age", "offered"), [(600, ["manual", "rollback"]), (30 * 86400, ["manual"])])
def test_a_revision_that_rolled_out_is_not_rolled_back_by_default(age, offered):
    deployment = workload(pod_spec(), status=progress("NewReplicaSetAvailable"))
    old, new = replica_set(deployment, 1, OLD), replica_set(deployment, 2, age=age)
    assert strategies(found(deployment, old, new, pod(new, backing_off()), rule="crash-loop")[0]) == offered


@pytest.mark.parametrize(
    "objects",
    [
        rollout("ReplicaSetUpdated"),
        rollout(paused=True),
        rollout(replicas=0),
        stateful("web-2", age=300),
        stateful("web-1", age=300),
        stateful("web-1", age=300, updateStrategy={"type": "OnDelete"}),
    ],
)
def test_slow_paused_and_idle_are_not_stuck(objects):
    assert found(*objects) == []


def test_a_workload_with_no_ready_pod_for_its_whole_deadline_is_reported():
    objects = deployed(pod_spec(), UNREADY, status=progress("NewReplicaSetAvailable", ready=0))
    (finding,) = found(*objects, event(objects[-1], "Unhealthy", "Readiness probe failed: statuscode: 503"))
    assert finding.summary.startswith("No pod becomes ready") and "503" in finding.evidence[0]


def test_a_stateful_rollback_deletes_the_bad_pod_after_the_controller_has_seen_it():
    fix = found(*stateful("web-2"))[0].fixes[0]
    assert [type(step) for step in fix.steps] == [Patch, Wait, Delete, Wait]
    assert written(fix) == {"/containers/0/image": "web:1"}


def test_a_stateful_pod_of_an_older_template_is_replaced():
    assert strategies(found(*stateful("web-1"))[0]) == ["replace-pod"]


def test_a_paused_deployment_refuses_a_change_of_template():
    deployment = workload(pod_spec(), paused=True, status=progress("DeploymentPaused"))
    old, new = replica_set(deployment, 1, OLD), replica_set(deployment, 2)
    (finding,) = found(deployment, old, new, pod(old), pod(new, backing_off()), rule="crash-loop")
    assert "rollout resume" in finding.fixes[0].refusal


@pytest.mark.parametrize(("replicas", "strategy"), [(1, "recreate"), (2, "manual")])
def test_recreate_is_only_for_one_replica_whose_old_pod_holds_the_volume(replicas, strategy):
    spec = pod_spec(volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}])
    *objects, old, _ = rollout("ReplicaSetUpdated", spec, spec, replicas=replicas)
    new = pod(objects[-1], waiting("ContainerCreating"), node="worker-2")
    blocked = event(new, "FailedAttachVolume", 'Multi-Attach error for volume "pv-1"')
    assert strategies(found(*objects, old, new, blocked)[0]) == [strategy]
    assert found(*objects, old, new) == []
    assert found(*objects, new, blocked) == []


def test_one_pod_whose_sandbox_keeps_failing_is_reported_with_its_node():
    status = {"desiredNumberScheduled": 2, "numberReady": 1, "observedGeneration": 9}
    daemon = workload(pod_spec(), "DaemonSet", status=status)
    stuck = pod(daemon, age=900) | {"status": {"phase": "Pending"}}
    failure = event(stuck, "FailedCreatePodSandBox", "failed to assign an IP address")
    (finding,) = findings_of(evidence_of(daemon, stuck, failure), "stuck-rollout")
    assert finding.evidence[:2] == ["failed to assign an IP address", "Pods: web-a on worker-1"]
    assert findings_of(evidence_of(daemon, stuck), "stuck-rollout") == []
