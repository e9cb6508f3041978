import pytest

from kubectl_fixit.model.finding import Risk, Symptom
from kubectl_fixit.model.ref import Ref
from tests.rules.parts import changes, check, check_dump, claim, only, running, storage_class, volume, words
from tests.support import after, obj

RULE = "pvc-pending"
FAST = storage_class("fast")
LAZY = storage_class("lazy", mode="WaitForFirstConsumer")
GP2 = storage_class("gp2", "kubernetes.io/aws-ebs", mode="WaitForFirstConsumer")
WAITING = running("web", ready=False, claim="data")


def test_an_unset_class_becomes_the_only_one_that_works():
    finding = only(RULE, claim(), FAST, GP2, *WAITING)
    assert changes(finding.fixes[0]) == {"/spec/storageClassName": "fast"}
    assert finding.fixes[0].not_undone
    assert (Ref("Deployment", "web", "shop"), Symptom.UNSCHEDULED) in finding.explains


def test_a_class_without_its_driver_is_not_offered():
    finding = only(RULE, claim(), GP2)
    assert finding.fixes[0].risk is Risk.MANUAL
    assert "ebs.csi.aws.com" in finding.cause
    driver = obj("storage.k8s.io/v1", "CSIDriver", "ebs.csi.aws.com")
    assert only(RULE, claim(), GP2, driver).fixes[0].strategy == "set-class"


def test_an_old_server_has_the_claim_recreated():
    assert only(RULE, claim(), FAST, version="1.24.3").fixes[0].strategy == "recreate"


def test_a_misspelt_class_is_recreated_as_its_near_match():
    objects = [FAST, LAZY, claim(storageClassName="fsat")]
    assert after(only(RULE, *objects).fixes[0], *objects)[-1]["spec"]["storageClassName"] == "fast"


@pytest.mark.parametrize("objects", [[claim(), FAST, LAZY], [claim(storageClassName=""), FAST]])
def test_two_classes_or_an_empty_name_are_a_question(objects):
    assert only(RULE, *objects).fixes[0].steps == ()
    assert only(RULE, *objects, values={"class": "fast"}).fixes[0].steps


def test_a_claim_that_a_scheduled_pod_uses_is_not_deleted():
    finding = only(RULE, claim(storageClassName="fsat"), FAST, *running("web", claim="data"))
    assert "web-0" in finding.fixes[0].refusal


def test_a_claim_from_a_template_is_left_to_its_statefulset():
    pods = running("db", kind="StatefulSet", ready=False, claim="data-db-0")
    finding = only(RULE, claim("data-db-0", storageClassName="fsat"), FAST, *pods)
    assert (finding.fixes[0].risk, finding.fixes[0].summary) == (
        Risk.MANUAL,
        "correct the class in StatefulSet db",
    )


@pytest.mark.parametrize(
    ("objects", "said"),
    [
        ([claim(storageClassName="fast"), FAST], "example.com/disks"),
        ([claim(storageClassName="gp2"), GP2, *WAITING], "ebs.csi.aws.com, which is not installed"),
        ([claim(volumeName="disk")], "disk does not exist"),
        ([claim(volumeName="disk"), volume(size="1Mi")], "holds 1Mi"),
        ([claim(volumeName="disk"), volume(phase="Bound", was="other")], "shop/other"),
        (
            [claim(storageClassName="local"), volume(phase="Bound", storageClassName="local"), FAST],
            "of class local",
        ),
    ],
)
def test_other_causes_are_named_and_left_to_a_person(objects, said):
    finding = only(RULE, *objects)
    assert said in words(finding)
    assert finding.fixes[0].risk is Risk.MANUAL


@pytest.mark.parametrize(
    "objects",
    [
        [claim(storageClassName="lazy"), LAZY],
        [claim(storageClassName="lazy"), LAZY, *WAITING],
        [claim(storageClassName="gp2"), GP2],
        [claim(age=5), FAST],
        [claim(phase="Bound")],
        [claim(storageClassName=""), volume()],
    ],
)
def test_look_alikes_are_healthy(objects):
    assert check(RULE, *objects) == []


def test_a_class_that_was_not_read_is_not_missing(tmp_path):
    assert check(RULE, claim(storageClassName="lazy"), denied=["StorageClass"]) == []
    assert check_dump(RULE, tmp_path, claim(storageClassName="lazy"), FAST) == []


@pytest.mark.parametrize(("times", "findings"), [(1, 0), (4, 1)])
def test_with_classes_unreadable_one_early_complaint_is_no_proof(times, findings):
    waiting = claim(storageClassName="lazy")
    about = {
        "kind": "PersistentVolumeClaim",
        **{key: waiting["metadata"][key] for key in ("name", "namespace", "uid")},
    }
    message = 'storageclass.storage.k8s.io "lazy" not found'
    event = obj(
        "v1", "Event", "e", "shop", type="Warning", involvedObject=about, message=message, count=times
    )
    assert len(check(RULE, waiting, LAZY, event, denied=["StorageClass"])) == findings
