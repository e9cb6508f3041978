import pytest

from e2e.cluster.site import Site


@pytest.fixture
def site(cluster, namespace):
    """A new namespace, and a node for its pods."""
    cluster.add_node("node-1", ip="198.51.100.9")
    return Site(cluster, namespace)
