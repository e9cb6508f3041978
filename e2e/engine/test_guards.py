"""The prompt, and all that must stop a write: other runs, other people's edits, a state folder that fails."""

import json
import os
import signal
import stat
import subprocess

import pytest

from e2e.lab import faults, objects, observe
from e2e.lab.proxy import first
from tests import machines
from tests.cli.run import contents, tree

ASKING = ("apply", "service-selector", "--min-age=0s")
UNATTENDED = (*ASKING, "--yes", "--max-risk=disruptive")
PROMPT = r"Go ahead on lab\? \[y/N"
WRONG, RIGHT = {"app": "fronted"}, {"app": "frontend"}


@pytest.fixture
def selector(cluster, namespace):
    """Breaks a Service's selector, and returns a function that reads it."""
    cluster.add_node("worker")
    cluster.api.create(objects.deployment("frontend", namespace))
    cluster.api.create(objects.service("frontend", namespace, selector=WRONG))
    observe.wait_for_ready_pods(cluster, namespace, "app=frontend", 1)
    return lambda: cluster.api.get("Service", "frontend", namespace)["spec"]["selector"]


def at_prompt(commands, *args, **options):
    terminal = commands.terminal(*args, **options)
    terminal.expect(PROMPT)
    return terminal


def answered(terminal, line):
    terminal.sendline(line)
    return terminal.result()


def test_no_enter_ctrl_c_and_ctrl_d_change_nothing_and_yes_does(cluster, selector, proxy, state_dir):
    answered(at_prompt(proxy, *ASKING), "n").expect(3)
    answered(at_prompt(proxy, *ASKING), "").expect(3)
    for key, code in (("c", 130), ("d", 3)):
        terminal = at_prompt(proxy, *ASKING, env={"NO_COLOR": "1"})
        terminal.sendcontrol(key)
        assert "\x1b" not in terminal.result().expect(code).stdout
    assert proxy.writes == []

    shown = answered(at_prompt(proxy, *ASKING), "y").expect(0).stdout
    assert "\x1b[32m+    app: frontend" in shown
    assert selector() == RIGHT
    [record] = state_dir.glob("*.json")
    assert stat.S_IMODE(record.stat().st_mode) == 0o600

    answered(at_prompt(proxy, "undo"), "y").expect(0)
    assert selector() == WRONG
    assert "undone" in cluster.fixit("history").expect(0).stdout


def test_with_no_terminal_and_no_yes_nothing_changes(selector, proxy):
    result = proxy.fixit(*ASKING, input="y\n").expect(3)
    assert "There is no terminal" in result.stdout
    assert "\x1b" not in result.output
    assert proxy.writes == []


def test_a_person_can_switch_to_the_other_strategy(cluster, namespace, proxy):
    faults.full_node(cluster, namespace)
    terminal = at_prompt(proxy, "apply", "daemonset-pending", "--min-age=0s")
    terminal.sendline("priority")
    terminal.expect("type node-exporter")
    assert "priorityClassName: system-node-critical" in terminal.transcript
    answered(terminal, "node-exporter").expect(0)
    assert [write.path.rpartition("/")[0].rpartition("/")[2] for write in proxy.writes] == ["daemonsets"]


def test_an_edit_between_preview_and_confirm_is_refused(cluster, namespace, selector, proxy):
    terminal = at_prompt(proxy, *ASKING)
    cluster.api.patch("Service", "frontend", namespace, {"metadata": {"labels": {"edited": "yes"}}})
    assert "changed since the preview" in answered(terminal, "y").expect(3).stdout

    # Here the Service is as it was, but the evidence for the fix is not.
    terminal = at_prompt(proxy, *ASKING)
    cluster.api.create(objects.deployment("fronted", namespace))
    observe.wait_for_ready_pods(cluster, namespace, "app=fronted", 1)
    answered(terminal, "y").expect(0, 3)
    assert proxy.writes == []


def test_an_edit_just_before_the_write_is_not_lost(cluster, namespace, selector, proxy):
    theirs = {"spec": {"selector": {"app": "theirs"}}}
    proxy.on_write(1, first(lambda: cluster.api.patch("Service", "frontend", namespace, theirs)))
    assert "changed by someone else" in proxy.fixit(*UNATTENDED).expect(3).stdout
    assert [write.status for write in proxy.writes] == [409]
    assert selector() == {"app": "theirs"}


def test_the_same_edit_by_someone_else_is_never_undone_as_ours(cluster, namespace, selector, proxy):
    same = {"spec": {"selector": RIGHT}}
    proxy.on_write(1, first(lambda: cluster.api.patch("Service", "frontend", namespace, same)))
    proxy.fixit(*UNATTENDED).expect(3)
    assert "nothing to undo" in cluster.fixit("undo", "--yes", "--max-risk=disruptive").expect(0).stdout
    assert selector() == RIGHT


def test_plain_undo_takes_a_node_fix_that_was_made_without_the_cluster(cluster, selector, tmp_path):
    cluster.fixit(*UNATTENDED).expect(0)
    node = tree(tmp_path / "node", machines.kubeadm(extra="--network-plugin=cni"), machine_id="")
    broken = contents(tmp_path / "node")
    cluster.fixit("apply", "--all", "--yes", "--offline", node, "--kubelet-version=1.30").expect(0)
    undo = ("undo", "--yes", "--max-risk=disruptive")
    assert "Name the run" in cluster.fixit(*undo).expect(2).stderr

    cluster.add_node(machines.NAME)
    cluster.fixit(*undo).expect(0)
    assert (contents(tmp_path / "node"), selector()) == (broken, RIGHT)


def test_an_undo_whose_last_wait_never_passes_does_not_block_later_fixes(cluster, selector, state_dir):
    cluster.fixit(*UNATTENDED).expect(0)
    [path] = state_dir.glob("*.json")
    run = json.loads(path.read_text())
    fix = run["fixes"][0]["fix"]
    fix["undo"].append(fix["steps"][-1] | {"holdSeconds": 3})  # The endpoints fill, which the undo ends.
    path.write_text(json.dumps(run))
    cluster.fixit("undo", "--yes", "--max-risk=disruptive", "--timeout=1s").expect(5)
    cluster.fixit(*UNATTENDED, "--timeout=10s").expect(0)
    assert selector() == RIGHT


def test_undo_does_not_overwrite_a_later_edit_but_keeps_an_unrelated_one(cluster, namespace, selector):
    cluster.fixit(*UNATTENDED).expect(0)
    cluster.api.patch("Service", "frontend", namespace, {"spec": {"selector": {"app": "later"}}})
    cluster.fixit("undo", "--yes", "--max-risk=disruptive").expect(3)
    assert selector() == {"app": "later"}

    cluster.api.patch("Service", "frontend", namespace, {"spec": {"selector": RIGHT | {"tier": "web"}}})
    cluster.fixit("undo", "--yes", "--max-risk=disruptive").expect(0)
    assert selector() == WRONG | {"tier": "web"}


@pytest.mark.parametrize("folders", [1, 2])
def test_two_runs_at_once_change_it_once(cluster, namespace, proxy, tmp_path, folders):
    faults.full_node(cluster, namespace)
    apply = ("apply", "daemonset-pending", "--min-age=0s", "--yes", "--max-risk=disruptive")
    runs = [proxy.start_fixit(*apply, "--state-dir", tmp_path / str(each % folders)) for each in range(2)]
    codes = sorted(run.result().expect(0, 3).code for run in runs)
    assert codes[0] == 0
    accepted = [write.path.rpartition("/")[2] for write in proxy.writes if write.status < 300]
    assert accepted == ["worker-1", "eviction", "worker-1"]


@pytest.mark.parametrize("options", ["ro", "size=4k"])
def test_a_state_folder_that_takes_no_record_means_no_write(selector, proxy, tmp_path, options):
    subprocess.run(["mount", "-t", "tmpfs", "-o", options, "none", tmp_path], check=True)
    try:
        if options != "ro":
            (tmp_path / "filler").write_bytes(b"x" * 4096)
        result = proxy.fixit(*UNATTENDED, "--state-dir", tmp_path).expect(3)
    finally:
        subprocess.run(["umount", tmp_path], check=True)
    assert "Cannot keep a run record" in result.stdout
    assert proxy.writes == []


def test_ctrl_c_in_a_wait_names_the_run_and_another_machine_sees_its_cordon(
    cluster, namespace, proxy, tmp_path
):
    faults.full_node(cluster, namespace)
    with cluster.scheduler.paused():
        terminal = at_prompt(proxy, "apply", "daemonset-pending", "--min-age=0s")
        terminal.sendline("y")
        terminal.expect("Waiting until")
        terminal.sendcontrol("c")
        assert "is unfinished" in terminal.result().expect(130).stdout
        elsewhere = cluster.fixit("diagnose", "--min-age=0s", "-o", "name", "--state-dir", tmp_path).expect(1)
        assert "unfinished-run/node/worker-1" in elsewhere.stdout.split()

    answered(at_prompt(proxy, "apply", "daemonset-pending", "--min-age=0s"), "y").expect(0)
    assert not cluster.api.get("Node", "worker-1")["spec"].get("unschedulable")
    assert sum(write.path.endswith("eviction") for write in proxy.writes) == 1


def test_a_signal_does_not_part_the_delete_of_kube_dns_from_its_create(cluster, proxy):
    fault = faults.dns_left_behind(cluster)
    started = []
    proxy.on(
        lambda request: request.is_write and request.method == "DELETE",
        first(lambda: os.kill(started[0].pid, signal.SIGTERM)),
    )
    started.append(proxy.start_fixit("apply", "dns-service-ip", "--yes", "--max-risk=disruptive"))
    started[0].result().expect(130)
    assert cluster.api.get("Service", "kube-dns", faults.SYSTEM)["spec"]["clusterIP"] == fault.new_ip
