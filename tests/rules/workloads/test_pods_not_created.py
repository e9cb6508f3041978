import pytest

from tests.rules.parts import check_dump
from tests.support import evidence_of, findings_of, obj
from tests.workload_objects import (
    condition,
    event,
    pod,
    pod_spec,
    workload,
)

FORBIDDEN = 'pods "web-h1-" is forbidden: '
QUOTA = (
    "exceeded quota: team, requested: limits.memory=1Gi,pods=1, "
    "used: limits.memory=1536Mi,pods=4, limited: limits.memory=2Gi,pods=4"
)


def found(*objects):
    return findings_of(evidence_of(*objects), "pods-not-created")


def refused(message, age=600, **fields):
    status = {"conditions": [condition("ReplicaFailure", True, age, message=message)]}
    return workload(pod_spec(), status=status, **fields)


def test_a_quota_comes_with_its_numbers():
    (finding,) = found(refused(FORBIDDEN + QUOTA))
    assert "limits.memory 1536Mi of 2Gi used, 1Gi more asked; pods 4 of 4 used" in finding.cause
    assert "raise limits.memory to 2.5Gi and pods to 5" in finding.fixes[0].manual[1]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (FORBIDDEN + "failed quota: team: must specify limits.cpu for: main", "state limits.cpu"),
        (FORBIDDEN + 'violates PodSecurity "baseline:latest": host namespaces', "forbids: host namespaces"),
        (FORBIDDEN + "maximum cpu usage per Container is 1, but limit is 2", "LimitRange"),
        (FORBIDDEN + "no PriorityClass with name gold was found", "PriorityClass gold"),
        (
            'admission webhook "policy.example.com" denied the request: {no}\nlatest',
            "denies them: {no} latest",
        ),
        ('Internal error occurred: failed calling webhook "a.example.com": EOF', "does not answer: EOF"),
        (FORBIDDEN + "something new", "refuses them: something new"),
    ],
)
def test_each_refusal_is_named(message, cause):
    assert cause in found(refused(message))[0].cause


@pytest.mark.parametrize(
    ("kind", "status"), [("StatefulSet", {}), ("DaemonSet", {"desiredNumberScheduled": 2}), ("Job", {})]
)
def test_other_kinds_are_known_by_their_events(kind, status):
    owner = workload(pod_spec(), kind, status=status)
    assert found(owner) == []
    assert (
        "Quota team"
        in found(owner, event(owner, "FailedCreate", f"Error creating: {FORBIDDEN}{QUOTA}"))[0].cause
    )


def test_a_refusal_that_is_young_or_overtaken_is_healthy():
    assert found(refused(QUOTA, age=10)) == []
    assert found(refused(QUOTA, replicas=0)) == []
    advancing = refused(QUOTA)
    assert found(advancing, pod(advancing, age=5)) == []
    stateful = workload(pod_spec(), "StatefulSet", replicas=3, status={"replicas": 1})
    assert found(stateful, event(stateful, "FailedCreate", QUOTA, age=900), pod(stateful)) == []
    done = workload(pod_spec(), "Job", status={"conditions": [condition("Complete", True)]})
    assert found(done, event(done, "FailedCreate", QUOTA)) == []


def test_a_dump_shows_a_daemonset_that_a_priority_quota_left_with_no_status(tmp_path):
    daemon = workload(pod_spec(), "DaemonSet", status={"observedGeneration": 9})
    said = "insufficient quota to match these scopes: [{PriorityClass In [system-node-critical]}]"
    (finding,) = check_dump("pods-not-created", tmp_path, daemon, event(daemon, "FailedCreate", said))
    assert finding.cause.endswith("a quota covers them: system-node-critical.")


def test_a_dump_without_events_is_held_against_the_namespaces_level(tmp_path):
    def findings(level):
        daemon = workload(pod_spec(hostNetwork=True), "DaemonSet", status={"desiredNumberScheduled": 2})
        labels = {"labels": {"pod-security.kubernetes.io/enforce": level}}
        namespace = obj("v1", "Namespace", daemon["metadata"]["namespace"], meta=labels)
        return check_dump("pods-not-created", tmp_path, daemon, namespace)

    (finding,) = findings("baseline")
    assert "forbids: hostNetwork" in finding.cause and not finding.confirmed
    assert findings("privileged") == []
