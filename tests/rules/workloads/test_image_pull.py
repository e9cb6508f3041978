import json

import pytest

from kubectl_fixit.model.evidence import Given
from kubectl_fixit.model.finding import Symptom
from kubectl_fixit.model.ref import Ref
from tests.support import evidence_of, findings_of
from tests.workload_objects import (
    IMAGE,
    condition,
    deployed,
    event,
    named,
    pod,
    pod_spec,
    replica_set,
    strategies,
    waiting,
    workload,
    written,
)

DENIED = waiting("ErrImagePull", "pull access denied, repository does not exist or may require authorization")
NO_TAG = waiting("ErrImagePull", f'failed to resolve reference "{IMAGE}": {IMAGE}: not found')


def found(*objects, **values):
    return findings_of(evidence_of(*objects, given=Given(values=values)), "image-pull", "stuck-rollout")


def login(name, host="registry.example.com", type="kubernetes.io/dockerconfigjson"):
    return named(
        "Secret", name, type=type, stringData={".dockerconfigjson": json.dumps({"auths": {host: {}}})}
    )


def account(*names):
    return named("ServiceAccount", "builder", imagePullSecrets=[{"name": name} for name in names])


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("manifest unknown: manifest unknown", "no such image or tag"),
        ("unexpected status from HEAD request to https://example.com/v2/x: 403 Forbidden", "denies access"),
        ("429 Too Many Requests - Server message: toomanyrequests", "rate limit"),
        ("tls: failed to verify certificate: x509: certificate has expired", "TLS certificate"),
        ("http: server gave HTTP response to HTTPS client", "plain HTTP"),
        ("dial tcp: lookup registry.example.com: no such host", "cannot resolve"),
        ("failed to authorize: dial tcp 192.0.2.9:443: i/o timeout", "cannot reach"),
        ("no match for platform in manifest: not found", "no build for the platform"),
        ('Head "https://example.com/v2/timeout/denied": not found', "no such image or tag"),
        ("something new", "not known"),
    ],
)
def test_the_runtimes_words_are_sorted(message, cause):
    assert cause in found(*deployed(pod_spec(), waiting("ErrImagePull", message)))[0].cause


def test_an_older_kubelet_leaves_the_reason_in_an_event():
    objects = deployed(pod_spec(), waiting("ImagePullBackOff", f'Back-off pulling image "{IMAGE}"'))
    failed = event(objects[-1], "Failed", f'Failed to pull image "{IMAGE}": unauthorized')
    assert "denies access" in found(*objects, failed)[0].cause


@pytest.mark.parametrize(
    "host", ["registry.example.com", "https://registry.example.com/v1/", "*.example.com"]
)
def test_the_only_secret_for_the_registry_is_attached_beside_those_it_has(host):
    objects = deployed(pod_spec(), DENIED)
    objects[-1]["spec"]["imagePullSecrets"] = [{"name": "mirror"}]
    secrets = [
        login("team", host),
        login("mirror", "example.org"),
        login("narrow", "registry.example.com/db"),
    ]
    (finding,) = found(*objects, *secrets, account("team", "narrow"))
    assert written(finding.fixes[0]) == {"/imagePullSecrets": [{"name": "mirror"}, {"name": "team"}]}


def test_two_secrets_are_a_question_and_the_answer_is_checked():
    objects = [
        *deployed(pod_spec(), DENIED),
        login("a"),
        login("b"),
        login("c", type="Opaque"),
        account(*"abc"),
    ]
    assert found(*objects)[0].fixes[0].question.choices == ("a", "b")
    assert written(found(*objects, secret="b")[0].fixes[0]) == {"/imagePullSecrets": [{"name": "b"}]}
    assert "type Opaque" in found(*objects, secret="c")[0].fixes[0].refusal


def test_no_secret_is_offered_for_a_missing_tag_or_for_refused_credentials():
    others = [login("team"), login("old"), account("team")]
    assert strategies(found(*deployed(pod_spec(), NO_TAG), *others)[0]) == ["manual"]
    has_one = pod_spec(imagePullSecrets=[{"name": "old"}])
    assert strategies(found(*deployed(has_one, DENIED), *others)[0]) == ["manual"]


def test_a_stalled_rollout_and_an_empty_service_are_one_finding():
    overdue = {"conditions": [condition("Progressing", False, reason="ProgressDeadlineExceeded")]}
    deployment = workload(pod_spec(), status=overdue)
    old, new = replica_set(deployment, 1, pod_spec({"image": "web:1"})), replica_set(deployment, 2)
    service = named("Service", "web", spec={"selector": {"app": "web"}})
    ingress = named(
        "Ingress", "front", "networking.k8s.io/v1", spec={"defaultBackend": {"service": {"name": "web"}}}
    )
    (finding,) = found(deployment, old, new, pod(new, NO_TAG), service, ingress)
    assert finding.folded == ["stuck-rollout/deployment/shop/web"]
    assert (Ref("Service", "web", "shop"), Symptom.NO_ENDPOINTS) in finding.explains
    assert Ref("Ingress", "front", "shop") in finding.related
    assert written(finding.fixes[0]) == {"/containers/0/image": "web:1"}


def test_a_slow_pull_and_a_young_pod_are_healthy():
    assert found(pod(pod_spec(), waiting("ContainerCreating"))) == []
    assert found(pod(pod_spec(), NO_TAG, age=10)) == []
