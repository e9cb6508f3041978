import msgspec
import pytest

from kubectl_fixit.kube.quantities import milli
from kubectl_fixit.kube.scheduling import HostPort, requests, tolerates
from kubectl_fixit.model.records.cluster import Taint
from kubectl_fixit.model.records.pods import PodSpec, Toleration


def container(cpu, **fields):
    return {"resources": {"requests": {"cpu": cpu}}, **fields}


@pytest.mark.parametrize(
    ("quantity", "thousandths"),
    [
        ("250m", 250),
        (1.5, 1500),
        ("1Ki", 1_024_000),
        ("1k", 10**6),
        ("1e3", 10**6),
        ("1E", 10**21),
        ("100u", 1),
        ("x", 0),
    ],
)
def test_quantities(quantity, thousandths):
    assert milli(quantity) == thousandths


@pytest.mark.parametrize(
    ("spec", "cpu"),
    [
        ({"containers": [container("1"), container("2")], "initContainers": [container("2500m")]}, 3000),
        (
            {
                "containers": [container("1")],
                "initContainers": [container("1", restartPolicy="Always"), container("3")],
            },
            4000,
        ),
        (
            {
                "containers": [container("1")],
                "initContainers": [container("3"), container("1", restartPolicy="Always")],
            },
            3000,
        ),
        (
            {
                "containers": [container("1")],
                "resources": {"requests": {"cpu": "2"}},
                "overhead": {"cpu": "100m"},
            },
            2100,
        ),
        ({"containers": [{"resources": {"limits": {"cpu": "2"}}}]}, 2000),
    ],
    ids=[
        "sum beats init",
        "sidecar before init",
        "sidecar after init",
        "pod level and overhead",
        "a limit alone",
    ],
)
def test_what_a_pod_requests(spec, cpu):
    assert requests(msgspec.convert(spec, PodSpec))["cpu"] == cpu


@pytest.mark.parametrize(
    ("toleration", "expected"),
    [
        (Toleration(operator="Exists"), True),
        (Toleration(key="a", value="b"), True),
        (Toleration(key="a", value="c"), False),
        (Toleration(key="a", operator="Exists", effect="NoExecute"), False),
        (Toleration(), False),
    ],
)
def test_tolerations(toleration, expected):
    assert tolerates([toleration], Taint("a", "b", "NoSchedule")) is expected


def test_host_ports_clash_by_protocol_and_address():
    one = HostPort(53, "UDP", "192.0.2.1")
    others = (
        HostPort(53, "UDP", "0.0.0.0"),
        HostPort(53, "TCP", "0.0.0.0"),
        HostPort(53, "UDP", "192.0.2.2"),
    )
    assert [one.clashes(other) for other in others] == [True, False, False]
