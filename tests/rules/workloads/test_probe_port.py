import pytest

from kubectl_fixit.model.evidence import Given
from tests.support import evidence_of, findings_of
from tests.workload_objects import (
    backing_off,
    deployed,
    event,
    pod,
    pod_spec,
    running,
    written,
)

HTTP = {"name": "http", "containerPort": 8080}
METRICS = {"name": "metrics", "containerPort": 9090}
REFUSED = 'probe failed: Get "http://10.244.1.5:80/": dial tcp 10.244.1.5:80: connect: connection refused'
UNREADY = running(ready=False)


def probed(port, ports=(HTTP,), kinds=("readiness",), state=UNREADY, said=f"Readiness {REFUSED}", **settings):
    probes = {f"{kind}Probe": {"httpGet": {"port": port}, **settings} for kind in kinds}
    objects = deployed(pod_spec({"ports": list(ports), **probes}), state)
    return [*objects, event(objects[-1], "Unhealthy", said)]


def found(objects, values=None, **options):
    evidence = evidence_of(*objects, given=Given(values=values or {}), **options)
    return findings_of(evidence, "probe-port", "crash-loop")


def test_a_name_goes_to_its_near_match_in_every_probe():
    (finding,) = found(probed("htpp", (HTTP, METRICS), ("readiness", "liveness"), said=""))
    assert list(written(finding.fixes[0]).values()) == ["http", "http"]


def test_a_refused_number_goes_to_the_only_port():
    assert written(found(probed(80))[0].fixes[0]) == {"/containers/0/readinessProbe/httpGet/port": 8080}


def test_two_ports_are_a_question_and_the_answer_is_checked():
    objects = probed(80, (HTTP, METRICS))
    assert found(objects)[0].fixes[0].question.choices == ("8080", "9090")
    assert list(written(found(objects, {"port": "http"})[0].fixes[0]).values()) == ["http"]
    assert "no port number" in found(objects, {"port": "70000"})[0].fixes[0].refusal


def test_a_liveness_kill_is_folded_and_the_fix_outlasts_the_probe():
    state = backing_off(137, ran=31)
    (finding,) = found(probed(80, kinds=("liveness",), state=state, said=f"Liveness {REFUSED}"))
    assert finding.rule == "probe-port"
    assert finding.fixes[0].steps[-1].condition.args["seconds"] > 30


def test_a_program_that_exits_by_itself_is_not_blamed_on_the_probe():
    objects = probed(80, kinds=("liveness",), state=backing_off(1, ran=31), said=f"Liveness {REFUSED}")
    assert [each.rule for each in found(objects)] == ["crash-loop"]


@pytest.mark.parametrize(
    "objects",
    [
        probed(80, state=running()),
        probed(80, ports=()),
        probed(80, ports=({"containerPort": 80},)),
        probed(80, said="Readiness probe failed: HTTP probe failed with statuscode: 503"),
        probed(80, state=running(ready=False, since=20)),
        probed(80, initialDelaySeconds=590),
        probed(80, kinds=("startup",), said=f"Startup {REFUSED}", failureThreshold=90),
    ],
)
def test_a_port_that_may_be_right_is_left_alone(objects):
    assert found(objects) == []


def test_a_ready_twin_or_the_log_shows_that_the_port_is_right():
    objects = probed(80)
    assert found([*objects, pod(objects[1], suffix="b")]) == []
    assert found(objects, pod_logs={"web-h1-a": "listening on 127.0.0.1:80"}) == []
    assert found(objects, pod_logs={"web-h1-a": "listening on :8080"})
