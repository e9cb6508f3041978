"""Frozen Endpoints, on a server old enough to freeze them."""

import pytest

from e2e.lab import eventually, faults, objects, observe
from e2e.lab.cluster import Cluster
from e2e.lab.proxy import swallow

APPLY = ("apply", "stale-endpoints", "--min-age=0s", "--yes", "--max-risk=disruptive")
UNDO = ("undo", "--yes", "--max-risk=disruptive")


@pytest.fixture(scope="module")
def cluster():
    with Cluster("1.9.8") as running:
        yield running


@pytest.fixture
def fault(cluster, namespace):
    return faults.frozen_endpoints(cluster, namespace)


def findings(cluster, code):
    report = cluster.fixit("diagnose", "--min-age=0s", "-o", "json").expect(code).json
    assert report["complete"]
    return [(each["id"], each["severity"]) for each in report["findings"]]


def test_a_new_old_cluster_has_no_findings(cluster):
    assert findings(cluster, 0) == []


@pytest.mark.proves("stale-endpoints", "rebuild-endpoints")
def test_rebuilding_heals_them_once_and_keeps_the_service(cluster, namespace, fault, proxy):
    name = f"stale-endpoints/{namespace}/{fault.service}"
    service = cluster.api.get("Service", fault.service, namespace)
    assert findings(cluster, 1) == [(name, "critical")]

    cluster.fixit(*APPLY).expect(0)
    assert observe.endpoints(cluster, fault.service, namespace) == fault.wanted
    after = cluster.api.get("Service", fault.service, namespace)["metadata"]
    assert (after["uid"], after["annotations"]) == (
        service["metadata"]["uid"],
        service["metadata"]["annotations"],
    )
    assert findings(cluster, 0) == [(name, "info")]

    # The note that remains offers delete-service, which a second run must not take.
    proxy.fixit(*APPLY).expect(0)
    proxy.fixit(*UNDO).expect(0)
    assert proxy.writes == []
    assert observe.endpoints(cluster, fault.service, namespace) == fault.wanted


@pytest.mark.proves("stale-endpoints", "delete-service")
def test_deleting_the_service_and_bringing_it_back(cluster, namespace, fault):
    before = cluster.api.get("Service", fault.service, namespace)

    result = cluster.fixit(*APPLY, "--strategy=delete-service").expect(0)
    assert "Prometheus silently stops scraping" in result.stdout
    assert not cluster.api.exists("Service", fault.service, namespace)
    assert not cluster.api.exists("Endpoints", fault.service, namespace)

    cluster.fixit(*UNDO).expect(0)
    after = cluster.api.get("Service", fault.service, namespace)
    assert (after["spec"], after["metadata"]["annotations"]) == (
        before["spec"],
        before["metadata"]["annotations"],
    )
    eventually(lambda: observe.endpoints(cluster, fault.service, namespace) == fault.wanted)
    assert "nothing to undo" in cluster.fixit(*UNDO).expect(0).stdout


def test_a_dry_run_sends_no_write_to_a_server_that_would_carry_it_out(cluster, namespace, fault, proxy):
    for strategy in ("rebuild-endpoints", "delete-service"):
        result = proxy.fixit("apply", "--min-age=0s", "--dry-run=server", "--strategy", strategy).expect(0)
        assert "v1.9.8 has no dry run" in result.stdout
    assert [
        each for each in proxy.requests if each.method != "GET" and not each.path.endswith("reviews")
    ] == []
    assert observe.endpoints(cluster, fault.service, namespace) == fault.stale

    cluster.api.create(objects.statefulset("db", namespace, 0, service_name=fault.service))
    refused = proxy.fixit(*APPLY, "--strategy=delete-service").expect(3)
    assert f"StatefulSet {namespace}/db cannot work without it" in refused.stdout
    assert proxy.writes == []


def test_with_no_controller_to_rebuild_them_the_old_endpoints_are_put_back(cluster, namespace, fault):
    with cluster.controllers.paused():
        result = cluster.fixit(*APPLY, "--timeout=1s").expect(4)
        assert "does not exist" in result.stdout
        assert observe.endpoints(cluster, fault.service, namespace) == fault.stale


def test_a_delete_that_is_accepted_and_changes_nothing_is_no_success(cluster, namespace, fault, proxy):
    proxy.on(lambda request: request.method == "DELETE", swallow)
    result = proxy.fixit(*APPLY, "--strategy=delete-service", "--timeout=1s").expect(4)
    assert "still exists" in result.stdout
    assert cluster.api.exists("Service", fault.service, namespace)
