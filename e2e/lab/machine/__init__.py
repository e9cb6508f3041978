"""Real nodes: systemd, sshd, containerd and a kubelet in a container. A test module asks for them
with `NEEDS = ("machine",)`.

    with worker(cluster) as machine:
        machine.run("systemctl stop kubelet")
"""

from e2e.lab.machine.container import Machine, new_address
from e2e.lab.machine.kubelet import load_image, worker
from e2e.lab.machine.tree import prepare

__all__ = ["Machine", "load_image", "new_address", "prepare", "worker"]
