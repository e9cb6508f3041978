import json
import os
import shutil
import subprocess

import jsonpatch
import pytest
import yaml

from tests import machines
from tests.cli.run import contents, dump, fixit, misspelt_selector, tree
from tests.contract import valid

REMOVED = "--network-plugin=cni"
VERSION = "--kubelet-version=1.30"
K3S_CONFIG = "/etc/rancher/k3s/config.yaml"


@pytest.fixture
def root(tmp_path):
    tree(tmp_path / "node", machines.kubeadm(extra=f"--v=2 {REMOVED}"))
    return tmp_path / "node"


@pytest.fixture
def plan(root, tmp_path):
    before = contents(root)
    fixit("apply", "--node-root", root, VERSION, "--save-plan", tmp_path / "plan.json").expect(0)
    assert contents(root) == before
    return tmp_path / "plan.json"


def apply(plan, *flags):
    return fixit("apply", "--plan", plan, "--yes", "-o", "json", *flags)


def extra_args(root):
    return root / machines.EXTRA_ARGS.lstrip("/")


def test_a_plan_is_applied_once_and_can_be_undone(plan, root, state_dir, tmp_path):
    broken = contents(root)
    assert apply(plan, "--dry-run").expect(0).outcomes == ["previewed"]
    assert "no terminal" in fixit("apply", "--plan", plan).expect(3).stdout
    assert contents(root) == broken

    assert apply(plan).expect(0).outcomes == ["written"]
    assert extra_args(root).read_text() == "KUBELET_EXTRA_ARGS=--v=2\n"
    assert apply(plan).expect(0).outcomes == ["not-needed"]
    assert apply(plan, "--state-dir", tmp_path / "a-colleagues").expect(0).outcomes == ["not-needed"]
    [record] = state_dir.glob("*.json")
    valid(json.loads(record.read_text()))

    assert fixit("undo", "--yes", "--max-risk=disruptive", "-o", "json").expect(0).outcomes == ["undone"]
    assert contents(root) == broken
    assert apply(plan).expect(0).outcomes == ["written"]


def test_an_empty_plan_fixes_nothing_that_broke_later(tmp_path):
    root, plan = tmp_path / "node", tmp_path / "plan.json"
    fixit("apply", tree(root, machines.kubeadm()), VERSION, "--dry-run", "--save-plan", plan).expect(0)
    extra_args(root).write_text(f"KUBELET_EXTRA_ARGS={REMOVED}\n")
    assert apply(plan).expect(0).outcomes == []
    assert REMOVED in extra_args(root).read_text()


@pytest.mark.parametrize("edited", [f"--v=4 {REMOVED}", "--v=4"])
def test_a_plan_is_stale_once_its_file_is_edited(edited, plan, root):
    extra_args(root).write_text(f"KUBELET_EXTRA_ARGS={edited}\n")
    before = contents(root)
    assert "The plan is stale" in apply(plan).expect(3).document["fixes"][0]["message"]
    assert contents(root) == before


def test_one_stale_fix_stops_the_whole_plan(root, tmp_path):
    other = tree(
        tmp_path / "other", machines.kubeadm(extra=REMOVED) | {"/etc/hostname": "worker-2\n"}, "f" * 32
    )
    fixit("apply", "--node-root", root, other, VERSION, "--save-plan", tmp_path / "plan.json").expect(0)
    extra_args(tmp_path / "other").write_text(f"KUBELET_EXTRA_ARGS=--v=4 {REMOVED}\n")
    assert apply(tmp_path / "plan.json").expect(3).outcomes == ["refused", "not-tried"]
    assert REMOVED in extra_args(root).read_text()


def test_a_plan_follows_its_machine_and_no_other(plan, root, tmp_path):
    twin = tree(tmp_path / "twin", machines.kubeadm(extra=f"--v=2 {REMOVED}"), machine_id="f" * 32)
    assert "another machine" in apply(plan, twin).expect(3).stderr
    assert REMOVED in extra_args(tmp_path / "twin").read_text()

    moved = root.rename(tmp_path / "mounted-elsewhere")
    apply(plan).expect(2)
    assert apply(plan, "--node-root", moved).expect(0).outcomes == ["written"]


def test_a_plan_made_from_a_dump_is_never_applied(tmp_path):
    fixit("apply", dump(tmp_path, *misspelt_selector()), "--save-plan", tmp_path / "plan.json").expect(0)
    assert "made from a dump" in apply(tmp_path / "plan.json").expect(3).stderr


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text[: len(text) // 2], "not valid JSON"),
        (lambda text: "", "not valid JSON"),
        (lambda text: "[]", "not a plan"),
        (lambda text: text.replace('"Plan"', '"Run"'), "not a plan"),
        (lambda text: text.replace("fixit/v1", "fixit/v2"), "Upgrade"),
        (lambda text: text.replace('"digest"', '"hash"'), "damaged"),
        (lambda text: text.replace('"minAgeSeconds": 60.0', '"minAgeSeconds": 1e99'), "damaged"),
        (lambda text: text.replace("kubelet-flags/", "newer-rule/"), "no rule called"),
    ],
)
def test_a_damaged_or_newer_plan_is_an_error(damage, said, plan, root):
    plan.write_text(damage(plan.read_text()))
    assert said in apply(plan).expect(2).stderr
    assert REMOVED in extra_args(root).read_text()


def test_a_plan_survives_new_fields_and_powershells_encoding(plan):
    plan.write_text(json.dumps(json.loads(plan.read_text()) | {"approvedBy": "someone"}), encoding="utf-16")
    assert apply(plan).expect(0).outcomes == ["written"]


def test_only_the_run_record_holds_the_token_beside_the_change(tmp_path, state_dir):
    node, saved = tree(tmp_path / "node", machines.k3s(REMOVED)), tmp_path / "saved"
    shown = fixit("apply", node, VERSION, "--export", saved).expect(0)
    fixit("apply", node, VERSION, "--save-plan", saved / "plan.json").expect(0)
    assert "token: ***" in shown.stdout and b"token: ***" in contents(saved)["plan.json"]
    assert b"hunter2" not in b"".join(contents(saved).values())

    applied = apply(saved / "plan.json").expect(0)
    assert "hunter2" not in shown.output + applied.output + fixit("history", "-o", "json").output
    assert "token: hunter2" in (tmp_path / "node" / K3S_CONFIG.lstrip("/")).read_text()
    assert [record.stat().st_mode & 0o777 for record in state_dir.glob("*.json")] == [0o600]


@pytest.mark.parametrize(
    "files",
    [
        machines.k3s(REMOVED),
        machines.kubeadm() | {machines.EXTRA_ARGS: f'# Ours.\r\nKUBELET_EXTRA_ARGS="--v=2 {REMOVED}"'},
    ],
    ids=["beside a token", "CRLF and no last newline"],
)
def test_an_exported_diff_makes_the_same_change_as_the_fix(files, tmp_path):
    node = tree(tmp_path / "node", files)
    copy = shutil.copytree(tmp_path / "node", tmp_path / "copy")
    fixit("apply", node, VERSION, "--export", tmp_path / "patches").expect(0)
    [diff] = (tmp_path / "patches").glob("*.diff")
    subprocess.run(["git", "apply", "--unidiff-zero", diff], cwd=copy, check=True)

    fixit("apply", "--all", "--yes", node, VERSION).expect(0)
    assert contents(copy) == contents(tmp_path / "node")


def test_an_exported_patch_stays_in_its_folder_and_corrects_the_manifest(tmp_path):
    service, *rest = misspelt_selector()
    service["metadata"]["name"] = "../../storefront"
    fixit("apply", dump(tmp_path, service, *rest), "--export", tmp_path / "a" / "b").expect(0)
    [patch] = tmp_path.rglob("*.patch.yaml")
    assert patch.parent == tmp_path / "a" / "b"
    assert jsonpatch.apply_patch(service, yaml.safe_load(patch.read_text()))["spec"]["selector"] == {
        "app": "storefront"
    }


@pytest.mark.parametrize("flag", ["--save-plan", "--export"])
def test_a_place_that_cannot_be_written_is_an_error(flag, root):
    assert (
        "Cannot write"
        in fixit("apply", "--node-root", root, VERSION, flag, extra_args(root) / "x").expect(2).stderr
    )


def test_a_plan_never_replaces_a_pipe_or_a_device(root, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    ran = fixit("apply", "--node-root", root, VERSION, "--save-plan", tmp_path / "pipe").expect(2)
    assert "not a regular file" in ran.stderr and (tmp_path / "pipe").is_fifo()
