import pytest

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.steps import Delete, Evict
from tests.support import evidence_of, findings_of, logs_of, obj, owned_by

REPORTED = (
    "0/4 nodes are available: 2 node(s) didn't have free ports for the requested pod ports, "
    "3 Insufficient pods, 3 node(s) didn't match node selector."
)
READY = {"conditions": [{"type": "Ready", "status": "True"}]}
EVERYTHING = [{"operator": "Exists"}]


def node(name, pods=2, meta=None):
    return obj(
        "v1", "Node", name, meta=meta, status={"allocatable": {"pods": str(pods), "cpu": "1"}, **READY}
    )


def owner(kind, name, **spec):
    return obj(
        "apps/v1",
        kind,
        name,
        "ns",
        spec={"template": {"metadata": {"labels": {"app": name}}, "spec": {}}, **spec},
    )


def running(name, kind="ReplicaSet", phase="Running", annotations=None, **spec):
    app = name.rstrip("0123456789")
    meta = {"labels": {"app": app}, "annotations": annotations or {}} | (
        owned_by(owner(kind, app)) if kind else {}
    )
    return obj(
        "v1",
        "Pod",
        name,
        "ns",
        meta=meta,
        spec={"nodeName": "full", **spec},
        status={"phase": phase, **READY},
    )


def waiting(daemon="agent", on="full", age=3600, **spec):
    term = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [on]}]}
    affinity = {
        "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}
    }
    status = {
        "phase": "Pending",
        "conditions": [{"type": "PodScheduled", "status": "False", "message": REPORTED}],
    }
    meta = {"labels": {"app": daemon}} | owned_by(owner("DaemonSet", daemon))
    spec = {"affinity": affinity, "tolerations": EVERYTHING, **spec}
    return obj("v1", "Pod", f"{daemon}-{on}", "ns", age=age, meta=meta, spec=spec, status=status)


def budget(app, allowed):
    spec = {"selector": {"matchLabels": {"app": app}}}
    return obj(
        "policy/v1", "PodDisruptionBudget", app, "ns", spec=spec, status={"disruptionsAllowed": allowed}
    )


def asking(**requests):
    return {"containers": [{"name": "c", "resources": {"requests": requests}}]}


def found(*objects, **options):
    base = (node("full"), node("spare", 10), owner("DaemonSet", "agent"))
    findings = findings_of(evidence_of(*base, *objects, **options), "daemonset-pending")
    return next((each for each in findings if each.object.name == "agent"), None)


def evicted(finding):
    return [step.target.name for fix in finding.fixes for step in fix.steps if isinstance(step, Evict)]


def test_the_documented_report_names_the_pod_limit_and_the_eni():
    eks = node("full", meta={"labels": {"eks.amazonaws.com/nodegroup": "a"}})
    finding = found(eks, waiting(), running("web1"), running("web2"), running("done1", phase="Succeeded"))
    assert finding.summary == "No pod on full: the node runs 2 of its 2 allowed pods."
    assert "describe other nodes" in finding.cause
    assert "prefix delegation" in finding.cause
    assert evicted(finding) == ["web1"]


def test_a_young_pod_and_a_pod_for_a_deleted_node_are_left_alone():
    assert found(waiting(age=5), running("web1"), running("web2")) is None
    assert found(waiting(on="gone")) is None


def test_a_port_is_traced_to_its_holder_and_priority_is_not_offered():
    ports = {"hostNetwork": True, "containers": [{"name": "c", "ports": [{"containerPort": 9100}]}]}
    finding = found(waiting(**ports), running("other1", "DaemonSet", **ports))
    assert "host port 9100/TCP is held by ns/other1" in finding.summary
    assert [fix.strategy for fix in finding.fixes] == ["manual"]


def test_requests_are_given_with_their_numbers_and_only_a_pod_that_frees_enough_goes():
    pods = (running("aaa1", **asking(cpu="100m")), running("big1", **asking(cpu="800m")))
    finding = found(node("full", 10), waiting(**asking(cpu="500m")), *pods)
    assert "requests 500m cpu, and 100m of 1 is free" in finding.summary
    assert evicted(finding) == ["big1"]


@pytest.mark.parametrize(
    "objects",
    [
        [running("web1", kind="")],
        [running("web1", "Job")],
        [running("web1", volumes=[{"emptyDir": {}}])],
        [running("web1", tolerations=EVERYTHING)],
        [running("web1", nodeSelector={"disk": "ssd"})],
        [running("web1", annotations={"karpenter.sh/do-not-disrupt": "true"})],
        [running("web1"), budget("web", 0)],
        [running("web1"), node("spare", 0)],
    ],
    ids=[
        "bare",
        "a job",
        "local data",
        "ignores the cordon",
        "no other node",
        "pinned",
        "a budget",
        "no room",
    ],
)
def test_no_harmless_pod_means_no_eviction(objects):
    assert evicted(found(waiting(), running("other1", "DaemonSet"), *objects)) == []


def test_unreadable_budgets_mean_no_eviction():
    assert evicted(found(waiting(), running("web1"), running("web2"), denied=["PodDisruptionBudget"])) == []


def test_a_rival_is_given_room_too_but_not_past_a_budget():
    objects = (waiting(), waiting("logs"), running("web1"), running("web2"))
    assert evicted(found(*objects)) == ["web1", "web2"]
    assert evicted(found(*objects, budget("web", 1))) == []


def test_priority_is_irreversible_beside_a_bare_pod_and_replaces_the_pod_under_on_delete():
    on_delete = owner("DaemonSet", "agent", updateStrategy={"type": "OnDelete"})
    fix = found(on_delete, waiting(), running("web1"), running("bare1", kind="")).fixes[1]
    assert (fix.strategy, fix.risk) == ("priority", "irreversible")
    assert [step.target.name for step in fix.steps if isinstance(step, Delete)] == ["agent-full"]


def test_without_the_nodes_the_scheduler_s_word_is_taken():
    assert "going by the scheduler" in found(waiting(), denied=["Node"]).summary


def test_a_pasted_description_names_the_daemonset():
    text = (
        "Name: agent-x\nNamespace: mon\nControlled By: "
        f" DaemonSet/agent\nEvents:\n Warning FailedScheduling {REPORTED}"
    )
    [finding] = findings_of(Evidence(logs=logs_of(text)))
    assert (finding.id, finding.confirmed) == ("daemonset-pending/mon/agent", False)
    assert "pod limit" in finding.summary


def test_nothing_is_evicted_from_a_fargate_node():
    fargate = node("pod-vm", 1, {"labels": {"eks.amazonaws.com/compute-type": "fargate"}})
    finding = found(fargate, running("web1", nodeName="pod-vm"), waiting(on="pod-vm"))
    assert "compute-type=fargate" in finding.summary
    assert [fix.risk for fix in finding.fixes] == ["manual"]


def test_a_network_plugin_belongs_on_a_tainted_node_that_has_no_network():
    def findings(daemon, message):
        tainted = node("gpu") | {"spec": {"taints": [{"key": "dedicated", "effect": "NoSchedule"}]}}
        tainted["status"]["conditions"] = [{"type": "Ready", "status": "False", "message": message}]
        evidence = evidence_of(tainted, owner("DaemonSet", daemon))
        return [each.rule for each in findings_of(evidence, "daemonset-pending", "node-not-ready")]

    assert findings("kube-flannel-ds", "reason:NetworkPluginNotReady") == ["daemonset-pending"]
    assert findings("kube-flannel-ds", "PLEG is not healthy") == ["node-not-ready"]
    assert findings("agent", "reason:NetworkPluginNotReady") == ["node-not-ready"]


def test_a_selector_that_misses_only_by_capitals_is_a_warning():
    def finding(system):
        daemon = owner("DaemonSet", "agent", template={"spec": {"nodeSelector": {"os": system}}})
        return found(daemon, node("other", meta={"labels": {"os": "linux"}}))

    assert finding("Linux").cause == "Nodes have os=linux instead."
    assert finding("windows") is None
