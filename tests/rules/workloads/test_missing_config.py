import pytest

from kubectl_fixit.model.evidence import Given
from tests.support import evidence_of, findings_of
from tests.workload_objects import (
    condition,
    deployed,
    named,
    pod,
    pod_spec,
    running,
    strategies,
    waiting,
    workload,
    written,
)

CONFIG_ERROR = waiting("CreateContainerConfigError")
CREATING = waiting("ContainerCreating")


def variable(name, key="url", source="configMapKeyRef", **extra):
    return pod_spec({"env": [{"name": "URL", "valueFrom": {source: {"name": name, "key": key, **extra}}}]})


def mounted(**source):
    return pod_spec({"volumeMounts": [{"name": "files"}]}, volumes=[{"name": "files", **source}])


def holding(name, *keys, kind="ConfigMap"):
    return named(kind, name, data=dict.fromkeys(keys or ["url"], "eA=="))


def found(*objects, denied=(), **values):
    evidence = evidence_of(*objects, given=Given(values=values), denied=denied)
    return findings_of(evidence, "missing-config", "pods-not-created")


@pytest.mark.parametrize(
    ("spec", "state", "word"),
    [
        (variable("setings"), CONFIG_ERROR, "settings"),
        (variable("settings", "URL"), CONFIG_ERROR, "url"),
        (pod_spec({"envFrom": [{"configMapRef": {"name": "setting"}}]}), CONFIG_ERROR, "settings"),
        (mounted(configMap={"name": "settings", "items": [{"key": "Url"}]}), CREATING, "url"),
        (mounted(projected={"sources": [{"configMap": {"name": "setitngs"}}]}), CREATING, "settings"),
        (mounted(secret={"secretName": "db-secrt"}), CREATING, "db-secret"),
        (variable("db-secrets", source="secretKeyRef"), CONFIG_ERROR, "db-secret"),
    ],
)
def test_a_single_near_match_is_corrected(spec, state, word):
    (finding,) = found(*deployed(spec, state), holding("settings"), holding("db-secret", kind="Secret"))
    assert list(written(finding.fixes[0]).values()) == [word]


def test_a_secret_is_found_through_another_workloads_reference():
    other = deployed(mounted(secret={"secretName": "zephyr"}), running(), name="api")
    broken = deployed(mounted(secret={"secretName": "zephir"}), CREATING)
    (finding,) = found(*broken, *other, holding("zephyr", kind="Secret"))
    assert list(written(finding.fixes[0]).values()) == ["zephyr"]


def test_a_near_match_without_the_key_is_none_and_nothing_is_created():
    (finding,) = found(*deployed(variable("setings"), CONFIG_ERROR), holding("settings", "other"))
    assert strategies(finding) == ["manual"]


@pytest.mark.parametrize(
    ("wanted", "names"),
    [("setings", ["settings", "seting"]), ("app-config", ["api-config"]), ("cart-config", ["card-config"])],
)
def test_doubt_is_a_question(wanted, names):
    objects = [*deployed(variable(wanted), CONFIG_ERROR, name="cart"), *map(holding, names)]
    fix = found(*objects)[0].fixes[0]
    assert not fix.steps and set(fix.question.choices) == set(names)
    assert list(written(found(*objects, name=names[0])[0].fixes[0]).values()) == names[:1]


def test_a_name_that_has_worked_was_deleted_and_not_misspelt():
    objects = deployed(variable("setings"), CONFIG_ERROR)
    assert found(*objects, pod(objects[1], suffix="b"), holding("settings"))[0].fixes[0].question


def test_an_answer_must_exist():
    (finding,) = found(*deployed(variable("absent"), CONFIG_ERROR), name="neither")
    assert finding.fixes[0].refusal == "ConfigMap neither does not exist."


@pytest.mark.parametrize(
    ("spec", "state"),
    [
        (variable("absent", optional=True), CONFIG_ERROR),
        (variable("absent"), running()),
        (pod_spec({"env": [None, "x"], "envFrom": 7, "volumeMounts": [None]}), CONFIG_ERROR),
        (variable("absent"), waiting("PodInitializing")),
        (pod_spec(volumes=[{"name": "unused", "configMap": {"name": "absent"}}]), CREATING),
    ],
)
def test_a_reference_that_holds_nothing_up_is_healthy(spec, state):
    assert found(*deployed(spec, state)) == []


def test_what_cannot_be_read_is_missing_only_on_the_kubelets_word():
    spec = variable("login", source="secretKeyRef")
    assert found(*deployed(spec, CONFIG_ERROR), denied=["Secret"]) == []
    for message, summary in [
        ('secret "login" not found', "Secret login does not exist"),
        ("couldn't find key url in Secret shop/login", "Secret login has no key url"),
    ]:
        state = waiting("CreateContainerConfigError", message)
        assert summary in found(*deployed(spec, state), denied=["Secret"])[0].summary


def test_a_missing_service_account_takes_over_the_refused_pods():
    message = (
        'pods "web-" is forbidden: error looking up service account shop/x: serviceaccount "bilder" not found'
    )
    refused = {"conditions": [condition("ReplicaFailure", True, message=message)]}
    deployment = workload(pod_spec(serviceAccountName="bilder", serviceAccount="bilder"), status=refused)
    (finding,) = found(deployment, named("ServiceAccount", "builder"))
    assert written(finding.fixes[0]) == {"/serviceAccount": "builder", "/serviceAccountName": "builder"}
