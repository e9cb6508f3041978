"""What the node scenarios ask of the product and of a machine."""

from e2e.lab import eventually
from e2e.lab.machine import layouts
from e2e.lab.objects import IMAGE

SSH = ("--ssh", "worker-1")
POD = ("--node", "worker-1", "--allow-node-pod", f"--node-image={IMAGE}")
APPROVE = ("--yes", "--max-risk=disruptive")
REMOVED_FLAG = "--network-plugin=cni"
_CONFIGURATION = "/etc /usr/lib/systemd/system /var/lib/kubelet/*.*"


def findings(result):
    """Each finding's id and severity."""
    return {finding["id"]: finding["severity"] for finding in result.json["findings"]}


def outcomes(result):
    return [fix["outcome"] for fix in result.json["fixes"]]


def snapshot(machine):
    """The name, type, owner, mode, link target and content of everything that configures the machine."""
    listing = machine.run(f"find {_CONFIGURATION} -printf '%p %y %U:%G %m %l\\n'")
    return sorted(
        (listing + machine.run(f"find {_CONFIGURATION} -type f -exec sha256sum {{}} +")).splitlines()
    )


def wait_until_dead(machine, words):
    """The kubelet has given up, with these words."""
    eventually(lambda: words in machine.journal() and machine.unit("kubelet", "ActiveState") != "active")


def break_with_removed_flag(machine):
    machine.write(layouts.EXTRA_ARGS, f"KUBELET_EXTRA_ARGS={REMOVED_FLAG}\n")
    machine.restart()
    wait_until_dead(machine, "unknown flag: --network-plugin")


def is_serving(cluster, machine):
    """The kubelet answers the API server, and has not exited since it was last restarted."""
    healthy = cluster.api.get(f"/api/v1/nodes/{machine.name}/proxy/healthz") == "ok"
    return healthy and machine.unit("kubelet", "NRestarts") == "0"


def internal_ips(cluster, machine):
    addresses = cluster.api.get("Node", machine.name)["status"].get("addresses", [])
    return [each["address"] for each in addresses if each["type"] == "InternalIP"]


def node_pods(cluster):
    return cluster.api.list("Pod", labelSelector="app.kubernetes.io/managed-by=kubectl-fixit")
