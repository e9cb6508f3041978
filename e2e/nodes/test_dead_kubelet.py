"""A real kubelet that will not start is repaired under real systemd."""

import sys
import sysconfig
from pathlib import Path

import pytest

from e2e.lab import REPOSITORY, eventually
from e2e.lab.binaries import binary
from e2e.lab.cluster import Cluster
from e2e.lab.machine import Machine, layouts, ssh, worker
from e2e.lab.machine.kubelet import CONTAINERD_CONFIG, install_kubelet
from e2e.nodes.common import (
    APPROVE,
    REMOVED_FLAG,
    SSH,
    break_with_removed_flag,
    findings,
    is_serving,
    outcomes,
    snapshot,
    wait_until_dead,
)

SLOW = True
NEEDS = ("machine",)


@pytest.fixture
def machine(cluster):
    with worker(cluster) as running:
        yield running


def turn_swap_on(machine):
    """The machine's /proc/swaps, swapon and swapoff are stand-ins: swap belongs to the host's kernel."""
    machine.write("/etc/fstab", "# no disks\n/swap.img\tnone\tswap\tsw\t0\t0\n")
    machine.run("touch /swap.img; swapon -a")


@pytest.mark.proves("kubelet-flags", "drop")
def test_a_removed_flag_is_dropped_over_ssh_and_undo_restores_the_files(cluster, machine):
    assert findings(cluster.fixit("diagnose", *SSH, "-o", "json").expect(0)) == {}
    written = f'# Set by hand.\r\nKUBELET_EXTRA_ARGS="--max-pods=50 {REMOVED_FLAG} --v=1"\r\n'.encode()
    machine.write("/etc/site/kubelet", written, 0o640)
    machine.run(f"chown 12:34 /etc/site/kubelet; ln -sf ../site/kubelet {layouts.EXTRA_ARGS}")
    machine.restart()
    wait_until_dead(machine, "unknown flag: --network-plugin")
    broken = snapshot(machine)

    report = cluster.fixit("diagnose", *SSH, "-o", "json").expect(1)
    assert findings(report) == {"kubelet-flags/worker-1": "critical"}
    preview = cluster.fixit("apply", *SSH, "--dry-run").expect(0)
    assert '+KUBELET_EXTRA_ARGS="--max-pods=50 --v=1"' in preview.output
    assert snapshot(machine) == broken

    cluster.fixit("apply", "kubelet-flags", *SSH, "--yes").expect(0)
    assert is_serving(cluster, machine)
    assert machine.read("/etc/site/kubelet") == written.replace(f"{REMOVED_FLAG} ".encode(), b"")
    [only_change] = set(snapshot(machine)) - set(broken)
    assert only_change.endswith("  /etc/site/kubelet")  # Its checksum, and not its owner, mode or link.
    cluster.fixit("diagnose", *SSH).expect(0)

    cluster.fixit("undo", *APPROVE).expect(0)
    assert snapshot(machine) == broken
    eventually(lambda: machine.unit("kubelet", "ActiveState") != "active")


def test_on_the_node_itself_sudo_is_used_where_needed(cluster):
    shared = {
        "/opt/python": sys.base_prefix,
        "/opt/packages": sysconfig.get_path("purelib"),
        "/opt/product/kubectl_fixit": REPOSITORY / "kubectl_fixit",
        "/usr/local/bin/kubectl": binary("kubectl"),
    }
    python = Path("/opt/python", Path(sys.executable).resolve().relative_to(Path(sys.base_prefix).resolve()))
    plugin = f"""#!/bin/sh
export PYTHONHOME=/opt/python PYTHONPATH=/opt/product:/opt/packages
export LD_LIBRARY_PATH=/opt/python/lib:/opt/python/lib/{sysconfig.get_config_var("MULTIARCH")}
exec {python} -c 'from kubectl_fixit.cli.main import main; main()' "$@"
"""
    with worker(cluster, shared=shared) as machine:

        def fixit(user, arguments):
            become = f"mkdir -p -m 777 /tmp/{user}; HOME=/tmp/{user} setpriv --reuid={user}"
            return machine.run(
                f'{become} kubectl fixit {arguments} --node-root / --offline 2>&1 || echo "exit $?"'
            )

        machine.write("/usr/local/bin/kubectl-fixit", plugin, 0o755)
        break_with_removed_flag(machine)
        broken = snapshot(machine)

        refused = fixit(ssh.PASSWORD_USER, "apply kubelet-flags --yes")
        assert "Permission denied" in refused and "sudo -v" in refused and refused.endswith("exit 3\n")
        assert snapshot(machine) == broken

        assert "\nexit " not in fixit(ssh.SUDO_USER, "apply kubelet-flags --yes")
        assert is_serving(cluster, machine)
        assert "\nexit " not in fixit(ssh.SUDO_USER, "undo --yes --max-risk=disruptive")
        assert snapshot(machine) == broken


def test_on_fedora_the_kubelet_loses_a_flag_that_the_api_server_keeps():
    with Cluster("1.15.4") as cluster, worker(cluster, layout=layouts.fedora) as machine:
        # Only the words that systemd passes to it matter here.
        machine.write("/usr/bin/kube-apiserver", "#!/bin/sh\nsleep 3600\n", 0o755)
        machine.replace("/etc/kubernetes/config", 'PRIV=""', 'PRIV="--allow-privileged=true"')
        machine.restart("kubelet kube-apiserver")
        wait_until_dead(machine, "unknown flag: --allow-privileged")
        broken, api_server = snapshot(machine), machine.command_line("kube-apiserver")
        assert "--allow-privileged=true" in api_server

        cluster.fixit("apply", "kubelet-flags", *SSH, "--yes").expect(0)
        assert is_serving(cluster, machine)
        assert "--allow-privileged=true" not in machine.command_line()
        machine.restart("kube-apiserver")
        eventually(lambda: machine.command_line("kube-apiserver") == api_server, timeout=10)

        cluster.fixit("undo", *APPROVE).expect(0)
        assert snapshot(machine) == broken


@pytest.mark.proves("containerd-cri", "enable")
def test_containerds_cri_plugin_is_enabled_again(cluster, machine):
    machine.replace(
        CONTAINERD_CONFIG, "version = 2\n", 'version = 2\ndisabled_plugins = ["io.containerd.grpc.v1.cri"]\n'
    )
    machine.restart("containerd kubelet")
    wait_until_dead(machine, "unknown service runtime.v1.RuntimeService")
    broken = snapshot(machine)

    report = cluster.fixit("diagnose", *SSH, "-o", "json").expect(1)
    assert findings(report) == {"containerd-cri/worker-1": "critical"}
    cluster.fixit("apply", "containerd-cri", *SSH, "--yes").expect(0)
    assert cluster.api.get("/api/v1/nodes/worker-1/proxy/healthz") == "ok"

    cluster.fixit("undo", *APPROVE).expect(0)
    assert snapshot(machine) == broken


@pytest.mark.proves("kubelet-swap", "swapoff")
def test_swap_and_a_removed_flag_are_both_fixed_by_one_command(cluster, machine):
    turn_swap_on(machine)
    break_with_removed_flag(machine)
    broken = snapshot(machine)

    report = cluster.fixit("diagnose", *SSH, "-o", "json").expect(1)
    assert findings(report) == {"kubelet-flags/worker-1": "critical", "kubelet-swap/worker-1": "critical"}
    assert outcomes(cluster.fixit("apply", "--all", *SSH, "--yes", "-o", "json").expect(0)) == ["fixed"] * 2
    assert is_serving(cluster, machine)
    assert "/swap.img" not in machine.run("swapon -a; cat /proc/swaps")  # As a reboot would.

    cluster.fixit("undo", *APPROVE).expect(0)
    assert snapshot(machine) == broken
    assert "/swap.img" in machine.run("cat /proc/swaps")


@pytest.mark.proves("kubelet-swap", "allow")
def test_swap_that_stays_on_is_no_fix_and_may_be_allowed_instead(cluster, machine):
    turn_swap_on(machine)
    machine.write("/usr/sbin/swapoff", "#!/bin/sh\n", 0o755)
    machine.restart()
    wait_until_dead(machine, "running with swap on is not supported")
    broken = snapshot(machine)

    failed = cluster.fixit("apply", "kubelet-swap", *SSH, "--yes", "--timeout=1s").expect(4)
    assert "still swaps to /swap.img" in failed.output
    assert snapshot(machine) == broken

    cluster.fixit("apply", "kubelet-swap", "--strategy=allow", *SSH, "--yes").expect(0)
    assert is_serving(cluster, machine)
    cluster.fixit("undo", *APPROVE).expect(0)
    assert snapshot(machine) == broken


def test_nodes_are_fixed_one_at_a_time_and_a_failure_stops_the_rest(cluster, machine):
    with worker(cluster, "worker-2") as failing, Machine("worker-3") as last:
        install_kubelet(last, cluster.version)
        for each in (machine, failing, last):
            break_with_removed_flag(each)
        failing.run("rm /etc/kubernetes/pki/ca.crt")  # A second fault, which no rule knows.
        broken = [snapshot(failing), snapshot(last)]

        nodes = (*SSH, "--ssh=worker-2", "--ssh=worker-3")
        result = cluster.fixit(
            "apply", "kubelet-flags", *nodes, "--yes", "--timeout=2s", "-o", "json"
        ).expect(4)
        assert outcomes(result) == ["fixed", "rolled-back", "not-tried"]
        assert "ca.crt" in result.json["fixes"][1]["message"]
        assert is_serving(cluster, machine)
        assert [snapshot(failing), snapshot(last)] == broken
