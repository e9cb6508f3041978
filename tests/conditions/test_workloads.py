import pytest

from kubectl_fixit.conditions import unmet
from kubectl_fixit.conditions.workloads import pods_recovered, rolled_out
from kubectl_fixit.model.records import ref_of
from tests.support import evidence_of
from tests.workload_objects import (
    deployed,
    ended,
    pod,
    pod_spec,
    replica_set,
    running,
    workload,
)

DONE = {"observedGeneration": 2, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1}


def trouble(test, owner, *others, denied=(), **arguments):
    return unmet(test.of(ref_of(owner), **arguments), evidence_of(owner, *others, denied=denied))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"observedGeneration": 1}, "not yet seen"),
        ({"updatedReplicas": 0}, "updated 0 of 1"),
        ({"readyReplicas": 0}, "0 of 1 pods ready"),
        ({"replicas": 2}, "has 2 pods"),
    ],
)
def test_a_rollout_is_done_only_when_all_of_it_is(change, words):
    assert trouble(rolled_out, workload(pod_spec(), status=DONE, meta={"generation": 2})) is None
    assert words in trouble(rolled_out, workload(pod_spec(), status=DONE | change, meta={"generation": 2}))


def test_one_ready_reading_is_no_recovery():
    assert trouble(pods_recovered, *deployed(pod_spec(), running(since=11), status=DONE), seconds=10) is None
    just_restarted = deployed(pod_spec(), running(since=2, restarts=1, last=ended()), status=DONE)
    assert "after 1 restart" in trouble(pods_recovered, *just_restarted, seconds=10)
    assert "could not be read" in trouble(pods_recovered, *just_restarted, denied=["Pod"])


def test_a_few_new_pods_verify_a_large_rollout_and_old_ones_do_not():
    deployment = workload(pod_spec(), replicas=100)
    old, new = replica_set(deployment, 1), replica_set(deployment, 2)
    objects = [deployment, old, new, *(pod(old, suffix=number) for number in range(90))]
    assert "0 of 100 new pods" in trouble(pods_recovered, *objects)
    assert trouble(pods_recovered, *objects, *(pod(new, suffix=number) for number in range(3))) is None
