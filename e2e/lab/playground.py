"""A broken throwaway cluster, and a shell in which to repair it."""

import os
import signal
import subprocess
import sys

from e2e.lab import binaries, faults, run_program, seal
from e2e.lab.cluster import Cluster

HINT = """
This is a real Kubernetes control plane, cut off from every network. Three things are wrong with it.

  kubectl get pods -A
  kubectl fixit diagnose --min-age=0s
  kubectl fixit apply --min-age=0s       shows each diff and asks first
  kubectl fixit undo

Without --min-age=0s, a pod gets a minute to start before it counts as a fault.
Type `exit` to throw it away.
"""


def play():
    print("Starting a cluster and breaking it ...", flush=True)
    with Cluster() as cluster:
        faults.full_node(cluster, cluster.create_namespace("shop"))
        faults.dns_left_behind(cluster)
        print(HINT, flush=True)
        # No start-up files: they could point KUBECONFIG or PATH somewhere else.
        shell = {"KUBECONFIG": str(cluster.kubeconfig()), "PS1": "playground$ ", "HISTFILE": os.devnull}
        signal.signal(signal.SIGINT, lambda *_: None)
        subprocess.call(["bash", "--norc", "--noprofile"], env=os.environ | shell)


def main():
    if seal.is_sealed():
        return play()
    seal.check()
    binaries.install(binaries.ESSENTIALS)
    return seal.run([sys.executable, "-m", "e2e.lab.playground"])


if __name__ == "__main__":
    run_program(main)
