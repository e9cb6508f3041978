import json
import sys

import pytest

from bench import report, timing
from bench.parts import Findings


def found(*rules):
    return json.dumps({"findings": [{"rule": rule, "object": {"name": "web"}} for rule in rules]})


@pytest.mark.parametrize(
    ("reports", "met"),
    [
        ([found("crash-loop"), found("crash-loop")], True),
        ([found(), found("crash-loop")], False),
        ([found("crash-loop", "image-pull"), found("crash-loop")], False),
    ],
)
def test_every_round_must_find_exactly_the_planted_faults(reports, met):
    findings = Findings([("crash-loop", "web")])
    for each in reports:
        findings(each)
    assert findings.verdict("Planted faults").met is met


def test_a_command_that_fails_is_not_timed():
    command = timing.Command("broken", [sys.executable, "-c", "raise SystemExit('no cluster')"], {})
    with pytest.raises(SystemExit, match="broken exited with 1, not 0:\nno cluster"):
        timing.run(command)


def test_new_figures_replace_the_old_and_nothing_else(tmp_path, monkeypatch):
    page = tmp_path / "speed.md"
    page.write_bytes(report.PAGE.read_bytes())
    monkeypatch.setattr(report, "PAGE", page)
    report.write_page("OLD")
    before = page.read_text(encoding="utf-8")
    report.write_page("NEW")
    assert page.read_text(encoding="utf-8") == before.replace("OLD", "NEW") != before
    assert before.startswith("# Speed")
    assert "## Method" in before
