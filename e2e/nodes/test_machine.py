"""The lab's node is real enough to judge the product with."""

from pathlib import Path

import pytest

from e2e.lab import eventually, objects
from e2e.lab.machine import Machine, worker

NEEDS = ("machine",)


@pytest.fixture(scope="module")
def machine(cluster):
    with worker(cluster) as running:
        yield running


def run_pod(cluster, namespace, script, **container):
    cluster.api.create(
        objects.pod("probe", namespace, container={"command": ["sh", "-c", script], **container})
    )
    return lambda: (cluster.api.get("Pod", "probe", namespace)["status"].get("containerStatuses") or [{}])[0]


def test_a_pod_is_probed_and_answers_logs_and_exec(cluster, machine, namespace):
    probe = {"httpGet": {"port": 80}, "periodSeconds": 1}
    status = run_pod(cluster, namespace, "echo hello; httpd -f -h /www", readinessProbe=probe)
    eventually(lambda: status().get("ready"))
    assert cluster.kubectl("logs", "-n", namespace, "probe").expect(0).stdout == "hello\n"
    assert cluster.kubectl("exec", "-n", namespace, "probe", "--", "hostname").expect(0).stdout == "probe\n"
    assert cluster.api.get(f"/api/v1/nodes/{machine.name}/proxy/configz")["kubeletconfig"]["failSwapOn"]


def test_a_memory_limit_is_enforced(cluster, machine, namespace):
    greedy = "sleep 1; exec dd if=/dev/zero of=/dev/null bs=64M count=1"
    status = run_pod(cluster, namespace, greedy, resources={"limits": {"memory": "32Mi"}})
    ended = eventually(lambda: status().get("lastState", {}).get("terminated"))
    assert ended["reason"] == "OOMKilled"


def test_a_machine_has_no_python_and_leaves_no_control_group():
    with Machine("bare") as bare:
        assert bare.run("ls /usr/bin | grep python", check=False) == ""
        group = Path(f"/proc/{bare.pid}/cgroup").read_text().partition("fixit-lab-")[2][:12]
        assert list(Path("/sys/fs/cgroup").glob(f"**/fixit-lab-{group}"))
    assert not list(Path("/sys/fs/cgroup").glob(f"**/fixit-lab-{group}"))
