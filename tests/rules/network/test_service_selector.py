import pytest

from kubectl_fixit.model.finding import Risk, Severity
from tests.rules.parts import as_written, changes, check, check_dump, only, running, service
from tests.support import after, evidence_of, findings_of, obj

RULE = "service-selector"
WEB = {"app": "web"}


@pytest.mark.parametrize(
    ("name", "selector", "labels", "right"),
    [
        ("public", {"app": "storefornt"}, {"app": "storefront"}, {"app": "storefront"}),
        ("public", WEB, {"app.kubernetes.io/name": "web"}, {"app.kubernetes.io/name": "web"}),
        ("public", {"app": "wbe"}, WEB, WEB),
        ("public", {"tier": "Front_End"}, {"tier": "front-end"}, {"tier": "front-end"}),
        ("public", {"app": "web-app"}, WEB, WEB),
        ("public", {"app": "web", "tier": "front"}, WEB, WEB),
        ("web-svc", {"app": "frontend"}, WEB, WEB),
        ("web", {"component": "ui"}, WEB, WEB),
        ("web", WEB | {"version": "v1"}, WEB | {"version": "v2"}, WEB | {"version": "v2"}),
    ],
)
def test_a_near_miss_is_corrected(name, selector, labels, right):
    objects = [
        service(name, selector),
        *running("web", labels),
        *running("db", ports=[{"containerPort": 5432}]),
    ]
    finding = only(RULE, *objects)
    fixed = after(finding.fixes[0], *objects)
    assert (finding.severity, finding.fixes[0].risk) == (Severity.CRITICAL, Risk.SAFE)
    assert fixed[0]["spec"]["selector"] == right
    assert check(RULE, *fixed) == []


def cron_job(labels):
    template = {"spec": {"template": {"metadata": {"labels": labels}}}}
    return obj("batch/v1", "CronJob", "report", "shop", spec={"jobTemplate": template})


@pytest.mark.parametrize(
    "objects",
    [
        pytest.param([service("web", {}), *running("web")], id="no selector"),
        pytest.param(
            [service("web", {"app": "wbe"}, type="ExternalName"), *running("web")], id="ExternalName"
        ),
        pytest.param([service("web", {"app": "webb"}, age=5), *running("web")], id="young"),
        pytest.param([service("web"), *running("web", ready=False)], id="unready pods"),
        pytest.param([service("worker"), *running("worker", replicas=0), *running("workers")], id="zero"),
        pytest.param(
            [service("web", WEB | {"color": "blue"}), *running("web-green", WEB | {"color": "green"})],
            id="blue",
        ),
        pytest.param([service("report"), cron_job({"app": "report"}), *running("reports")], id="CronJob"),
        pytest.param(
            [service("web", WEB | {"role": "replica"}), *running("web", WEB | {"role": "master"})], id="role"
        ),
        pytest.param(
            [service("web-2", WEB | {"statefulset.kubernetes.io/pod-name": "web-2"}), *running("web")],
            id="one pod",
        ),
        pytest.param(
            [service("jobs", WEB | {"part": "jobs"}), *running("web", WEB | {"part": "ui"})],
            id="part that is off",
        ),
        pytest.param(
            [service("shop"), service("ship"), *running("ship")], id="neighbour with its own Service"
        ),
        pytest.param([service("redis", target=6379), *running("redis-exporter")], id="another port"),
    ],
)
def test_look_alikes_are_healthy(objects):
    assert check(RULE, *objects) == []


def test_workloads_that_could_not_be_read_raise_no_alarm():
    assert check(RULE, service("web", {"app": "webb"}), *running("web"), denied=["StatefulSet"]) == []


def test_two_candidates_are_a_question_whose_answer_selects_only_that_workload():
    objects = [
        service("public", {"app": "webb"}),
        *running("one", WEB | {"n": "1"}),
        *running("two", WEB | {"n": "2"}),
    ]
    unanswered = only(RULE, *objects).fixes[0]
    assert (unanswered.steps, unanswered.question.choices) == ((), ("deployment/one", "deployment/two"))
    answered = only(RULE, *objects, values={"workload": "deployment/two"}).fixes[0]
    assert after(answered, *objects)[0]["spec"]["selector"] == {"app": "web", "n": "2"}


def test_a_bundle_of_manifests_is_compared_too(tmp_path):
    workload = as_written(running("web")[0])
    (finding,) = check_dump(RULE, tmp_path, as_written(service("web", {"app": "frontend"})), workload)
    assert (finding.severity, finding.confirmed) == (Severity.WARNING, False)
    assert check_dump(RULE, tmp_path, as_written(service("web")), workload) == []
    assert check_dump(RULE, tmp_path, as_written(service("defined-elsewhere")), workload) == []


def test_healthy_services_cost_no_look_at_endpoints():
    evidence = evidence_of(
        service("web", target="http"), *running("web"), service("idle"), *running("idle", replicas=0)
    )
    assert findings_of(evidence, RULE, "service-port") == []
    assert not evidence.source.kinds_read & {"Endpoints", "EndpointSlice"}


def test_a_workload_whose_name_label_is_the_services_name_is_near():
    objects = service("kube-dns", {"k8s-app": "coredns"}), *running("coredns", {"k8s-app": "kube-dns"})
    assert changes(only(RULE, *objects).fixes[0]) == {"/spec/selector/k8s-app": "kube-dns"}
