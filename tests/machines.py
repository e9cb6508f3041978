"""Machines in memory, laid out as distributions lay them out."""

from dataclasses import dataclass, field, replace
from posixpath import relpath

from kubectl_fixit.model.evidence import Evidence, Given
from kubectl_fixit.model.host import Machine, Probe
from kubectl_fixit.model.steps import WriteFile
from kubectl_fixit.model.version import parse_version
from tests.support import ago, evidence_of, findings_of, logs_of, obj

NAME = "worker-1"
UNIT = "/usr/lib/systemd/system/kubelet.service"
DROP_INS = "/etc/systemd/system/kubelet.service.d"
CONFIG = "/var/lib/kubelet/config.yaml"
KUBEADM_FLAGS = "/var/lib/kubelet/kubeadm-flags.env"
EXTRA_ARGS = "/etc/default/kubelet"
NODE_CONFIG = "/etc/origin/node/node-config.yaml"
ENDPOINT = "--container-runtime-endpoint=unix:///run/containerd/containerd.sock"
SETTINGS = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"

UP = {Probe.UNIT_STATE: "ActiveState=active\nSubState=running\nNRestarts=0\nMainPID=7\n"}
DEAD = {Probe.UNIT_STATE: "ActiveState=activating\nSubState=auto-restart\nNRestarts=9\nMainPID=0\n"}


@dataclass(frozen=True)
class FakeHost:
    """It is running if it has answers to probes. Only the kubelet's unit has a state."""

    files: dict
    probes: dict = field(default_factory=dict)
    name: str = NAME

    @property
    def machine(self):
        return Machine("node-root", "/mnt", self.name, running=bool(self.probes))

    def read(self, path):
        content = self.files.get(path)
        return content.encode(errors="surrogateescape") if isinstance(content, str) else content

    def list_dir(self, path):
        inside = (each for each in self.files if each.startswith(path.rstrip("/") + "/"))
        return sorted({relpath(each, path).partition("/")[0] for each in inside})

    def probe(self, probe, argument=""):
        return None if argument in ("docker", "containerd") else self.probes.get(probe)

    def after(self, fix):
        return replace(self, files=self.files | written(fix))


def written(fix):
    writes = (step for step in fix.steps if isinstance(step, WriteFile))
    return {step.path: step.after.decode(errors="surrogateescape") for step in writes}


def on(files, *objects, probes=None, log="", version=None, target=None, answers=None, **snapshot):
    """Evidence of one machine, with a cluster if there are objects."""
    hosts = [FakeHost(files, probes or {})]
    versions = [parse_version(each or "") for each in (version, target)]
    given = Given(kubelet_version=versions[0], target_version=versions[1], values=answers or {})
    if objects:
        return evidence_of(*objects, log=log, hosts=hosts, given=given, **snapshot)
    return Evidence(logs=logs_of(log), hosts=hosts, given=given)


def only_finding(evidence, *rules):
    (finding,) = findings_of(evidence, *rules)
    return finding


def from_log(log, *rules):
    return findings_of(Evidence(logs=logs_of(log)), *rules)


def fixed(evidence, rule, strategy=0):
    """The files that a fix writes. Fails unless they cure the finding, and undo puts every byte back."""
    fix = only_finding(evidence, rule).fixes[strategy]
    (host,) = evidence.hosts
    restored = {step.path: step.after for step in fix.undo if isinstance(step, WriteFile)}
    assert not fix.refusal
    assert restored == {path: host.read(path) for path in written(fix)}
    assert (
        findings_of(Evidence(logs=evidence.logs, hosts=[host.after(fix)], given=evidence.given), rule) == []
    )
    return written(fix)


def node(name=NAME, *addresses, ready="True", since=3600, version="v1.34.3", **info):
    condition = {"type": "Ready", "status": ready, "lastTransitionTime": ago(since), "reason": "SomeReason"}
    status = {
        "conditions": [condition],
        "addresses": [{"type": "InternalIP", "address": each} for each in addresses],
        "nodeInfo": {"kubeletVersion": version, **info},
    }
    return obj("v1", "Node", name, status=status)


def journal(*lines, host=NAME):
    return "".join(f"Mar 01 11:00:00 {host} kubelet[7]: {line}\n" for line in lines)


def service(*lines):
    return "\n".join(["[Service]", *lines, ""])


def kubeadm(flags=ENDPOINT, extra="", config="", extra_file=EXTRA_ARGS):
    return {
        "/etc/hostname": NAME,
        UNIT: service("ExecStart=/usr/bin/kubelet"),
        f"{UNIT}.d/10-kubeadm.conf": service(
            'Environment="KUBELET_KUBECONFIG_ARGS=--kubeconfig=/etc/kubernetes/kubelet.conf"',
            f'Environment="KUBELET_CONFIG_ARGS=--config={CONFIG}"',
            f"EnvironmentFile=-{KUBEADM_FLAGS}",
            f"EnvironmentFile=-{extra_file}",
            "ExecStart=",
            "ExecStart=/usr/bin/kubelet $KUBELET_KUBECONFIG_ARGS $KUBELET_CONFIG_ARGS $KUBELET_KUBEADM_ARGS "
            "$KUBELET_EXTRA_ARGS",
        ),
        KUBEADM_FLAGS: f'KUBELET_KUBEADM_ARGS="{flags}"\n',
        extra_file: f"KUBELET_EXTRA_ARGS={extra}\n",
        CONFIG: SETTINGS + config,
    }


def fedora(flags="--fail-swap-on=false", privileged="--allow-privileged=true"):
    def unit(program, settings, variable):
        return service(
            "EnvironmentFile=-/etc/kubernetes/config",
            f"EnvironmentFile=-/etc/kubernetes/{settings}",
            f"ExecStart=/usr/bin/{program} \\\n\t$KUBE_LOGTOSTDERR \\\n\t$KUBE_ALLOW_PRIV \\\n\t${variable}",
        )

    return {
        UNIT: unit("kubelet", "kubelet", "KUBELET_ARGS"),
        "/usr/lib/systemd/system/kube-apiserver.service": unit(
            "kube-apiserver", "apiserver", "KUBE_API_ARGS"
        ),
        "/etc/kubernetes/config": f'KUBE_LOGTOSTDERR="--logtostderr=true"\nKUBE_ALLOW_PRIV="{privileged}"\n',
        "/etc/kubernetes/kubelet": f'# Add your own!\nKUBELET_ARGS="{flags}"\n',
    }


def kubespray(flags):
    return {
        "/etc/systemd/system/kubelet.service": service(
            "EnvironmentFile=-/etc/kubernetes/kubelet.env",
            "ExecStart=/usr/local/bin/kubelet \\\n\t\t$KUBE_LOG_LEVEL \\\n\t\t$KUBELET_ARGS \\\n\t\t$UNSET",
        ),
        "/etc/kubernetes/kubelet.env": 'KUBE_LOG_LEVEL="--v=2"\n'
        f'KUBELET_ARGS="--kubeconfig=/etc/kubernetes/kubelet.conf \\\n{flags} \\\n--max-pods=90 \\\n"\n',
    }


def kops(flags):
    return {
        "/lib/systemd/system/kubelet.service": service(
            "EnvironmentFile=/etc/sysconfig/kubelet", 'ExecStart=/usr/local/bin/kubelet "$DAEMON_ARGS"'
        ),
        "/etc/sysconfig/kubelet": f'DAEMON_ARGS="--v=2 {flags}"\nHOME="/root"\n',
    }


def eks_al2(flags):
    return {
        "/etc/systemd/system/kubelet.service": service(
            "ExecStart=/usr/bin/kubelet \\\n    --config /etc/kubernetes/kubelet/kubelet-config.json \\\n"
            "    $KUBELET_ARGS \\\n    $KUBELET_EXTRA_ARGS"
        ),
        f"{DROP_INS}/10-kubelet-args.conf": service(f"Environment='KUBELET_ARGS=--v=2 {flags}'"),
        "/etc/kubernetes/kubelet/kubelet-config.json": '{\n  "kind": "KubeletConfiguration"\n}\n',
    }


def eks_al2023(flags):
    config = "/etc/kubernetes/kubelet/config.json"
    flags = f"--config={config} --config-dir={config}.d {flags}"
    return {
        "/etc/systemd/system/kubelet.service": service(
            "EnvironmentFile=/etc/eks/kubelet/environment", "ExecStart=/usr/bin/kubelet $NODEADM_KUBELET_ARGS"
        ),
        "/etc/eks/kubelet/environment": f'NODEADM_KUBELET_ARGS="{flags}"',
        config: '{\n\t"clusterDNS": [\n\t\t"10.100.0.10"\n\t]\n}',
        f"{config}.d/40-nodeadm.conf": '{"maxPods": 17}',
    }


def k3s(flags, distribution="k3s", unit="k3s"):
    items = "".join(f'  - "{flag.removeprefix("--")}"\n' for flag in ["--v=2", *flags.split()])
    return {
        f"/etc/systemd/system/{unit}.service": service(
            f"ExecStart=/usr/local/bin/{distribution} \\\n  server \\\n"
        ),
        f"/etc/rancher/{distribution}/config.yaml": f"token: hunter2  # Keep this.\nkubelet-arg:\n{items}",
    }


def rke2(flags):
    return k3s(flags, "rke2", "rke2-server")


def microk8s(flags):
    lines = ["--kubeconfig=${SNAP_DATA}/credentials/kubelet.config", *flags.split(), "--v=2", ""]
    return {
        "/etc/systemd/system/snap.microk8s.daemon-kubelite.service": service("ExecStart=/usr/bin/snap run x"),
        "/var/snap/microk8s/current/args/kubelet": "\n".join(lines),
    }


def openshift3(flags=""):
    pairs = (flag.removeprefix("--").split("=", 1) for flag in ["--cloud-provider=vsphere", *flags.split()])
    arguments = "".join(f"  {name}:\n  - '{value}'\n" for name, value in pairs)
    return {
        "/etc/systemd/system/atomic-openshift-node.service": service(
            "ExecStart=/usr/local/bin/openshift-node"
        ),
        NODE_CONFIG: f"kind: NodeConfig\ndnsIP: 0.0.0.0\nkubeletArguments:\n{arguments}# The end.\n",
    }


LAYOUTS = {
    "kubeadm-deb": kubeadm,
    "kubeadm-rpm": lambda flags: kubeadm(flags, extra_file="/etc/sysconfig/kubelet"),
    "fedora": lambda flags: fedora(flags, privileged=""),
    "kubespray": kubespray,
    "kops": kops,
    "eks-al2": eks_al2,
    "eks-al2023": eks_al2023,
    "k3s": k3s,
    "rke2": rke2,
    "microk8s": microk8s,
    "openshift3": openshift3,
}
