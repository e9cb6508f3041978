"""Services, Ingresses and the names of a StatefulSet's pods."""

import pytest

from e2e.cluster.site import HTTP, uids
from e2e.lab import eventually, objects

ADDRESS = {"status": {"loadBalancer": {"ingress": [{"ip": "203.0.113.7"}]}}}


@pytest.mark.proves("service-selector", "selector")
def test_a_corrected_selector_fills_the_endpoints(site):
    site.deploy("storefront", 2)
    site.serve("public", selector={"app": "storefornt"})
    site.ingress("shop", "public")
    site.finding("service-selector", "ingress/shop", "-n", site.namespace)

    site.apply("service-selector").expect(0)
    assert len(eventually(lambda: site.endpoints("public"))) == 2
    assert site.findings() == []

    site.undo().expect(0)
    assert site.get("Service", "public")["spec"]["selector"] == {"app": "storefornt"}


@pytest.mark.proves("service-port", "port")
def test_a_corrected_port_fills_the_endpoints(site):
    site.deploy("web")
    site.serve("web", target="www")
    site.finding("service-port")
    assert not site.endpoints("web")

    site.apply("service-port").expect(0)
    eventually(lambda: site.endpoints("web"))

    site.undo().expect(0)
    assert site.get("Service", "web")["spec"]["ports"][0]["targetPort"] == "www"


def test_a_selector_is_put_back_if_unready_pods_are_never_listed(site):
    site.create(objects.deployment, "web", image="registry.example.com/unready:1")
    eventually(lambda: [pod for pod in site.api.list("Pod", site.namespace) if pod["status"].get("podIP")])
    site.serve("web", selector={"app": "frontend"})

    site.apply_while_controllers_sleep("service-selector").expect(4)
    assert site.get("Service", "web")["spec"]["selector"] == {"app": "frontend"}
    site.apply("service-selector").expect(0)


@pytest.mark.proves("ingress-backend", "correct")
def test_an_ingress_gets_the_only_class_service_and_port(site):
    site.deploy("web")
    site.serve("web")
    site.ingress_class("public")
    broken = [site.ingress("one", "web-svc"), site.ingress("two", "web", 8080, "public")]
    assert [each["rule"] for each in site.findings()] == ["ingress-backend"] * 2

    site.apply("ingress-backend").expect(0)
    for name in ("one", "two"):
        spec = site.get("Ingress", name)["spec"]
        backend = spec["rules"][0]["http"]["paths"][0]["backend"]["service"]
        assert (spec["ingressClassName"], backend) == ("public", {"name": "web", "port": {"number": 80}})
    assert site.findings() == []

    site.undo().expect(0)
    assert [site.get("Ingress", name)["spec"] for name in ("one", "two")] == [each["spec"] for each in broken]


def test_a_class_is_kept_only_if_its_controller_gives_an_address(site):
    site.serve("web")
    site.ingress_class("public")
    site.ingress("served", "web", class_="public")
    site.api.patch("Ingress", "served", site.namespace, ADDRESS, "status")
    site.ingress("new", "web")

    site.apply("ingress-backend", timeout="1s").expect(4)
    assert "ingressClassName" not in site.get("Ingress", "new")["spec"]

    running = site.cluster.start_fixit(
        "apply", "ingress-backend", "--min-age=0s", "--yes", "--max-risk=disruptive"
    )
    eventually(lambda: "ingressClassName" in site.get("Ingress", "new")["spec"])
    site.api.patch("Ingress", "new", site.namespace, ADDRESS, "status")
    running.result().expect(0)


def host_names(site, service):
    subsets = site.get("Endpoints", service).get("subsets", [])
    return sorted(
        address.get("hostname", "") for subset in subsets for address in subset.get("addresses", [])
    )


@pytest.mark.proves("statefulset-service", "create-service")
def test_a_new_headless_service_names_the_running_pods(site):
    pods = site.deploy("db", 2, objects.statefulset)
    site.finding("statefulset-service")
    site.apply_while_controllers_sleep("statefulset-service").expect(4)
    eventually(lambda: not site.api.exists("Endpoints", "db", site.namespace))

    site.apply("statefulset-service").expect(0)
    assert host_names(site, "db") == ["db-0", "db-1"]
    assert uids(site.ready_pods("db", 2)) == uids(pods)

    site.undo().expect(0)
    assert not site.api.exists("Service", "db", site.namespace)


@pytest.fixture
def misnamed(site):
    """A StatefulSet whose claims a plain delete would take along. Returns a check that nothing was lost."""
    site.storage_class("local")
    for number in range(2):
        site.volume(f"disk-{number}", "local")
    spec = {
        "podManagementPolicy": "Parallel",
        "persistentVolumeClaimRetentionPolicy": {"whenDeleted": "Delete"},
        "volumeClaimTemplates": [objects.pvc("data", None, storageClassName="local")],
    }
    container = {**HTTP, "args": ["--join=db-0.db-peers"]}
    site.api.create(
        objects.merged(objects.statefulset("db", site.namespace, 2, container=container), {"spec": spec})
    )
    site.serve("db-peers", selector={"app": "db"}, clusterIP="None")

    def survivors():
        items = [
            item for kind in ("Pod", "PersistentVolumeClaim") for item in site.api.list(kind, site.namespace)
        ]
        return uids(item for item in items if "deletionTimestamp" not in item["metadata"])

    site.ready_pods("db", 2)
    before = survivors()
    return lambda: survivors() == before


@pytest.mark.proves("statefulset-service", "recreate")
def test_a_recreated_statefulset_keeps_its_pods_and_claims_both_ways(site, misnamed):
    assert site.finding("statefulset-service")["fixes"][0]["strategy"] == "recreate"

    site.apply("statefulset-service").expect(0)
    assert site.get("StatefulSet", "db")["spec"]["serviceName"] == "db-peers"
    assert misnamed()

    site.undo().expect(0)
    original = site.get("StatefulSet", "db")
    assert original["spec"]["serviceName"] == "db"
    eventually(
        lambda: (
            uids([original])
            == [each["uid"] for each in site.get("Pod", "db-0")["metadata"].get("ownerReferences", [])]
        )
    )
    assert misnamed()


def test_a_statefulset_that_cannot_adopt_its_pods_is_put_back(site):
    pods = site.deploy("db", 2, objects.statefulset, container={"args": ["--join=db-0.db-peers"]})
    site.serve("db-peers", selector={"app": "db"}, clusterIP="None")
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["UPDATE"], "resources": ["pods"]}
    policy = {
        "matchConstraints": {"resourceRules": [rule]},
        "validations": [{"expression": "!has(object.metadata.ownerReferences)"}],
    }
    binding = {"policyName": "no-owners", "validationActions": ["Deny"]}
    for kind, spec in (("ValidatingAdmissionPolicy", policy), ("ValidatingAdmissionPolicyBinding", binding)):
        site.api.create(objects.manifest("admissionregistration.k8s.io/v1", kind, "no-owners", spec=spec))
    eventually(
        lambda: (
            site.cluster.kubectl("label", "pod/db-0", "a=b", "-n", site.namespace, "--dry-run=server").code
        )
    )

    assert "has adopted 0" in site.apply("statefulset-service", timeout="5s").expect(4).output
    assert site.get("StatefulSet", "db")["spec"]["serviceName"] == "db"
    assert uids(site.ready_pods("db", 2)) == uids(pods)
