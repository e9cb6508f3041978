"""Undo and completion, on node trees: which run is taken, what is said, and what is left to run."""

import base64
import json
import re
import shlex
import shutil

import pytest

from kubectl_fixit.engine.node_steps import NodeSteps
from kubectl_fixit.model.errors import HostError
from tests import machines
from tests.cli.run import contents, fixit, tree

BROKEN = machines.kubeadm(extra="--v=2 --network-plugin=cni")
FIX_ALL = ("apply", "--all", "--yes", "--max-risk=disruptive", "--kubelet-version=1.30", "--offline")
UNDO = ("undo", "--yes", "--max-risk=disruptive", "--offline")
JSON = ("-o", "json")


@pytest.fixture
def root(tmp_path):
    tree(tmp_path / "node", BROKEN)
    return tmp_path / "node"


@pytest.fixture
def node(root):
    return f"--node-root={root}"


@pytest.fixture
def next_write(monkeypatch):
    """Makes the next write to a node end in an exception, before or after it takes effect."""
    perform = NodeSteps.perform

    def arm(exception, after=False):
        def once(self, step):
            monkeypatch.setattr(NodeSteps, "perform", perform)
            if after:
                perform(self, step)
            raise exception

        monkeypatch.setattr(NodeSteps, "perform", once)

    return arm


def outcomes():
    runs = json.loads(fixit("history", *JSON).stdout)["runs"]
    return [fix["outcome"] for run in runs for fix in run["fixes"]]


def edit_record(folder, change):
    [path] = folder.glob("*.json")
    record = json.loads(path.read_text())
    change(record)
    path.write_text(json.dumps(record))
    return record["id"]


def printed(label, ran):
    return shlex.split(re.search(f"{label}: kubectl fixit (.*)", ran.output)[1])


def test_an_undo_does_not_look_like_the_fix(node):
    fixit(*FIX_ALL, node).expect(0)
    shown = fixit(*UNDO, "--dry-run").expect(0).stdout
    assert 'Undo: take back the fix "' in shown and "Fix:" not in shown


@pytest.mark.parametrize(("label", "outcome"), [("To complete it", "written"), ("To go back", "undone")])
@pytest.mark.parametrize("told_by", ["apply", "diagnose"])
def test_the_commands_offered_for_an_unfinished_run_work(node, next_write, tmp_path, told_by, label, outcome):
    flags = (node, "--state-dir", tmp_path / "runs")
    next_write(KeyboardInterrupt, after=True)
    ran = fixit(*FIX_ALL, *flags).expect(130)
    if told_by == "diagnose":
        ran = fixit("diagnose", "--offline", *flags)
    assert fixit(*printed(label, ran), "--yes", "--max-risk=disruptive", *JSON).outcomes == [outcome]


def test_a_dry_run_of_a_recovery_writes_nothing(node, next_write, root, state_dir):
    fixit(*FIX_ALL, node, "--dry-run").expect(0)
    assert not state_dir.exists()
    next_write(KeyboardInterrupt, after=True)
    fixit(*FIX_ALL, node).expect(130)
    before = contents(root), contents(state_dir)
    assert "Complete: finish the fix" in fixit(*FIX_ALL, node, "--dry-run").expect(0).stdout
    fixit(*UNDO, "--dry-run").expect(0)
    assert (contents(root), contents(state_dir)) == before


@pytest.mark.parametrize("failure", [KeyboardInterrupt, HostError("The disk is full")])
def test_undo_never_reaches_past_a_run_that_wrote_nothing(node, next_write, tmp_path, failure):
    other = tree(tmp_path / "other", BROKEN | {"/etc/hostname": "worker-2\n"}, "f" * 32)
    fixit(*FIX_ALL, other).expect(0)
    next_write(failure)
    fixit(*FIX_ALL, node).expect(4, 130)
    assert [fixit(*UNDO, *JSON).expect(0).outcomes for _ in range(2)] == [["not-needed"]] * 2


def test_an_undo_that_changed_nothing_leaves_the_fix_standing(node, next_write):
    fixit(*FIX_ALL, node).expect(0)
    next_write(HostError("The disk is full"))
    assert "The disk is full" in fixit(*UNDO).expect(3).stdout
    assert outcomes() == ["written"]
    assert fixit(*FIX_ALL, node, *JSON).expect(0).outcomes == []
    assert fixit(*UNDO, *JSON).expect(0).outcomes == ["undone"]


def test_an_interrupted_undo_goes_on(node, next_write, root):
    broken = contents(root)
    fixit(*FIX_ALL, node).expect(0)
    next_write(KeyboardInterrupt, after=True)
    ran = fixit(*UNDO).expect(130)
    assert fixit(*printed("To go back", ran), *JSON).expect(0).outcomes == ["undone"]
    assert contents(root) == broken


def test_undo_on_a_clone_does_not_touch_the_machine_with_the_same_id(node, root, tmp_path):
    clone = tree(tmp_path / "clone", BROKEN | {"/etc/hostname": "worker-2\n"})
    run = fixit(*FIX_ALL, node, *JSON).expect(0).document["run"]
    fixed = contents(root)
    assert "No run for this target" in fixit(*UNDO, clone).expect(2).stderr
    assert "another machine" in fixit(*UNDO, run, clone).expect(3).stderr
    assert contents(root) == fixed


def test_an_unfinished_run_does_not_block_a_reinstalled_node(node, next_write, root):
    next_write(KeyboardInterrupt, after=True)
    fixit(*FIX_ALL, node).expect(130)
    tree(root, BROKEN, machine_id="f" * 32)
    assert fixit(*FIX_ALL, node, *JSON).expect(0).outcomes == ["written"]


def test_with_its_cluster_out_of_reach_plain_undo_finds_a_nodes_run(node, state_dir):
    fixit(*FIX_ALL, node).expect(0)
    cluster = {"context": "a", "server": "https://a.example.com", "namespace": "kube-system", "uid": "1"}
    edit_record(state_dir, lambda record: record.update(cluster=cluster))
    fixit(*UNDO, "--server=https://b.example.com").expect(2)
    assert fixit(*UNDO, "--server=https://a.example.com", *JSON).expect(0).outcomes == ["undone"]


def test_all_completes_neither_a_skipped_rule_nor_an_irreversible_fix(node, next_write, state_dir):
    next_write(KeyboardInterrupt, after=True)
    fixit(*FIX_ALL, node).expect(130)
    assert "is unfinished" in fixit(*FIX_ALL, node, "--skip=kubelet-flags").expect(0).stderr
    assert outcomes() == ["unfinished"]

    edit_record(state_dir, lambda record: record["fixes"][0]["fix"].update(risk="irreversible"))
    refused = fixit(*FIX_ALL, node, "--max-risk=irreversible").expect(3)
    assert fixit(*printed("To allow it", refused), *JSON).expect(0).outcomes == ["written"]


def test_two_fixes_of_one_file_are_previewed_and_undone_from_a_copied_record(tmp_path, state_dir):
    files = machines.kubeadm(extra="--network-plugin=cni --v=2")
    node = tree(tmp_path / "node", files)
    broken = contents(tmp_path / "node")
    fixit(*FIX_ALL, node).expect(0)
    extra = tmp_path / "node" / machines.EXTRA_ARGS.lstrip("/")
    first, extra_fix = extra.read_bytes(), b"KUBELET_EXTRA_ARGS=\n"

    def add_second_fix(record):
        second = json.loads(json.dumps(record["fixes"][0]))
        old, new = (base64.b64encode(each).decode() for each in (first, extra_fix))
        second["fix"]["steps"][0].update(before=old, after=new)
        second["fix"]["undo"][0].update(before=new, after=old)
        record["fixes"].append(second)

    extra.write_bytes(extra_fix)
    run = edit_record(state_dir, add_second_fix)
    copy = shutil.move(state_dir / f"{run}.json", tmp_path / "copy.json")
    assert fixit(*UNDO, copy, "--dry-run", *JSON).expect(0).outcomes == ["previewed"] * 2
    assert fixit(*UNDO, copy, *JSON).expect(0).outcomes == ["undone"] * 2
    assert fixit(*UNDO, copy, *JSON).expect(0).outcomes == ["not-needed"] * 2
    assert contents(tmp_path / "node") == broken


def test_a_fix_with_no_way_back_does_not_halt_the_undo_and_an_edited_one_does(node, tmp_path, state_dir):
    other = tree(tmp_path / "other", BROKEN | {"/etc/hostname": "worker-2\n"}, "f" * 32)
    fixit(*FIX_ALL, node, other).expect(0)
    (tmp_path / "other" / machines.EXTRA_ARGS.lstrip("/")).write_text("KUBELET_EXTRA_ARGS=--v=9\n")
    assert fixit(*UNDO, *JSON).expect(3).outcomes == ["refused", "not-tried"]
    edit_record(state_dir, lambda record: record["fixes"][1]["fix"].pop("undo"))
    assert fixit(*UNDO, *JSON).expect(3).outcomes == ["refused", "undone"]


def test_a_record_with_a_damaged_journal_is_an_error_and_no_crash(node, state_dir):
    fixit(*FIX_ALL, node).expect(0)
    run = edit_record(state_dir, lambda record: record["fixes"][0]["journal"][0].update(step="other"))
    assert "damaged" in fixit(*UNDO, run).expect(2).stderr
