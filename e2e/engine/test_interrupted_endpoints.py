"""Whatever fails while Endpoints are rebuilt on 1.9, recovery leaves the Service with endpoints."""

import pytest

from e2e.engine.interruptions import Broken, each_interruption, interrupt_and_recover
from e2e.lab import faults, observe
from e2e.lab.cluster import Cluster


@pytest.fixture(scope="module")
def cluster():
    with Cluster("1.9.8") as running:
        yield running


@each_interruption(writes=3)
def test_rebuilding_endpoints(cluster, namespace, case):
    fault = faults.frozen_endpoints(cluster, namespace)

    def endpoints():
        return observe.endpoints(cluster, fault.service, namespace)

    def is_whole():
        annotations = cluster.api.get("Service", fault.service, namespace)["metadata"]["annotations"]
        return endpoints() in (fault.stale, fault.wanted) and "kubectl-fixit/run" not in annotations

    finding = f"stale-endpoints/{namespace}/{fault.service}"
    interrupt_and_recover(cluster, Broken(finding, lambda: endpoints() == fault.wanted, is_whole), case)
