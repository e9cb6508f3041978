"""A kubelet's files, as distributions lay them out."""

import yaml

CONTAINERD_SOCKET = "unix:///run/containerd/containerd.sock"
KUBECONFIG = "/etc/kubernetes/kubelet.conf"
CONFIG = "/var/lib/kubelet/config.yaml"
KUBEADM_FLAGS = "/var/lib/kubelet/kubeadm-flags.env"
EXTRA_ARGS = "/etc/default/kubelet"

KUBEADM_UNIT = """\
[Unit]
Description=kubelet: The Kubernetes Node Agent

[Service]
ExecStart=/usr/bin/kubelet
Restart=always
StartLimitInterval=0
RestartSec=2

[Install]
WantedBy=multi-user.target
"""
KUBEADM_DROP_IN = f"""\
[Service]
Environment="KUBELET_KUBECONFIG_ARGS=--kubeconfig={KUBECONFIG}"
Environment="KUBELET_CONFIG_ARGS=--config={CONFIG}"
EnvironmentFile=-{KUBEADM_FLAGS}
EnvironmentFile=-{EXTRA_ARGS}
ExecStart=
ExecStart=/usr/bin/kubelet $KUBELET_KUBECONFIG_ARGS $KUBELET_CONFIG_ARGS \
$KUBELET_KUBEADM_ARGS $KUBELET_EXTRA_ARGS
"""
FEDORA_UNIT = """\
[Unit]
Description=Kubernetes {program}

[Service]
EnvironmentFile=-/etc/kubernetes/config
EnvironmentFile=-/etc/kubernetes/{settings}
ExecStart=/usr/bin/{program} \\
\t    $KUBE_LOGTOSTDERR \\
\t    $KUBE_LOG_LEVEL \\
\t    $KUBE_ALLOW_PRIV \\
\t    ${variable}
Restart=on-failure

[Install]
WantedBy=multi-user.target
"""
FEDORA_SHARED = """\
# Read by kube-apiserver, kubelet and the other services.
KUBE_LOGTOSTDERR="--logtostderr=true"
KUBE_LOG_LEVEL="--v=0"
KUBE_ALLOW_PRIV=""
"""


def kubeadm(version: str, flags: str) -> dict[str, str]:
    return {
        "/usr/lib/systemd/system/kubelet.service": KUBEADM_UNIT,
        "/usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf": KUBEADM_DROP_IN,
        KUBEADM_FLAGS: f'KUBELET_KUBEADM_ARGS="{_runtime_flags(version)}"\n',
        EXTRA_ARGS: f"KUBELET_EXTRA_ARGS={flags}\n",
    }


def fedora(version: str, flags: str) -> dict[str, str]:
    """One environment file for all services, then one for each."""
    arguments = f"--kubeconfig={KUBECONFIG} --config={CONFIG} {_runtime_flags(version)} {flags}".strip()
    return {
        "/usr/lib/systemd/system/kubelet.service": FEDORA_UNIT.format(
            program="kubelet", settings="kubelet", variable="KUBELET_ARGS"
        ),
        "/usr/lib/systemd/system/kube-apiserver.service": FEDORA_UNIT.format(
            program="kube-apiserver", settings="apiserver", variable="KUBE_API_ARGS"
        ),
        "/etc/kubernetes/config": FEDORA_SHARED,
        "/etc/kubernetes/kubelet": f'# The kubelet\'s own settings.\nKUBELET_ARGS="{arguments}"\n',
        "/etc/kubernetes/apiserver": 'KUBE_API_ARGS="--secure-port=6443"\n',
    }


def kubelet_config(overrides: dict) -> str:
    settings = {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "authentication": {"anonymous": {"enabled": True}, "webhook": {"enabled": False}},
        "authorization": {"mode": "AlwaysAllow"},
        "cgroupDriver": "cgroupfs",
        "cgroupsPerQOS": False,
        "enforceNodeAllocatable": [],
        "evictionHard": {"memory.available": "1Mi"},
        "imageGCHighThresholdPercent": 100,
        "makeIPTablesUtilChains": False,
        "nodeStatusUpdateFrequency": "2s",
    }
    return yaml.safe_dump(settings | overrides)


def package_entry(version: str) -> str:
    return f"Package: kubelet\nStatus: install ok installed\nArchitecture: all\nVersion: {version}-1.1\n\n"


def _runtime_flags(version: str) -> str:
    endpoint = f"--container-runtime-endpoint={CONTAINERD_SOCKET}"
    return f"--container-runtime=remote {endpoint}" if int(version.split(".")[1]) < 24 else endpoint
