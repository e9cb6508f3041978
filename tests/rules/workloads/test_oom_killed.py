import pytest

from kubectl_fixit.model.evidence import Given
from kubectl_fixit.model.finding import Severity
from tests.support import evidence_of, findings_of
from tests.workload_objects import (
    backing_off,
    deployed,
    ended,
    named,
    node,
    pod,
    pod_spec,
    running,
    strategies,
    workload,
    written,
)

KILLED = backing_off(137, "OOMKilled")
LIMIT = "/containers/0/resources/limits/memory"
REQUEST = "/containers/0/resources/requests/memory"


def sized(limit="256Mi", request="128Mi"):
    return pod_spec({"resources": {"limits": {"memory": limit}, "requests": {"memory": request}}})


def found(*objects, **values):
    return findings_of(evidence_of(*objects, given=Given(values=values)), "oom-killed", "crash-loop")


def quota(hard, used, resource="limits.memory", **spec):
    return named(
        "ResourceQuota", "team", spec=spec, status={"hard": {resource: hard}, "used": {resource: used}}
    )


def limit_range(**item):
    return named("LimitRange", "bounds", spec={"limits": [{"type": "Container", **item}]})


def test_the_limit_is_doubled_and_the_crash_loop_is_folded():
    (finding,) = found(*deployed(sized("512Mi"), KILLED))
    assert finding.rule == "oom-killed"
    assert written(finding.fixes[0]) == {LIMIT: "1Gi"}
    assert finding.fixes[0].steps[-1].condition.args == {"seconds": 10}


def test_a_guaranteed_pod_stays_guaranteed():
    (finding,) = found(*deployed(sized(request="256Mi"), KILLED))
    assert written(finding.fixes[0]) == {LIMIT: "512Mi", REQUEST: "512Mi"}


@pytest.mark.parametrize(
    ("bound", "limit"),
    [
        (limit_range(max={"memory": "400Mi"}), "400Mi"),
        (limit_range(maxLimitRequestRatio={"memory": "3"}), "384Mi"),
        (quota("712Mi", "512Mi"), "356Mi"),
        (quota("256Mi", "256Mi", "requests.memory"), "512Mi"),
        (quota("0", "0", scopes=["Terminating"]), "512Mi"),
        (node(memory="300Mi"), "300Mi"),
    ],
)
def test_the_rise_stays_within_each_bound(bound, limit):
    (finding,) = found(*deployed(sized(), KILLED, replicas=2), bound)
    assert written(finding.fixes[0]) == {LIMIT: limit}


def test_a_quota_with_no_room_for_the_surge_refuses():
    rolling = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": "25%"}}
    (finding,) = found(*deployed(sized(), KILLED, strategy=rolling), quota("512Mi", "256Mi"))
    assert "quota team" in finding.fixes[0].refusal
    assert not finding.fixes[0].steps


def test_the_operator_may_choose_the_amount():
    objects = deployed(sized(), KILLED)
    assert written(found(*objects, memory="3Gi")[0].fixes[0]) == {LIMIT: "3Gi"}
    assert "no quantity above" in found(*objects, memory="lots")[0].fixes[0].refusal


def test_exit_137_alone_is_only_a_crash():
    assert [each.rule for each in found(*deployed(sized(), backing_off(137)))] == ["crash-loop"]


def test_with_no_limit_there_is_none_to_raise():
    assert strategies(found(*deployed(pod_spec(), KILLED))[0]) == ["manual"]


def test_a_jobs_template_is_not_patched():
    job = workload(sized(), "Job")
    (fix,) = found(job, pod(job, KILLED))[0].fixes
    assert "512Mi" in fix.summary and "cannot be edited" in fix.manual[0] and not fix.steps


def test_repeated_kills_warn_until_the_container_outlives_its_last_run():
    def up_for(seconds):
        last = ended(137, "OOMKilled", ran=900, finished=seconds)
        return found(*deployed(sized(), running(since=seconds, restarts=7, last=last)))

    assert [each.severity for each in up_for(300)] == [Severity.WARNING]
    assert up_for(1000) == []


def test_a_job_that_never_restarts_is_judged_by_how_it_ended():
    def findings(outcome, finished=30):
        job = workload(sized(), "Job", status={"conditions": [{"type": outcome, "status": "True"}]})
        killed = pod(job, {"state": ended(137, "OOMKilled", finished=finished)})
        killed["status"]["phase"] = "Failed"
        return found(job, killed)

    (finding,) = findings("Failed")
    assert finding.severity is Severity.WARNING and "256Mi" in finding.cause
    assert findings("Complete") == findings("Retrying") == findings("Failed", finished=200_000) == []
