"""Fixtures for every scenario, and the refusal to run one outside the sealed network."""

import itertools

import pytest

from e2e.contract import records
from e2e.lab import LabUnavailable, in_ci, seal
from e2e.lab.cleanup import tidy
from e2e.lab.cluster import Cluster
from e2e.lab.proxy import Proxy

_namespace_numbers = itertools.count(1)


def pytest_configure():
    if not seal.is_sealed():
        raise pytest.UsageError("scenarios run only in a sealed network: use `python -m e2e [pytest args]`")


def _skip_what_the_lab_lacks():
    try:
        return (yield)
    except LabUnavailable as error:
        if in_ci():
            raise
        pytest.skip(str(error))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    return (yield from _skip_what_the_lab_lacks())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    return (yield from _skip_what_the_lab_lacks())


@pytest.fixture(autouse=True)
def state_dir(tmp_path_factory, monkeypatch):
    """Where this test's runs are recorded, and audited afterwards. The product creates the folder."""
    state_home = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("XDG_STATE_HOME", str(state_home))
    yield state_home / "kubectl-fixit"
    records.audit(state_home / "kubectl-fixit")


@pytest.fixture(scope="module")
def cluster():
    """A control plane of the newest version, with no nodes yet."""
    with Cluster() as running:
        yield running


@pytest.fixture
def namespace(cluster):
    """A new namespace's name. It goes after the test, with any nodes and such that the test added."""
    with tidy(cluster):
        yield cluster.create_namespace(f"test-{next(_namespace_numbers)}")


@pytest.fixture
def proxy(cluster):
    with Proxy(cluster) as running:
        yield running
