from tests.support import evidence_of, findings_of, obj


def cordoned_by(run):
    node = obj(
        "v1", "Node", "a", meta={"annotations": {"kubectl-fixit/run": run}}, spec={"unschedulable": True}
    )
    return findings_of(evidence_of(node), "unfinished-run")


def test_a_cordon_of_an_old_run_is_named_with_the_way_out():
    [finding] = cordoned_by("20260301-110000-abcdef")
    assert "20260301-110000-abcdef" in finding.summary
    assert any("kubectl uncordon node/a" in step for step in finding.fixes[0].manual)


def test_a_run_that_may_still_be_going_is_given_time():
    assert cordoned_by("20260301-115950-abcdef") == []
