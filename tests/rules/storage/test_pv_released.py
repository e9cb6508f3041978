import pytest

from kubectl_fixit.model.finding import Risk
from tests.rules.parts import changes, check, claim, only, running, storage_class, volume

RULE = "pv-released"


def released(name="disk", **options):
    return volume(name, **{"phase": "Released", "was": "data", **options})


@pytest.mark.parametrize("waiting", [claim(volumeName="disk"), claim(storageClassName="")])
def test_only_the_uid_is_cleared_and_the_pending_claim_is_folded_in(waiting):
    finding = only(f"{RULE} pvc-pending", waiting, released(), *running("web", ready=False, claim="data"))
    assert (finding.id, finding.folded) == ("pv-released/disk", ["pvc-pending/shop/data"])
    assert changes(finding.fixes[0]) == {"/spec/claimRef/uid": None}
    assert (finding.fixes[0].undo, finding.fixes[0].refusal) == ((), "")


@pytest.mark.parametrize(("options", "said"), [({"policy": "Delete"}, "Delete"), ({"size": "1Mi"}, "1Mi")])
def test_a_volume_that_may_be_erased_or_does_not_fit_is_refused(options, said):
    assert said in only(RULE, claim(volumeName="disk"), released(**options)).fixes[0].refusal


def test_the_data_of_another_claim_is_a_decision():
    assert only(RULE, claim(volumeName="disk"), released(was="ledger")).fixes[0].risk is Risk.MANUAL


def test_two_volumes_are_a_question():
    objects = [claim(), released("a"), released("b")]
    assert only(RULE, *objects).fixes[0].question.choices == ("a", "b")
    assert only(RULE, *objects, values={"volume": "b"}).fixes[0].steps[0].target.name == "b"


@pytest.mark.parametrize(
    "objects",
    [
        [released()],
        [released(), claim(phase="Bound")],
        [released(), claim("other")],
        [released(), claim(), volume("fresh")],
        [released(storageClassName="fast"), claim(storageClassName="fast"), storage_class("fast")],
    ],
)
def test_look_alikes_are_healthy(objects):
    assert check(RULE, *objects) == []
