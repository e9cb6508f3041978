import pytest

from kubectl_fixit.model.finding import Risk
from tests.rules.parts import changes, check, check_dump, only, service
from tests.support import after, obj

RULE = "ingress-backend"
BACKEND = "/spec/rules/0/http/paths/0/backend"
SERVED = {"loadBalancer": {"ingress": [{"ip": "203.0.113.7"}]}}


def ingress(name="web", port=80, *, class_="nginx", status=None, annotations=None, backend=None):
    backend = backend or {
        "service": {"name": name, "port": {"number" if isinstance(port, int) else "name": port}}
    }
    spec = {"rules": [{"http": {"paths": [{"backend": backend}]}}]} | (
        {"ingressClassName": class_} if class_ else {}
    )
    meta = {"annotations": annotations or {}}
    return obj("networking.k8s.io/v1", "Ingress", "site", "shop", meta=meta, spec=spec, status=status or {})


def ingress_class(name="nginx", default=False):
    meta = {"annotations": {"ingressclass.kubernetes.io/is-default-class": str(default).lower()}}
    return obj(
        "networking.k8s.io/v1", "IngressClass", name, meta=meta, spec={"controller": f"k8s.io/ingress-{name}"}
    )


@pytest.mark.parametrize(
    ("faulty", "right"),
    [
        (ingress(class_=None), {"/spec/ingressClassName": "nginx"}),
        (ingress(class_="ngnix"), {"/spec/ingressClassName": "nginx"}),
        (ingress("web-service"), {f"{BACKEND}/service/name": "web"}),
        (ingress(port=8080), {f"{BACKEND}/service/port/number": 80}),
        (ingress(port="https"), {f"{BACKEND}/service/port/number": 80, f"{BACKEND}/service/port/name": None}),
        (ingress(backend={"serviceName": "web", "servicePort": 81}), {f"{BACKEND}/servicePort": 80}),
    ],
)
def test_the_only_candidate_is_set(faulty, right):
    objects = [faulty, service("web"), service("db"), ingress_class()]
    fix = only(RULE, *objects).fixes[0]
    assert changes(fix) == right
    assert (fix.risk is Risk.DISRUPTIVE) == ("/spec/ingressClassName" in right)
    assert check(RULE, *after(fix, *objects)) == []


@pytest.mark.parametrize(
    "objects",
    [
        [ingress(class_=None, annotations={"kubernetes.io/ingress.class": "gce"}), ingress_class()],
        [ingress(class_=None), ingress_class(default=True)],
        [ingress(class_=None, status=SERVED), ingress_class()],
        [ingress(class_=None)],
        [ingress("ssl-redirect", "use-annotation")],
        [ingress(backend={"resource": {"kind": "Bucket", "name": "assets"}})],
        [ingress("far", 443), service("far", type="ExternalName")],
        [ingress(port=8080, status=SERVED), ingress_class()],
        [ingress(port="http")],
    ],
)
def test_look_alikes_are_healthy(objects):
    assert check(RULE, *objects, service("web")) == []


def test_two_classes_are_a_question():
    objects = [ingress(class_=None), service("web"), ingress_class(), ingress_class("internal")]
    assert only(RULE, *objects).fixes[0].question.choices == ("internal", "nginx")
    answered = only(RULE, *objects, values={"class": "internal"}).fixes[0]
    assert changes(answered) == {"/spec/ingressClassName": "internal"}


def test_a_service_of_another_name_is_never_published_on_a_guess():
    fix = only(RULE, ingress(), service("admin")).fixes[0]
    assert (fix.steps, fix.question.choices) == ((), ("admin",))
    assert only(RULE, ingress()).fixes[0].risk is Risk.MANUAL


def test_a_service_that_was_not_read_is_not_missing(tmp_path):
    assert check(RULE, ingress(), denied=["Service"]) == []
    assert check_dump(RULE, tmp_path, ingress(), service("admin")) == []
    assert not check_dump(RULE, tmp_path, ingress("web-svc"), service("web"))[0].confirmed
