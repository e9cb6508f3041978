"""What holds for every case and every rule."""

import ast
import json
from pathlib import Path

import pytest
import yaml

from kubectl_fixit.kube.masking import MASK
from kubectl_fixit.rules import catalogue
from tests.cli.run import contents, dump, fixit
from tests.contract import valid

TESTS = Path(__file__).parent
CASES = {path.parent.name: json.loads(path.read_text()) for path in sorted(TESTS.glob("cases/*/expect.json"))}
FAULTY = [name for name, expected in CASES.items() if expected["fault"]]
HEALTHY = [name for name in CASES if name not in FAULTY]
FLAGS = {"cluster.yaml": "--filename", "node.log": "--log", "root": "--node-root"}


def inputs(case, without=""):
    paths = {flag: TESTS / "cases" / case / name for name, flag in FLAGS.items() if name != without}
    return ["--offline", *(f"{flag}={path}" for flag, path in paths.items() if path.exists())]


def partial_inputs(case, folder):
    """The case with one input, or one kind of its dump, left out. Yields what is missing, and the flags."""
    given = [name for name in FLAGS if (TESTS / "cases" / case / name).exists()]
    yield from ((name, inputs(case, without=name)) for name in given if len(given) > 1)
    if "cluster.yaml" not in given:
        return
    documents = yaml.load_all((TESTS / "cases" / case / "cluster.yaml").read_text(), _Loader)
    objects = [each for document in filter(None, documents) for each in document.get("items", [document])]
    for kind in sorted({each["kind"] for each in objects}):
        if rest := [each for each in objects if each["kind"] != kind]:
            yield kind, [*inputs(case, without="cluster.yaml"), dump(folder, *rest)]


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    """Leaves timestamps as text."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", _Loader.construct_scalar)


@pytest.mark.parametrize("case", FAULTY)
def test_a_fault_is_one_rules_finding_and_says_what_it_must(case):
    report = fixit("diagnose", *inputs(case), "-o", "json").expect(1).document
    alarms = [finding for finding in report["findings"] if finding["severity"] != "info"]
    assert {finding["rule"] for finding in alarms} == {CASES[case]["rule"]}
    text = json.dumps(alarms, ensure_ascii=False)
    assert [words for words in CASES[case]["must_mention"] if words not in text] == []
    assert MASK not in text, "masking has eaten a part of the explanation"


@pytest.mark.parametrize("case", FAULTY)
def test_a_dry_run_changes_no_file_and_its_documents_are_valid(case, tmp_path, state_dir):
    before, plan = contents(TESTS / "cases" / case), tmp_path / "plan.json"
    saving = (f"--save-plan={plan}", f"--export={tmp_path}")
    assert fixit("apply", "--dry-run", *inputs(case), *saving, "-o", "json").expect(0, 3).outcomes
    valid(json.loads(plan.read_text()))
    assert contents(TESTS / "cases" / case) == before and not state_dir.exists()


@pytest.mark.parametrize("case", HEALTHY)
def test_a_healthy_case_gives_no_warning_whatever_is_left_out(case, tmp_path):
    assert fixit("diagnose", *inputs(case), "-o", "json").expect(0).document["complete"]
    for missing, flags in partial_inputs(case, tmp_path):
        ran = fixit("diagnose", *flags, "--allow-incomplete")
        assert ran.code == 0, f"without {missing}:\n{ran.output}"


@pytest.mark.parametrize("case", FAULTY)
def test_a_faulty_case_never_crashes_whatever_is_left_out(case, tmp_path):
    for missing, flags in partial_inputs(case, tmp_path):
        ran = fixit("apply", "--dry-run", *flags, "--allow-incomplete")
        assert ran.code in (0, 3), f"without {missing}:\n{ran.output}"


def test_every_rule_has_a_faulty_case():
    assert {CASES[case]["rule"] for case in FAULTY} == set(catalogue())


def test_every_strategy_has_a_scenario():
    proven = {
        tuple(ast.literal_eval(each) for each in node.args)
        for path in TESTS.parent.glob("e2e/**/test_*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "proves"
    }
    assert proven == {(name, strategy) for name, rule in catalogue().items() for strategy in rule.strategies}
