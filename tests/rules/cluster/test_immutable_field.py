import pytest

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.ref import Ref
from tests.rules.parts import check, claim, only, running, service, words
from tests.support import findings_of, logs_of, obj

RULE = "immutable-field"
WEB, DB = running("web")[0], running("db", kind="StatefulSet", serviceName="db")[0]
ROLE = {"kind": "ClusterRole", "name": "view"}
BINDING = obj("rbac.authorization.k8s.io/v1", "RoleBinding", "team", "shop", roleRef=ROLE)
SELECTOR = (
    'is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"web","v":"2"}}: field is immutable'
)
OLD_SELECTOR = (
    'is invalid: spec.selector: Invalid value: v1.LabelSelector{MatchLabels:map[string]string{"app":"web", '
    '"v":"2"}, MatchExpressions:[]v1.LabelSelectorRequirement(nil)}: field is immutable'
)
STATEFUL = (
    'StatefulSet.apps "db" is invalid: spec: Forbidden: updates to statefulset spec for fields other than '
    "'replicas', 'template', and 'updateStrategy' are forbidden"
)
PATCHED = (
    'error when applying patch:\n{"spec":{"serviceName":"x"}}\nto:\nResource: "apps/v1", '
    f'GroupVersionKind: "apps/v1, Kind=StatefulSet"\nName: "db", Namespace: "shop"\nfor: "db": {STATEFUL}'
)
CLAIM = (
    'The PersistentVolumeClaim "data" is invalid: spec: Forbidden: spec is immutable after creation except '
    "resources.requests for bound claims\n"
    '@@ -10,7 +10,7 @@\n- "StorageClassName": "a",\n+ "StorageClassName": "b",'
)
NEW_LABEL = "Selector label v is absent now, and 2 in the update"
ERRORS = [
    (f'The Deployment "web" {SELECTOR}', WEB, NEW_LABEL),
    (
        f'Error: UPGRADE FAILED: cannot patch "web" with kind Deployment: '
        f'Deployment.apps "web" {OLD_SELECTOR}',
        WEB,
        NEW_LABEL,
    ),
    (
        'The Deployment "web" is invalid: \n* spec.template.metadata.labels: Invalid value: null\n'
        + SELECTOR.replace("is invalid:", "*"),
        WEB,
        NEW_LABEL,
    ),
    (STATEFUL, DB, "spec.serviceName is db"),
    (PATCHED, DB, "spec.serviceName is db now, and x in the update"),
    (
        'The Job "seed" is invalid: spec.template: Invalid value: core.PodTemplateSpec{Spec:core.PodSpec{'
        'Containers:[]core.Container{core.Container{Name:"main", Image:"app:2"}}}}: field is immutable',
        running("seed", kind="Job")[0] | {"apiVersion": "batch/v1"},
        "The image is app:1 now, and app:2 in the update",
    ),
    (
        'The Service "web" is invalid: spec.clusterIPs[0]: Invalid value: []string{"None"}: '
        "may not change once set",
        service("web", clusterIP="10.96.0.9"),
        "spec.clusterIP is 10.96.0.9 now, and None in the update",
    ),
    (
        'Service "web" is invalid: spec.clusterIP: Invalid value: "": field is immutable',
        service("web", clusterIP="10.96.0.9"),
        "Nothing needs recreating",
    ),
    (CLAIM, claim(storageClassName="a"), "spec.storageClassName is a now, and b in the update"),
    (
        '$ kubectl apply -n shop -f team.yaml\nThe RoleBinding "team" is invalid: roleRef: Invalid value: '
        'rbac.RoleRef{APIGroup:"rbac.authorization.k8s.io", Kind:"ClusterRole", Name:"edit"}: '
        "cannot change roleRef",
        BINDING,
        "roleRef is ClusterRole/view now, and ClusterRole/edit in the update",
    ),
]


@pytest.mark.parametrize(("error", "live", "said"), ERRORS)
def test_the_differing_field_is_named_against_the_live_object(error, live, said):
    finding = only(RULE, live, log=error)
    assert (finding.confirmed, finding.object.path) == (True, f"shop/{live['metadata']['name']}")
    assert said in words(finding)


@pytest.mark.parametrize(("error", "live"), [each[:2] for each in ERRORS])
def test_the_error_alone_is_an_unconfirmed_finding(error, live):
    (finding,) = findings_of(Evidence(logs=logs_of(error)), RULE)
    assert (finding.confirmed, finding.object.kind) == (False, live["kind"])
    assert finding.next_command.startswith("kubectl get")


def test_each_error_of_one_upgrade_is_a_finding():
    assert len(check(RULE, WEB, DB, log=f'Deployment.apps "web" {OLD_SELECTOR} && {STATEFUL}')) == 2


def test_an_error_that_was_dealt_with_and_other_errors_are_no_finding():
    assert check(RULE, running("web", {"app": "web", "v": "2"})[0], log=f'Deployment "web" {SELECTOR}') == []
    assert check(RULE, WEB, log='The Deployment "web" is invalid: spec.replicas: Invalid value: -1') == []


def test_namesakes_are_told_apart_only_by_the_text():
    twin = WEB | {"metadata": WEB["metadata"] | {"namespace": "test"}}
    assert not only(RULE, WEB, twin, log=f'Deployment "web" {SELECTOR}').confirmed
    named = only(RULE, WEB, twin, log=f'$ helm upgrade web . --namespace test\nDeployment "web" {SELECTOR}')
    assert named.object == Ref("Deployment", "web", "test")


def test_helm_names_each_objects_namespace_and_no_command_is_printed_without_one():
    error = f'apply failed for object shop/web apps/v1, Kind=Deployment: Deployment "web" {SELECTOR}'
    web, db = findings_of(Evidence(logs=logs_of(f"$ ls | tail -n 30\n{error} && {STATEFUL}")), RULE)
    assert "delete deployment/web -n shop " in words(web)
    assert "delete statefulset/db -n NAMESPACE " in words(db)


def test_adoption_is_promised_only_if_the_new_selector_matches_the_pods():
    assert "not adopted" in words(only(RULE, WEB, log=f'Deployment "web" {SELECTOR}'))
    wider = running("web", {"app": "web", "v": "2", "chart": "web-1"})[0]
    assert "so they are adopted" in words(only(RULE, wider, log=f'Deployment "web" {SELECTOR}'))
