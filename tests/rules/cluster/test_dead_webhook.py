import pytest

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Risk, Severity
from tests.rules.parts import check, only, running, service, words
from tests.support import after, ago, findings_of, logs_of, obj

RULE = "dead-webhook"
GONE = 'failed calling webhook "policy.example.com": failed to call webhook: Post "https://policy": '
X509 = GONE + "tls: failed to verify certificate: x509: certificate signed by unknown authority"
GONE += 'service "policy" not found'


def webhook(name="policy", **fields):
    return {
        "name": f"{name}.example.com",
        "clientConfig": {"service": {"name": name, "namespace": "shop", "port": 80}},
        "failurePolicy": "Fail",
        "rules": [{"resources": ["pods"]}],
        **fields,
    }


def configuration(*webhooks, **options):
    kind = "ValidatingWebhookConfiguration"
    return obj("admissionregistration.k8s.io/v1", kind, "policy", webhooks=webhooks or [webhook()], **options)


def stopped(name, message=GONE):
    workload = running(name)[0]
    failure = {"type": "ReplicaFailure", "status": "True", "message": message, "lastTransitionTime": ago(600)}
    return workload | {"status": {"conditions": [failure]}}


def test_an_orphan_that_stops_ten_deployments_is_one_finding():
    objects = [configuration(), *(stopped(f"app-{number}") for number in range(10))]
    finding = only(f"{RULE} pods-not-created", *objects)
    assert (finding.rule, len(finding.folded)) == (RULE, 10)
    assert after(finding.fixes[0], *objects) == objects[1:]


def test_only_the_dead_entries_are_removed():
    objects = [configuration(webhook(), webhook("audit")), service("audit"), *running("audit")]
    assert after(only(RULE, *objects).fixes[0], *objects)[0]["webhooks"] == [webhook("audit")]


@pytest.mark.parametrize(
    ("objects", "said"),
    [
        (running("policy-controller"), "Recreate Service shop/policy"),
        (running("manager", ports=[{"name": "webhook-server", "containerPort": 9443}]), "shop/manager"),
        ([service("policy"), *running("policy", ready=False)], "Deployment shop/policy has no ready pod"),
        ([service("policy"), *running("policy", replicas=0)], "Deployment shop/policy has no ready pod"),
        ([service("policy", ports=[{"port": 443}]), *running("policy")], "has no port 80"),
        ([service("policy"), *running("policy"), stopped("web", X509)], "caBundle"),
        ([service("policy"), stopped("policy")], "let its own pods in"),
    ],
)
def test_a_backend_that_remains_is_named_and_the_webhook_is_kept(objects, said):
    finding = only(f"{RULE} pods-not-created", configuration(), *objects)
    assert (finding.rule, [fix.risk for fix in finding.fixes]) == (RULE, [Risk.MANUAL])
    assert said in words(finding)


def test_nothing_is_an_orphan_while_workloads_cannot_be_read():
    assert only(RULE, configuration(), denied=["Deployment"]).fixes[0].risk is Risk.MANUAL


def test_the_cause_of_an_empty_backend_still_says_that_writes_fail():
    objects = [configuration(), service("policy", {"app": "polcy"}), *running("policy")]
    finding = only(f"{RULE} service-selector", *objects)
    assert finding.rule == "service-selector"
    assert "writes to pods fail" in finding.cause


@pytest.mark.parametrize(
    "objects",
    [
        [configuration(webhook(failurePolicy="Ignore"))],
        [configuration(webhook(clientConfig={"url": "https://policy.example.com"}))],
        [configuration(webhook(rules=[]))],
        [configuration(age=5)],
        [configuration(), service("policy"), *running("policy")],
        [configuration(), service("policy"), *running("policy"), stopped("not-yet-retried")],
        [configuration(), service("policy", type="ExternalName")],
    ],
)
def test_look_alikes_are_healthy(objects):
    assert check(RULE, *objects) == []


def test_a_pasted_error_is_unconfirmed_until_the_cluster_agrees():
    (alone,) = findings_of(Evidence(logs=logs_of(GONE)), RULE)
    assert (alone.confirmed, alone.severity) == (False, Severity.WARNING)
    assert not only(RULE, configuration(), service("policy"), *running("policy"), log=X509).confirmed
    assert check(RULE, log=GONE) == []
