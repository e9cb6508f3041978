"""The published schemas, and files that an earlier release wrote. Never regenerate those in v1/."""

import copy
import json
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft202012Validator

from e2e.contract.records import audit
from kubectl_fixit.access.documents import read_document
from kubectl_fixit.engine.plans import Plan
from kubectl_fixit.kube.objects import contains
from kubectl_fixit.model.run import Outcome, Run
from release import schemas
from tests import machines
from tests.cli.run import contents, dump, fixit, misspelt_selector, tree
from tests.contract import validator

V1 = Path(__file__).parent / "v1"
BROKEN = {machines.EXTRA_ARGS: "KUBELET_EXTRA_ARGS=--v=2 --network-plugin=cni\n"}


@pytest.mark.parametrize("name", ["report", "result", "plan", "run"])
def test_each_schema_is_printed_and_is_one(name):
    schema = json.loads(fixit("schema", name).expect(0).stdout)
    Draft202012Validator.check_schema(schema)
    assert schema == validator(name).schema


def test_the_generated_schemas_match_the_types():
    for path, text in schemas.generated_files().items():
        assert path.read_text() == text, "run: python -m release describe"


def test_the_result_schema_knows_every_outcome():
    listed = validator("result").schema["$defs"]["Fix"]["properties"]["outcome"]["enum"]
    assert set(listed) == {outcome.value for outcome in Outcome}


@pytest.fixture
def documents(tmp_path, state_dir):
    read, plan = dump(tmp_path, *misspelt_selector()), tmp_path / "plan.json"
    fixit(
        "apply",
        "--all",
        "--yes",
        tree(tmp_path / "node", machines.kubeadm() | BROKEN),
        "--kubelet-version=1.30",
    )
    return {
        "report": fixit("diagnose", read, "-o", "json").document,
        "result": fixit("apply", read, "--save-plan", plan, "-o", "json").document,
        "plan": json.loads(plan.read_text()),
        "run": json.loads(next(state_dir.glob("*.json")).read_text()),
    }


def test_a_schema_notices_a_dropped_field_and_allows_an_added_one(documents):
    for name, document in documents.items():
        listed = "findings" if name == "report" else "fixes"
        for part_of in (lambda whole: whole, lambda whole, listed=listed: whole[listed][0]):
            for field in part_of(document):
                changed = copy.deepcopy(document)
                part_of(changed)["added"] = part_of(changed)[field]
                assert validator(name).is_valid(changed)
                del part_of(changed)[field]
                assert not validator(name).is_valid(changed), f"{name} without {field}"


@pytest.mark.parametrize("name", ["plan", "node-plan", "cluster-run", "node-run", "unfinished-run"])
def test_an_old_file_opens_with_nothing_lost(name):
    opened = read_document(V1 / f"{name}.json", Plan if name.endswith("plan") else Run)
    assert contains(json.loads(msgspec.json.encode(opened)), json.loads((V1 / f"{name}.json").read_text()))


def test_old_runs_keep_their_outcomes_in_the_history(state_dir):
    state_dir.mkdir()
    for path in V1.glob("*-run.json"):
        (state_dir / f"{json.loads(path.read_text())['id']}.json").write_bytes(path.read_bytes())
    runs = json.loads(fixit("history", "-o", "json").expect(0).stdout)["runs"]
    assert sorted(fix["outcome"] for run in runs for fix in run["fixes"]) == [
        "fixed",
        "unfinished",
        "written",
    ]


def test_an_old_run_on_a_node_is_undone_wherever_its_disk_is_now(tmp_path):
    node = tree(tmp_path / "fixed", machines.kubeadm(extra="--v=2"))
    tree(tmp_path / "original", machines.kubeadm() | BROKEN)
    undone = fixit("undo", V1 / "node-run.json", node, "--yes", "--max-risk=disruptive", "-o", "json")
    assert undone.expect(0).outcomes == ["undone"]
    assert contents(tmp_path / "fixed") == contents(tmp_path / "original")


def test_an_old_plan_for_a_node_is_still_applied(tmp_path):
    node = tree(tmp_path, machines.kubeadm() | BROKEN)
    applied = fixit("apply", "--plan", V1 / "node-plan.json", node, "--yes", "-o", "json")
    assert applied.expect(0).outcomes == ["written"]


def test_the_labs_audit_notices_a_write_that_a_rules_role_lacks(tmp_path):
    (tmp_path / "run.json").write_text((V1 / "unfinished-run.json").read_text())
    audit(tmp_path)
    (tmp_path / "run.json").write_text(
        (V1 / "unfinished-run.json").read_text().replace('"Node"', '"Service"')
    )
    with pytest.raises(AssertionError, match=r"does not grant.*services"):
        audit(tmp_path)
