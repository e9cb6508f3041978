import pytest

from kubectl_fixit.model.evidence import Given
from tests.support import evidence_of, findings_of
from tests.workload_objects import (
    event,
    node,
    pod,
    pod_spec,
    replica_set,
    strategies,
    unscheduled,
    workload,
    written,
)

TAINT = {"key": "gpu", "effect": "NoSchedule"}


def found(*objects, **values):
    return findings_of(evidence_of(*objects, given=Given(values=values)), "pod-unschedulable")


def pending(spec, **options):
    deployment = workload(spec)
    revision = replica_set(deployment, 1)
    return [deployment, revision, unscheduled(revision, **options)]


def asking(cpu, **spec):
    return pod_spec({"resources": {"requests": {"cpu": cpu}}}, **spec)


def affinity(key, *values):
    terms = [{"matchExpressions": [{"key": key, "operator": "In", "values": list(values)}]}]
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}


def test_nodes_are_grouped_by_obstacle_and_the_closest_gets_its_numbers():
    nodes = [node(f"small-{number}", cpu="1") for number in range(50)]
    nodes += [
        node("busy"),
        node("gpu", taints=[TAINT]),
        node("resting", unschedulable=True),
        node("full", pods=0, cpu="2"),
    ]
    neighbour = workload(asking("1500m"), name="api")
    finished = pod(neighbour, suffix="b", node="busy") | {"status": {"phase": "Succeeded"}}
    (finding,) = found(*pending(asking("3")), *nodes, pod(neighbour, node="busy"), finished)
    assert finding.cause == "The closest fit is busy, where the pod requests 3 cpu, and 2500m of 4 is free."
    assert finding.evidence[:4] == [
        "51 nodes are short of cpu: busy, small-0, small-1 and 48 more",
        "1 node is at the pod limit and short of cpu: full",
        "1 node is cordoned: resting",
        "1 node is tainted gpu:NoSchedule: gpu",
    ]


def test_a_user_who_cannot_list_nodes_gets_the_schedulers_words():
    evidence = evidence_of(*pending(asking("9"), message="1 Insufficient cpu."), node(), denied=["Node"])
    assert findings_of(evidence, "pod-unschedulable")[0].cause == "The scheduler says: 1 Insufficient cpu."


def test_anti_affinity_and_host_ports_are_weighed():
    term = {"topologyKey": "host", "labelSelector": {"matchLabels": {"app": "web"}}}
    apart = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    objects = pending(pod_spec({"ports": [{"containerPort": 80, "hostPort": 80}]}, affinity=apart))
    (finding,) = found(*objects, pod(objects[1], suffix="b"), node(labels={"host": "worker-1"}))
    assert "host port" in finding.evidence[0] and "anti-affinity" in finding.evidence[0]


def test_what_is_not_weighed_here_is_quoted_from_the_scheduler():
    message = "0/1 nodes are available: 1 node(s) had volume node affinity conflict. preemption: not helpful"
    assert found(*pending(pod_spec(), message=message), node())[0].cause.endswith("affinity conflict.")


@pytest.mark.parametrize(
    ("spec", "values"),
    [
        (pod_spec(nodeSelector={"disktype": "premuim"}), ["premium"]),
        (pod_spec(nodeSelector={"disk-type": "premium"}), [None, "premium"]),
        (pod_spec(nodeSelector={"beta.kubernetes.io/os": "linux"}), [None, "linux"]),
        (pod_spec(affinity=affinity("disktype", "basic", "Premium")), ["premium"]),
    ],
)
def test_a_near_miss_is_corrected(spec, values):
    (finding,) = found(*pending(spec), node(labels={"disktype": "premium", "kubernetes.io/os": "linux"}))
    assert list(written(finding.fixes[0]).values()) == values


@pytest.mark.parametrize(
    ("wanted", "has"), [("hdd", "ssd"), ("arm64", "amd64"), ("zone-a", "zone-b"), ("pool1", "pool2")]
)
def test_a_different_value_is_no_slip(wanted, has):
    (finding,) = found(*pending(pod_spec(nodeSelector={"kind": wanted})), node(labels={"kind": has}))
    assert finding.cause == f"No node has the label kind={wanted}; there is kind={has}."
    assert strategies(finding) == ["manual"]


def test_a_value_that_may_be_meant_is_a_question():
    objects = [*pending(pod_spec(nodeSelector={"pool": "batch-gpu"})), node(labels={"pool": "batch-cpu"})]
    assert found(*objects)[0].fixes[0].question.choices == ("pool=batch-cpu",)
    assert written(found(*objects, label="pool=batch-cpu")[0].fixes[0]) == {"/nodeSelector/pool": "batch-cpu"}
    assert "No node with room" in found(*objects, label="pool=other")[0].fixes[0].refusal


def test_a_correction_after_which_the_pod_still_would_not_fit_is_not_offered():
    objects = pending(pod_spec(nodeSelector={"disktype": "premuim"}))
    assert strategies(found(*objects, node(labels={"disktype": "premium"}, taints=[TAINT]))[0]) == ["manual"]


def test_young_gated_preempting_and_daemon_pods_are_left_alone():
    preempting = pending(asking("9"))
    preempting[-1]["status"]["nominatedNodeName"] = "worker-1"
    daemon = workload(asking("9"), "DaemonSet")
    for objects in (
        pending(asking("9"), age=20),
        pending(asking("9"), reason="SchedulingGated"),
        preempting,
        [daemon, unscheduled(daemon)],
    ):
        assert found(*objects, node()) == []


def test_a_scale_up_is_healthy_until_it_fails_or_is_overdue():
    objects = [node(), *pending(asking("9"))]
    promise = event(objects[-1], "TriggeredScaleUp", age=120, type="Normal")
    assert found(*objects, promise) == []
    assert found(*objects, promise, event(objects[-1], "FailedScaleUp", age=30))
    assert found(*objects, event(objects[-1], "TriggeredScaleUp", age=1200, type="Normal"))


def test_no_whole_object_is_fetched_without_a_fix_to_plan():
    deployment, revision, _ = pending(asking("9"))
    evidence = evidence_of(
        deployment, revision, node(), *(unscheduled(revision, suffix=n) for n in range(50))
    )
    fetched, fetch = [], evidence.source.fetch
    evidence.source.fetch = lambda ref: fetched.append(ref.kind) or fetch(ref)
    assert "50 pods" in findings_of(evidence, "pod-unschedulable")[0].summary
    assert set(fetched) <= {"ReplicaSet", "Deployment"} and len(fetched) <= 2


@pytest.mark.parametrize(("earlier", "offered"), [("1", ["rollback", "manual"]), ("8", ["manual"])])
def test_a_rollback_is_offered_only_to_a_revision_that_asked_for_something_else(earlier, offered):
    deployment = workload(asking("8"))
    old, new = replica_set(deployment, 1, asking(earlier)), replica_set(deployment, 2)
    (finding,) = found(deployment, old, new, unscheduled(new), node(cpu="4"))
    assert strategies(finding) == offered
