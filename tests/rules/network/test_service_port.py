import pytest

from kubectl_fixit.model.finding import Severity
from tests.rules.parts import as_written, changes, check, check_dump, only, running, service

RULE = "service-port"
TWO = [{"name": "public", "containerPort": 8080}, {"name": "metrics", "containerPort": 9090}]
TARGET = "/spec/ports/0/targetPort"


@pytest.mark.parametrize(
    ("target", "ports", "right"),
    [
        ("web", [{"name": "main", "containerPort": 8080}], "main"),
        ("web", [{"containerPort": 8080}], 8080),
        ("pubilc", TWO, "public"),
        ("web", [{"name": "main", "containerPort": 80}, *TWO], "main"),
    ],
)
def test_the_only_port_that_fits_is_set(target, ports, right):
    finding = only(RULE, service("web", target=target), *running("web", ports=ports))
    assert (finding.severity, changes(finding.fixes[0])) == (Severity.CRITICAL, {TARGET: right})


@pytest.mark.parametrize(
    ("answer", "right"), [("metrics", "metrics"), ("81", 81), ("70000", None), ("x", None)]
)
def test_two_ports_are_a_question(answer, right):
    objects = [service("web", target="web"), *running("web", ports=TWO)]
    assert only(RULE, *objects).fixes[0].question.choices == ("public", "metrics")
    assert changes(only(RULE, *objects, values={"port": answer}).fixes[0]).get(TARGET) == right


def test_a_name_with_another_protocol_is_no_match():
    ports = [{"name": "dns", "containerPort": 53, "protocol": "UDP"}]
    assert "dns (53/UDP)" in only(RULE, service("web", target="dns"), *running("web", ports=ports)).cause


def test_a_spare_port_for_a_feature_that_is_off_is_only_a_note():
    ports = [{"name": "http", "port": 80, "targetPort": "http"}, {"name": "m", "port": 90, "targetPort": "m"}]
    assert only(RULE, service("web", ports=ports), *running("web")).severity is Severity.INFO


def test_look_alikes_are_healthy():
    assert check(RULE, service("web", target=9999), *running("web")) == []
    assert check(RULE, service("web", target="web"), *running("web", replicas=0)) == []
    assert (
        check(
            RULE, service("web", target="public"), *running("web"), *running("new", {"app": "web"}, ports=TWO)
        )
        == []
    )
    rolling_out = [running("web", ports=TWO)[0], *running("web")[1:]]
    assert check(RULE, service("web", target="public"), *rolling_out) == []


def test_a_bundle_of_manifests_is_compared_too(tmp_path):
    workload = as_written(running("web")[0])
    assert len(check_dump(RULE, tmp_path, as_written(service("web", target="web")), workload)) == 1
    assert check_dump(RULE, tmp_path, as_written(service("web", target="http")), workload) == []
