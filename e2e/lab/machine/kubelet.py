"""Turn a machine into a node: containerd, a real kubelet, and credentials for a cluster."""

import contextlib
import json
import subprocess
from collections.abc import Callable, Iterator, Sequence

from e2e.lab import eventually
from e2e.lab.binaries import binary
from e2e.lab.cluster import Cluster
from e2e.lab.machine import image, layouts
from e2e.lab.machine.container import Machine

CONTAINERD_CONFIG = "/etc/containerd/config.toml"
CONTAINERD_SETTINGS = f"""\
version = 2

[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "{image.SANDBOX_IMAGE}"
  disable_apparmor = true
  restrict_oom_score_adj = true

[plugins."io.containerd.grpc.v1.cri".cni]
  bin_dir = "/usr/lib/cni"

[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
  runtime_type = "io.containerd.runc.v2"

[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]
  SystemdCgroup = false
"""


def pod_range(machine: Machine) -> str:
    return f"10.245.{machine.address.rpartition('.')[2]}.0/24"


def install_runtime(machine: Machine) -> None:
    network = {
        "type": "bridge",
        "bridge": "cni0",
        "isDefaultGateway": True,
        "ipam": {"type": "host-local", "subnet": pod_range(machine)},
    }
    plugins = {"cniVersion": "1.0.0", "name": "lab", "plugins": [network]}
    machine.write("/etc/cni/net.d/10-lab.conflist", json.dumps(plugins))
    machine.write(CONTAINERD_CONFIG, CONTAINERD_SETTINGS)
    machine.run("systemctl unmask containerd; systemctl start containerd")
    load_image(machine, [image.SANDBOX_IMAGE, *image.TAGS])


def load_image(machine: Machine, tags: Sequence[str]) -> None:
    """Make the busybox image known under these names, so that nothing is pulled."""
    archive = image.archive(machine.tree / "usr/bin/busybox", list(tags))
    machine.run("ctr -n k8s.io images import -", stdin=archive)


def install_kubelet(
    machine: Machine,
    version: str,
    *,
    layout: Callable[[str, str], dict[str, str]] = layouts.kubeadm,
    flags: str = "",
    config: dict | None = None,
) -> None:
    """Write the program and its files. `config` overrides keys of its KubeletConfiguration."""
    machine.write("/usr/bin/kubelet", binary("kubelet", version).read_bytes(), 0o755)
    machine.write(layouts.CONFIG, layouts.kubelet_config(config or {}))
    for path, content in layout(version, flags).items():
        machine.write(path, content)
    machine.run("cat >>/var/lib/dpkg/status", stdin=layouts.package_entry(version).encode())


def write_credentials(machine: Machine, cluster: Cluster) -> None:
    ca_file, pem = "/etc/kubernetes/pki/ca.crt", "/var/lib/kubelet/pki/kubelet-client-current.pem"
    kubeconfig = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [
            {"name": "lab", "cluster": {"server": cluster.server, "certificate-authority": ca_file}}
        ],
        "users": [{"name": "node", "user": {"client-certificate": pem, "client-key": pem}}],
        "contexts": [{"name": "lab", "context": {"cluster": "lab", "user": "node"}}],
        "current-context": "lab",
    }
    pair = cluster.ca.node(machine.name)
    machine.write(ca_file, cluster.ca.cert.read_bytes())
    machine.write(pem, pair.cert.read_bytes() + pair.key.read_bytes(), 0o600)
    machine.write(layouts.KUBECONFIG, json.dumps(kubeconfig, indent=2), 0o600)


def wait_until_ready(cluster: Cluster, machine: Machine) -> None:
    def ready():
        conditions = cluster.api.get("Node", machine.name)["status"].get("conditions", [])
        return any(c["type"] == "Ready" and c["status"] == "True" for c in conditions)

    try:
        eventually(ready, what=f"{machine.name} to be Ready")
    except AssertionError as error:
        raise AssertionError(f"{error}\n{machine.journal()[-3000:]}") from None


@contextlib.contextmanager
def worker(
    cluster: Cluster,
    name: str = "worker-1",
    *,
    addresses: Sequence[str] = (),
    shared: dict | None = None,
    **options,
) -> Iterator[Machine]:
    """A Ready node of the cluster's version that runs real containers. `options` go to `install_kubelet`."""
    with Machine(name, addresses, shared) as machine:
        install_runtime(machine)
        install_kubelet(machine, cluster.version, **options)
        write_credentials(machine, cluster)
        subprocess.run(["ip", "route", "replace", pod_range(machine), "via", machine.address], check=True)
        machine.restart()
        try:
            wait_until_ready(cluster, machine)
            yield machine
        finally:
            machine.run("systemctl kill --signal=KILL kubelet; systemctl stop kubelet", check=False)
            cluster.api.unless_gone(cluster.api.delete, "Node", name)
