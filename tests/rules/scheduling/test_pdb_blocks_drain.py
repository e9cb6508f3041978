import pytest

from kubectl_fixit.model.finding import Severity
from tests.support import evidence_of, findings_of, owned_by
from tests.workload_objects import (
    deployed,
    named,
    node,
    pod,
    pod_spec,
    running,
    strategies,
    workload,
    written,
)

OPERATOR = owned_by(named("Cluster", "db", "databases.example.com/v1"))


def found(*objects):
    return findings_of(evidence_of(*objects), "pdb-blocks-drain")


def budget(expected=1, desired=1, healthy=None, meta=None, **spec):
    status = {"expectedPods": expected, "desiredHealthy": desired, "disruptionsAllowed": 0}
    status["currentHealthy"] = expected if healthy is None else healthy
    spec = {"selector": {"matchLabels": {"app": "web"}}, **(spec or {"minAvailable": desired})}
    return named("PodDisruptionBudget", "web", "policy/v1", meta=meta, spec=spec, status=status)


def web(spec=None, **fields):
    return deployed(spec or pod_spec(), running(), **fields)


def autoscaler(most):
    target = {"kind": "Deployment", "name": "web"}
    spec = {"scaleTargetRef": target, "minReplicas": 1, "maxReplicas": most}
    return named("HorizontalPodAutoscaler", "web", "autoscaling/v1", spec=spec)


def test_it_warns_until_a_node_is_cordoned():
    (finding,) = found(budget(), *web(), node())
    assert finding.severity is Severity.WARNING
    assert list(map(written, finding.fixes)) == [
        {"/spec/replicas": 2},
        {"/spec/maxUnavailable": 1, "/spec/minAvailable": None},
    ]
    assert found(budget(), *web(), node(unschedulable=True))[0].severity is Severity.CRITICAL


def test_an_autoscaler_owns_the_replicas():
    assert written(found(budget(), *web(), autoscaler(5))[0].fixes[0]) == {"/spec/minReplicas": 2}


@pytest.mark.parametrize(
    "objects",
    [
        [budget(maxUnavailable=0), *web()],
        [budget(minAvailable="100%"), *web()],
        [budget(), *web(), autoscaler(1)],
        [budget(), *web(strategy={"type": "Recreate"})],
        [budget(), *web(pod_spec(volumes=[{"persistentVolumeClaim": {"claimName": "data"}}]))],
    ],
)
def test_scaling_is_not_offered_where_it_would_not_help_or_could_harm(objects):
    assert strategies(found(*objects)[0]) == ["allow-one"]


def test_bare_pods_keep_a_minimum():
    assert written(found(budget(), pod(pod_spec()))[0].fixes[0]) == {"/spec/minAvailable": 0}


def test_the_fix_waits_for_unready_pods_to_be_repaired():
    assert all("0 of 1" in fix.refusal for fix in found(budget(healthy=0), *web())[0].fixes)


@pytest.mark.parametrize(
    "objects",
    [
        [budget(expected=3, desired=2, healthy=2), *web()],
        [budget(expected=0)],
        [budget(meta=OPERATOR), *web()],
        [budget(), *web(meta=OPERATOR)],
        [budget(), *web(replicas=3)],
        [budget(), pod(pod_spec(), labels={"longhorn.io/component": "instance-manager"})],
        [budget(), pod(workload(pod_spec(), "DaemonSet"))],
    ],
)
def test_unready_pods_and_deliberate_budgets_are_no_warning(objects):
    assert found(*objects) == []
