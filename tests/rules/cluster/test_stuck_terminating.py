from datetime import timedelta

from kubectl_fixit.model.evidence import Given
from kubectl_fixit.model.finding import Risk
from tests.rules.parts import changes, check, claim, only, running, words
from tests.support import ago, evidence_of, findings_of, obj

RULE = "stuck-terminating"
BACKUP, PROTECTION = "example.com/backup", "kubernetes.io/pvc-protection"


def deleted(*finalizers, due=600, grace=0):
    return {
        "deletionTimestamp": ago(due),
        "deletionGracePeriodSeconds": grace,
        "finalizers": list(finalizers),
    }


def leaving(meta, **options):
    workload, *pods = running("web", **options)
    return [workload, *(pod | {"metadata": pod["metadata"] | meta} for pod in pods)]


def namespace(left="", spec=("kubernetes",)):
    message = f"Some resources are remaining: {left} has 1 resource instances"
    conditions = [{"type": "NamespaceContentRemaining", "status": str(bool(left)), "message": message}]
    return obj(
        "v1",
        "Namespace",
        "shop",
        meta=deleted(),
        spec={"finalizers": list(spec)},
        status={"conditions": conditions},
    )


def test_a_finalizer_is_removed_only_when_named():
    objects = leaving(deleted(BACKUP, "example.com/other"), replicas=3)
    assert not any(fix.steps for fix in only(RULE, *objects).fixes)
    assert not any(fix.steps for fix in only(RULE, *objects, values={"finalizer": "example.com/typo"}).fixes)
    fix = only(RULE, *objects, values={"finalizer": BACKUP}).fixes[0]
    assert (fix.risk, len(fix.steps)) == (Risk.IRREVERSIBLE, 3)
    assert changes(fix) == {"/metadata/finalizers": ["example.com/other"]}


def test_pods_on_a_dead_node_are_one_finding_that_forces_nothing():
    node = obj("v1", "Node", "node-1", status={"conditions": [{"type": "Ready", "status": "Unknown"}]})
    finding = only(RULE, node, *leaving(deleted(BACKUP, grace=30), replicas=3), values={"finalizer": BACKUP})
    assert (finding.object.kind, [fix.risk for fix in finding.fixes]) == ("Node", [Risk.MANUAL])
    assert "not Ready" in finding.cause


def test_the_protection_of_a_claim_in_use_is_never_removed():
    objects = [claim(phase="Bound", meta=deleted(PROTECTION)), *running("web", claim="data")]
    finding = only(RULE, *objects, values={"finalizer": PROTECTION})
    assert [fix.risk for fix in finding.fixes] == [Risk.MANUAL]
    assert "web-0" in finding.summary
    assert "Retain" in words(finding)
    unseen = findings_of(
        evidence_of(objects[0], denied=["Pod"], given=Given(values={"finalizer": PROTECTION})), RULE
    )
    assert not any(fix.steps for finding in unseen for fix in finding.fixes)


def test_a_namespace_and_claim_that_wait_for_a_pod_are_folded_into_it():
    objects = [namespace("pods."), claim(meta=deleted(PROTECTION)), *leaving(deleted(BACKUP), claim="data")]
    finding = only(RULE, *objects)
    assert (finding.object.kind, len(finding.folded)) == ("Pod", 2)


def test_a_pod_within_its_grace_period_is_healthy_and_so_is_what_waits_for_it():
    objects = [
        namespace("pods."),
        claim(meta=deleted(PROTECTION)),
        *leaving(deleted(due=-600, grace=3600), claim="data"),
    ]
    assert findings_of(evidence_of(*objects, given=Given(min_age=timedelta(0))), RULE) == []
    assert check(RULE, *leaving(deleted(BACKUP, due=5))) == []


def test_forcing_a_namespace_goes_through_finalize_and_says_what_it_strands():
    fix = only(RULE, namespace("widgets.example.com"), values={"finalizer": "kubernetes"}).fixes[0]
    assert (fix.steps[0].subresource, fix.steps[0].replace) == ("finalize", True)
    assert "1 of widgets.example.com" in fix.consequences[0]
