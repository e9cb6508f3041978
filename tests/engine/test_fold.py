from kubectl_fixit.engine.fold import fold
from kubectl_fixit.model.finding import Finding, Severity, Symptom
from kubectl_fixit.model.ref import Ref


def finding(name, symptoms="", explains="", severity=Severity.WARNING):
    def effects(letters):
        return {(Ref("Deployment", letter), Symptom.NOT_READY) for letter in letters}

    fields = {"symptoms": effects(symptoms), "explains": effects(explains), "summary": "", "cause": ""}
    return Finding(id=name, object=Ref("Deployment", name), severity=severity, **fields)


def test_a_chain_folds_into_its_root_which_takes_the_worst_severity():
    chain = [
        finding("root", "", "a"),
        finding("middle", "a", "b"),
        finding("leaf", "b", "", Severity.CRITICAL),
    ]
    for order in (chain, chain[::-1]):
        [root] = fold(order)
        assert (root.id, root.folded, root.severity) == ("root", ["leaf", "middle"], Severity.CRITICAL)


def test_a_finding_with_a_symptom_of_its_own_stays():
    assert len(fold([finding("cause", "", "a"), finding("partly", "ab")])) == 2


def test_of_two_that_explain_each_other_the_more_severe_stays():
    [kept] = fold([finding("mild", "a", "b"), finding("severe", "b", "a", Severity.CRITICAL)])
    assert kept.id == "severe"


def test_nothing_folds_into_itself():
    assert len(fold([finding("alone", "a", "a")])) == 1
