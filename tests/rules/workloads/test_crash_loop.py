import pytest

from kubectl_fixit.model.ref import Ref
from tests.support import evidence_of, findings_of
from tests.workload_objects import (
    backing_off,
    deployed,
    ended,
    event,
    pod,
    pod_spec,
    replica_set,
    running,
    strategies,
)


def found(*objects, **options):
    return findings_of(evidence_of(*objects, **options), "crash-loop")


def test_many_pods_make_one_finding_with_the_end_of_one_log():
    deployment, revision, _ = deployed(pod_spec(), None)
    pods = [pod(revision, backing_off(3), suffix) for suffix in "abc"]
    log = "\n".join(f"line {number}" for number in range(40))
    (finding,) = found(deployment, revision, *pods, pod_logs={"web-h1-a": log, "web-h1-b": "other"})
    assert finding.object == Ref("Deployment", "web", "shop")
    assert "3 pods" in finding.summary
    assert finding.cause == "It exits with code 3 after 2s. Its last line: line 39"
    assert finding.evidence[:5] == [f"Log: line {number}" for number in range(35, 40)]
    assert strategies(finding) == ["manual"]


@pytest.mark.parametrize(
    "state",
    [
        {"restartCount": 4, "state": ended()},
        running(since=1, restarts=4, last=ended(finished=41)),
        running(ready=False, since=1, restarts=4, last=ended(finished=2)),
    ],
)
def test_a_loop_is_seen_between_back_offs(state):
    assert len(found(*deployed(pod_spec(), state))) == 1


@pytest.mark.parametrize(
    "state",
    [
        running(since=86400, restarts=40, last=ended(finished=86500)),
        running(since=30, restarts=4, last=ended(finished=70)),
        running(since=1, restarts=9, last=ended(ran=86400, finished=2)),
        {"restartCount": 0, "state": ended()},
    ],
)
def test_old_restarts_a_recovery_and_a_single_crash_are_healthy(state):
    assert found(*deployed(pod_spec(), state)) == []


def test_an_init_container_that_succeeded_after_retries_is_healthy():
    bare = pod(pod_spec(initContainers=[{"name": "wait"}]))
    bare["status"]["initContainerStatuses"] = [
        {"name": "wait", "restartCount": 6, "state": ended(0, "Completed")}
    ]
    assert found(bare) == []
    bare["status"]["initContainerStatuses"][0]["state"] = ended(1)
    assert "Container wait" in found(bare)[0].summary


def test_a_young_pod_gets_time():
    assert found(pod(pod_spec(), backing_off(), age=30)) == []


def test_pods_that_a_rollout_is_replacing_are_left_alone():
    deployment, old, crashing = deployed(pod_spec(), backing_off())
    assert found(deployment, old, crashing, replica_set(deployment, 2)) == []


def test_a_probe_that_kills_it_is_named():
    objects = deployed(pod_spec(), backing_off(137))
    killer = event(objects[-1], "Unhealthy", "Liveness probe failed: HTTP probe failed with statuscode: 404")
    assert "statuscode: 404" in found(*objects, killer)[0].cause


def test_a_wrong_architecture_is_read_from_the_log():
    logs = {"web-h1-a": "exec /app: exec format error"}
    assert "processor of worker-1" in found(*deployed(pod_spec(), backing_off(255)), pod_logs=logs)[0].cause


def test_logs_are_read_for_a_bounded_number_of_workloads():
    names = [f"web{number}" for number in range(30)]
    objects = [each for name in names for each in deployed(pod_spec(), backing_off(), name=name)]
    findings = found(*objects, pod_logs={f"{name}-h1-a": "panic" for name in names})
    assert (len(findings), sum("panic" in each.cause for each in findings)) == (30, 20)
