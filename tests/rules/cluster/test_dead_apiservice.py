from kubectl_fixit.model.finding import Risk
from tests.rules.parts import check, only, running, service
from tests.support import ago, obj

RULE = "dead-apiservice"


def api_service(reason="ServiceNotFound", status="False", since=600, to="metrics-server"):
    available = {"type": "Available", "status": status, "reason": reason, "lastTransitionTime": ago(since)}
    spec = {
        "group": "metrics.k8s.io",
        "version": "v1beta1",
        "service": to and {"name": to, "namespace": "shop", "port": 80},
    }
    name = "v1beta1.metrics.k8s.io"
    return obj("apiregistration.k8s.io/v1", "APIService", name, spec=spec, status={"conditions": [available]})


def held(name):
    message = "unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale"
    condition = {"type": "NamespaceDeletionDiscoveryFailure", "status": "True", "message": message}
    return obj(
        "v1", "Namespace", name, meta={"deletionTimestamp": ago(600)}, status={"conditions": [condition]}
    )


def test_an_orphan_is_deleted_and_the_namespaces_that_it_holds_are_previewed():
    finding = only(f"{RULE} stuck-terminating", api_service(), held("old"), held("older"))
    assert (finding.fixes[0].strategy, len(finding.folded)) == ("delete", 2)
    assert "Namespace old and Namespace older" in finding.fixes[0].consequences[-1]


def test_a_backend_that_is_only_down_is_never_deleted():
    backend = [service("metrics-server"), *running("metrics-server", ready=False)]
    finding = only(RULE, api_service("MissingEndpoints"), *backend)
    assert [fix.risk for fix in finding.fixes] == [Risk.MANUAL]
    assert "Deployment shop/metrics-server" in finding.cause


def test_a_workload_without_its_service_is_repaired_by_default():
    fixes = only(RULE, api_service(), *running("metrics-server")).fixes
    assert [fix.strategy for fix in fixes] == ["manual", "delete"]


def test_look_alikes_are_healthy():
    assert check(RULE, api_service("Passed", "True")) == []
    assert check(RULE, api_service(since=5)) == []
    assert check(RULE, api_service(to=None)) == []
