"""Distributions whose node files belong to an operator, and what to change there instead."""

from kubectl_fixit.model.records.cluster import Node

OPENSHIFT_4 = (
    "The Machine Config Operator owns this node's files: make the change in a KubeletConfig or "
    "MachineConfig. The node's address follows NODEIP_HINT in /etc/default/nodeip-configuration."
)
TALOS = (
    "Talos has no shell and no files to edit: change machine.kubelet (extraArgs, extraConfig, "
    "nodeIP.validSubnets) with `talosctl edit machineconfig`."
)


def operator_advice(node: Node | None) -> str:
    if node and node.status.node_info.os_image.startswith("Talos"):
        return TALOS
    if node and "machineconfiguration.openshift.io/currentConfig" in node.metadata.annotations:
        return OPENSHIFT_4
    return ""
