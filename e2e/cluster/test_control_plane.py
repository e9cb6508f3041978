"""Webhooks, aggregated APIs, stuck deletions, certificate requests and refused updates."""

import base64

import pytest

from e2e.cluster.site import METRICS, WEBHOOKS, Site, conditions
from e2e.lab import eventually, objects
from e2e.lab.pki import Authority

BACKUP = "example.com/backup"
CSR = "CertificateSigningRequest"


@pytest.mark.proves("dead-webhook", "remove")
def test_an_orphaned_webhook_is_one_finding_and_its_removal_lets_pods_in(site):
    original = site.register("policy", site.webhook("policy"))
    site.deploy_refused(*(f"app-{number}" for number in range(10)))
    site.finding("dead-webhook")

    site.apply("dead-webhook").expect(0)
    assert site.accepts_pods()
    site.ready_pods("app-9", 1)

    site.undo().expect(0)
    assert site.api.get(WEBHOOKS, "policy")["webhooks"] == original["webhooks"]


def test_only_the_dead_entry_goes_and_it_returns_if_writes_still_fail(site):
    original = site.register("policy", site.webhook("policy"), site.webhook("audit", failurePolicy="Ignore"))
    site.register("copy", site.webhook("policy"))
    this_one = "dead-webhook/validatingwebhookconfiguration/policy"

    site.apply(this_one, timeout="1s").expect(4)
    assert site.api.get(WEBHOOKS, "policy")["webhooks"] == original["webhooks"]

    site.api.delete(WEBHOOKS, "copy")
    site.apply(this_one).expect(0)
    assert site.api.get(WEBHOOKS, "policy")["webhooks"] == original["webhooks"][1:]


def test_a_webhook_with_a_backend_is_kept_whatever_is_wrong(site, tmp_path):
    site.deploy("policy")
    site.serve("policy", selector={"app": "polcy"})
    site.register("policy", site.webhook("policy"))
    assert "writes to pods fail" in site.finding("service-selector", "dead-webhook")["cause"]
    site.api.delete(WEBHOOKS, "policy")

    wrong_authority = base64.b64encode(Authority(tmp_path).cert.read_bytes()).decode()
    site.register(
        "tls", site.webhook("tls", clientConfig={"url": site.cluster.server, "caBundle": wrong_authority})
    )
    eventually(
        lambda: (
            "x509"
            in site.kubectl_with(objects.pod("trial", site.namespace), "create", "--dry-run=server").stderr
        )
    )
    site.deploy_refused("web")
    assert "caBundle" in site.apply("dead-webhook").expect(1).output
    assert site.api.exists(WEBHOOKS, "tls")


def delete_namespace(site, name, condition):
    site.api.delete("Namespace", name)
    eventually(lambda: conditions(site.api.get("Namespace", name)).get(condition) == "True")


@pytest.mark.proves("dead-apiservice", "delete")
def test_deleting_an_orphaned_apiservice_frees_the_namespace_that_it_held(site):
    site.cluster.create_namespace("old")
    site.api_service()
    original = site.api.get("APIService", METRICS)
    delete_namespace(site, "old", "NamespaceDeletionDiscoveryFailure")
    site.finding("dead-apiservice", "ns/old")
    site.apply_while_controllers_sleep("dead-apiservice").expect(4)

    site.finding("dead-apiservice")
    assert "Namespace old" in site.apply("dead-apiservice").expect(0).output
    eventually(lambda: not site.api.exists("Namespace", "old"))

    site.undo().expect(0)
    assert site.api.get("APIService", METRICS)["spec"] == original["spec"]


@pytest.mark.proves("stuck-terminating", "remove-finalizer")
def test_a_finalizer_is_removed_only_when_named_and_allowed(site):
    held = {"metadata": {"finalizers": [BACKUP]}}
    old = Site(site.cluster, site.cluster.create_namespace("old"))
    site.api.create(objects.merged(objects.configmap("settings", "old", {}), held))
    site.api.create(objects.merged(objects.namespace("marked"), {"spec": {"finalizers": [BACKUP]}}))
    site.api.create(objects.merged(objects.pod("worker", site.namespace), held))
    site.ready_pods("worker", 1)
    site.api.delete("Pod", "worker", site.namespace, gracePeriodSeconds=0)
    site.api.delete("Namespace", "marked")
    delete_namespace(site, "old", "NamespaceFinalizersRemaining")
    ids = [each["id"] for each in site.findings()]
    assert len(ids) == 3

    site.apply("stuck-terminating", "--max-risk=irreversible").expect(1)
    site.apply(ids[0], f"--set=finalizer={BACKUP}").expect(3)
    assert old.get("ConfigMap", "settings")
    for each in ids:
        site.apply(each, f"--set=finalizer={BACKUP}", "--max-risk=irreversible").expect(0)
    assert not site.api.exists("Pod", "worker", site.namespace)
    assert not any(site.api.exists("Namespace", name) for name in ("old", "marked"))
    assert "cannot be undone" in site.undo().expect(3).output


@pytest.mark.proves("kubelet-csr", "approve")
def test_only_the_nodes_own_request_for_its_own_address_is_approved(site):
    site.request_certificate("own", "node-1", "198.51.100.9")
    site.request_certificate("other-address", "node-1", "198.51.100.99")
    site.request_certificate("other-sender", "node-1", "198.51.100.9", sender="admin")
    site.finding("kubelet-csr")

    site.apply("kubelet-csr").expect(0)
    statuses = {each["metadata"]["name"]: each["status"] for each in site.api.list(CSR)}
    assert statuses.pop("own")["certificate"]
    assert statuses == {"other-address": {}, "other-sender": {}}
    assert "cannot be undone" in site.undo().expect(3).output


def test_an_approval_that_no_signer_follows_is_unverified(site):
    site.request_certificate("own", "node-1", "198.51.100.9")
    site.apply_while_controllers_sleep("kubelet-csr").expect(5)


def test_real_refusals_are_explained_against_the_live_objects(site):
    namespace, labels = site.namespace, {"app": "web", "tier": "front"}
    updates = [
        (
            objects.deployment("web", namespace),
            objects.deployment("web", namespace, labels=labels),
            "label tier is absent now",
        ),
        (
            objects.statefulset("db", namespace, 0),
            objects.statefulset("db", namespace, 0, "peers"),
            "is db now, and peers",
        ),
        (
            objects.job("seed", namespace),
            objects.job("seed", namespace, image="app:2"),
            "and app:2 in the update",
        ),
        (
            objects.service("web", namespace),
            objects.service("web", namespace, clusterIP="None"),
            "and None in the update",
        ),
        (
            objects.pvc("data", namespace, storageClassName="a"),
            objects.pvc("data", namespace, storageClassName="b"),
            "is a now, and b",
        ),
        (
            objects.binding("viewer", "view", namespace),
            objects.merged(objects.binding("viewer", "view", namespace), {"roleRef": {"name": "edit"}}),
            "ClusterRole/view now",
        ),
    ]
    before, after, expected = zip(*updates, strict=True)
    site.kubectl_with({"apiVersion": "v1", "kind": "List", "items": before}, "apply").expect(0)
    error = site.kubectl_with({"apiVersion": "v1", "kind": "List", "items": after}, "apply").expect(1).stderr

    findings = site.findings("immutable-field", "--log=-", input=error)
    assert [each["confirmed"] for each in findings] == [True] * len(updates)
    evidence = " ".join(line for each in findings for line in each["evidence"])
    assert [text for text in expected if text not in evidence] == []
