"""What stands between us and a node's files gives a clear error, and leaves nothing half written."""

import contextlib
import signal
import subprocess

import pytest

from e2e.lab import eventually, objects
from e2e.lab.commands import fixit
from e2e.lab.machine import Machine, layouts, ssh, worker
from e2e.lab.machine.kubelet import install_kubelet
from e2e.nodes.common import APPROVE, POD, REMOVED_FLAG, findings, node_pods, snapshot

NEEDS = ("machine",)
FIX = ("apply", "kubelet-flags", "--ssh", "broken", "--yes")


@pytest.fixture
def broken():
    """A machine of no cluster, whose kubelet has a removed flag."""
    with Machine("broken") as machine:
        install_kubelet(machine, "1.34.3", flags=REMOVED_FLAG)
        yield machine


@pytest.fixture(scope="module")
def node(cluster):
    with worker(cluster) as machine:
        yield machine


@contextlib.contextmanager
def frozen_kubelet(machine):
    machine.run("systemctl kill --signal=STOP kubelet")
    try:
        yield
    finally:
        machine.run("systemctl kill --signal=CONT kubelet")


def said(result):
    return " ".join(result.output.split())


def test_a_read_only_disk_is_refused_before_any_write(broken, state_dir):
    broken.run("mount --bind -o ro /etc/default /etc/default")
    before = snapshot(broken)
    for mode in ("--dry-run", "--yes"):
        refused = fixit("apply", "kubelet-flags", "--ssh", "broken", mode).expect(3)
        assert f"write {layouts.EXTRA_ARGS} on broken: Read-only file system" in said(refused)
    assert snapshot(broken) == before
    assert not list(state_dir.rglob("*.json"))


def test_a_full_disk_leaves_the_old_file_whole(broken):
    broken.run("cp -a /etc/default /root; mount -t tmpfs -o size=256k full /etc/default")
    broken.run("cp -a /root/default /etc; cat /dev/zero >/etc/default/filler || true")
    before = snapshot(broken)
    assert "No space left on device" in said(fixit(*FIX).expect(4))
    assert snapshot(broken) == before


def test_a_sudo_that_wants_a_password_is_named_and_the_other_nodes_are_still_checked(broken, node):
    denied = f"{ssh.PASSWORD_USER}@{node.name}"
    alone = fixit("diagnose", "--ssh", denied).expect(2)
    assert "a password is required" in said(alone) and "passwordless sudo" in said(alone)

    report = fixit("diagnose", "--ssh", denied, "--ssh=192.0.2.1", "--ssh=broken", "-o", "json").expect(2)
    assert findings(report) == {"kubelet-flags/broken": "critical"}
    assert not report.json["complete"]
    assert "a password is required" in report.output and "Connection refused" in report.output


def test_a_connection_that_drops_during_a_write_leaves_a_whole_file_and_can_be_undone(broken):
    reject = "INPUT -p tcp --dport 22 -j REJECT --reject-with tcp-reset"
    # The write syncs its temporary file just before the rename.
    broken.write("/usr/local/bin/sync", f'#!/bin/sh\nrm "$0"\niptables -I {reject}\n', 0o755)
    before = snapshot(broken)

    dropped = fixit(*FIX).expect(5)
    assert "cannot reach broken over ssh" in said(dropped) and "kubectl fixit undo" in said(dropped)
    assert broken.read(layouts.EXTRA_ARGS).strip() == b"KUBELET_EXTRA_ARGS="
    assert not broken.run("ls -A /etc/default | grep fixit", check=False)

    broken.run(f"iptables -D {reject}")
    fixit("undo", *APPROVE).expect(0)
    assert snapshot(broken) == before


def test_ssh_leaves_the_callers_input_alone(broken):
    """As in `while read node; do kubectl fixit diagnose --ssh "$node"; done <nodes`."""
    loop = 'while read -r node; do kubectl fixit diagnose --offline --ssh "$node" -o name; done'
    done = subprocess.run(["sh", "-c", loop], input="broken\nbroken\n", capture_output=True, text=True)
    assert done.stdout.split() == ["kubelet-flags/broken"] * 2, done.stderr


def test_a_tree_is_edited_but_a_link_out_of_it_is_not_followed(tmp_path):
    root, outside = tmp_path / "root", tmp_path / "outside"
    for path, text in (layouts.kubeadm("1.34.3", REMOVED_FLAG) | {"/etc/hostname": "disk\n"}).items():
        (root / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (root / path[1:]).write_text(text)
    extra, apply = (
        root / layouts.EXTRA_ARGS[1:],
        ("apply", "kubelet-flags", "--yes", "--kubelet-version=1.34"),
    )
    extra.rename(outside)
    extra.symlink_to(outside)

    assert "out of the tree" in said(fixit(*apply, "--node-root", root).expect(2))
    assert REMOVED_FLAG in outside.read_text()

    outside.replace(extra)
    assert "systemctl restart" in said(fixit(*apply, "--node-root", root).expect(0))
    assert REMOVED_FLAG not in extra.read_text()


def test_another_machine_at_a_nodes_address_is_not_taken_for_it(cluster, node, broken):
    with ssh.alias(node.name, broken.address):
        wrong = cluster.fixit("diagnose", "--ssh", node.name).expect(2)
    assert f"reaches broken (machine id {broken.machine_id}), not Node worker-1" in said(wrong)


def test_the_pod_needs_consent_and_is_gone_afterwards(cluster, node):
    unasked = [word for word in POD if word != "--allow-node-pod"]
    assert "--allow-node-pod" in cluster.fixit("diagnose", *unasked).expect(3).output
    assert not cluster.api.list("Event", "kube-system", fieldSelector="involvedObject.kind=Pod")

    terminal = cluster.terminal("diagnose", *unasked)
    terminal.expect("Create it")
    terminal.sendline("y")
    terminal.result().expect(0)
    assert not node_pods(cluster)
    eventually(lambda: "sleep 3600" not in node.run("ps ax -o args"))


def test_a_pod_that_cannot_start_is_explained_and_deleted(cluster, node):
    failed = cluster.fixit("diagnose", *POD, "--node-image=registry.example.com/typo:1").expect(2)
    assert "--node-image" in failed.output
    assert not node_pods(cluster)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_the_pod_is_deleted_when_the_command_is_stopped(cluster, node, ending):
    with frozen_kubelet(node):
        running = cluster.start_fixit("diagnose", *POD)
        [pod] = eventually(lambda: node_pods(cluster))
        running.send_signal(ending)
        assert running.result().code != 0
    assert "kubectl-fixit/run" in pod["metadata"]["annotations"] and pod["spec"]["activeDeadlineSeconds"]
    assert not node_pods(cluster)


def test_the_shell_in_the_pod_is_opened_as_the_impersonated_user(cluster, node):
    rules = [
        {"apiGroups": [""], "resources": ["pods", "nodes"], "verbs": ["get", "list", "create", "delete"]}
    ]
    cluster.api.create(
        objects.manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "no-exec", rules=rules)
    )
    cluster.grant("developer", "no-exec")
    denied = cluster.fixit("diagnose", *POD, "--as=developer").expect(2)
    assert "pods/exec" in said(denied) and "developer" in said(denied)
    assert not node_pods(cluster)
