"""Swap, the runtime, the certificate, and what is said when none of them is the cause."""

import base64
from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding

from kubectl_fixit.conditions.kubelet import fstab_has_no_swap, unit_gets_past
from kubectl_fixit.kube.kubelet.certificate import ROTATED
from kubectl_fixit.kube.kubelet.obstacles import FLAGS
from kubectl_fixit.model.finding import Risk, Severity, Symptom
from kubectl_fixit.model.host import Probe
from kubectl_fixit.model.ref import Ref
from tests.machines import (
    CONFIG,
    DEAD,
    ENDPOINT,
    EXTRA_ARGS,
    NAME,
    SETTINGS,
    UP,
    fixed,
    from_log,
    journal,
    k3s,
    kubeadm,
    node,
    on,
    only_finding,
    written,
)
from tests.support import NOW, evidence_of, findings_of, obj, owned_by

HEADER = "Filename Type Size Used Priority\n"
FSTAB = "/dev/sda2 /srv/swap xfs defaults 0 2\r\n#/old none swap sw 0 0\r\n{}/swap.img none swap sw 0 0"
SWAPPING = {
    "/proc/swaps": HEADER + "/swap.img file 4096 2048 -2\n",
    "/etc/fstab": FSTAB.format(""),
    "/swap.img": "",
}
CONTAINERD = "/etc/containerd/config.toml"
NO_CRI = {CONTAINERD: 'disabled_plugins = ["cri"]\nroot = "/data"\n'}
RUNC = '[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]\nSystemdCgroup = {}\n'
SWAP_ERROR = '"command failed" err="failed to run Kubelet: running with swap on is not supported"'
DOCKER_ERROR = (
    r'"Failed to run kubelet" err="failed to run Kubelet: misconfiguration: kubelet cgroup '
    r'driver: \"systemd\" is different from docker cgroup driver: \"cgroupfs\""'
)
CRI_ERROR = (
    "failed to run Kubelet: rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService"
)
CERTIFICATE_ERROR = (
    "part of the existing bootstrap client certificate is expired: 2026-02-01 12:00:00 +0000 UTC"
)


def names(steps):
    return [step.name for step in steps]


def test_swap_is_turned_off_now_and_for_the_next_boot():
    fix = only_finding(on(kubeadm() | SWAPPING, probes=DEAD), "kubelet-swap").fixes[0]

    assert written(fix) == {"/etc/fstab": FSTAB.format("#")}
    assert names(fix.steps)[-2:] == ["restart kubelet", "kubelet stays up"]
    assert names(fix.undo) == ["restore /etc/fstab", "turn on /swap.img"]


def test_swap_can_be_allowed_instead():
    assert fixed(on(kubeadm() | SWAPPING), "kubelet-swap", 1) == {CONFIG: SETTINGS + "failSwapOn: false\n"}


def test_swap_that_returns_at_boot_is_a_warning_and_restarts_nothing():
    evidence = on(kubeadm() | SWAPPING | {"/proc/swaps": HEADER}, probes=UP)
    finding = only_finding(evidence, "kubelet-swap")

    assert (finding.severity, finding.fixes[0].risk) == (Severity.WARNING, Risk.SAFE)
    assert "restart kubelet" not in names(finding.fixes[0].steps)
    assert fixed(evidence, "kubelet-swap") == {"/etc/fstab": FSTAB.format("#")}


def test_swap_from_zram_gets_the_command_that_keeps_it_off():
    files = {
        "/proc/swaps": HEADER + "/dev/zram0 partition 9 0 100\n",
        "/usr/lib/systemd/zram-generator.conf": "[zram0]\n",
    }
    fix = only_finding(on(kubeadm() | files, probes=DEAD), "kubelet-swap").fixes[0]

    assert "/etc/systemd/zram-generator.conf" in fix.manual[0]


def test_swap_that_would_not_fit_in_memory_stays_on():
    evidence = on(kubeadm() | SWAPPING | {"/proc/meminfo": "MemAvailable:  1024 kB\n"}, probes=DEAD)

    assert "only 1 MiB" in only_finding(evidence, "kubelet-swap").fixes[0].refusal


@pytest.mark.parametrize(
    "files",
    [
        kubeadm(config="failSwapOn: false\n") | SWAPPING,
        kubeadm(extra="--fail-swap-on=false", config="failSwapOn: true\n") | SWAPPING,
        k3s("") | SWAPPING,
        kubeadm() | {"/etc/fstab": "/dev/sda3 none swap noauto 0 0\n"},
        kubeadm() | {"/etc/fstab": "/dev/sda3 none swap sw 0 0\n", "/etc/systemd/system/swap.target": ""},
        kubeadm() | {"/etc/fstab": "/deleted.img none swap sw 0 0\n"},
    ],
)
def test_harmless_swap_is_left_alone(files):
    assert findings_of(on(files, probes=UP), "kubelet-swap") == []


def test_with_two_faults_the_first_fix_need_only_get_past_its_own():
    evidence = on(kubeadm(extra="--chaos-chance=0") | SWAPPING, probes=DEAD, version="1.34.3")
    flags, swap = findings_of(evidence, "kubelet-flags", "kubelet-swap", "node-not-ready")

    assert (
        flags.fixes[0].steps[-1].condition.name == swap.fixes[0].steps[-1].condition.name == "unit-gets-past"
    )
    assert "swap" in flags.fixes[0].consequences[-1]


def test_getting_past_a_fault_takes_a_different_error():
    def unmet(line):
        evidence = on(kubeadm(), probes=DEAD | {Probe.JOURNAL: line})
        return unit_gets_past.unmet(evidence, Ref("Node", NAME), unit="kubelet", sign=FLAGS.sign)

    assert unmet(SWAP_ERROR) is None
    assert unmet("unknown flag: --old")
    assert unmet("")


def test_the_wait_on_fstab_fails_while_a_swap_line_remains():
    def unmet(fstab):
        return fstab_has_no_swap.unmet(on(SWAPPING | {"/etc/fstab": fstab}, probes=UP), Ref("Node", NAME))

    assert "/etc/fstab:3" in unmet(FSTAB.format(""))
    assert unmet(FSTAB.format("#")) is None


def test_only_the_cri_entry_leaves_containerds_file():
    evidence = on(kubeadm() | NO_CRI, log=journal(CRI_ERROR))

    assert fixed(evidence, "containerd-cri") == {CONTAINERD: 'disabled_plugins = []\nroot = "/data"\n'}
    assert names(only_finding(evidence, "containerd-cri").fixes[0].steps)[1:3] == [
        "restart containerd",
        "restart kubelet",
    ]


@pytest.mark.parametrize(
    ("files", "version"),
    [
        (kubeadm("--network-plugin=cni"), "1.23.0"),
        (kubeadm("--container-runtime-endpoint=unix:///run/cri-dockerd.sock"), "1.30.0"),
        (kubeadm("--container-runtime-endpoint=unix:///run/crio/crio.sock"), "1.30.0"),
        (kubeadm("--container-runtime-endpoint=unix:///run/other/containerd.sock"), "1.30.0"),
        (k3s(ENDPOINT.replace("/run", "/run/k3s")), "1.30.0"),
    ],
)
def test_a_disabled_plugin_that_the_kubelet_does_not_use_is_left_alone(files, version):
    assert findings_of(on(files | NO_CRI, version=version), "containerd-cri") == []


@pytest.mark.parametrize(
    ("daemon", "log"),
    [('{"exec-opts": ["native.cgroupdriver=cgroupfs"]}', ""), ("{}", journal(DOCKER_ERROR))],
)
def test_the_kubelet_takes_dockers_cgroup_driver(daemon, log):
    files = kubeadm("", config="cgroupDriver: systemd\n") | {"/etc/docker/daemon.json": daemon}

    assert fixed(on(files, version="1.22.0", log=log), "cgroup-driver") == {
        CONFIG: SETTINGS + "cgroupDriver: cgroupfs\n"
    }


@pytest.mark.parametrize(
    ("driver", "systemd", "expected"),
    [
        ("systemd", "false", {CONTAINERD: RUNC.format("true")}),
        ("cgroupfs", "true", {CONFIG: SETTINGS + "cgroupDriver: systemd\n"}),
    ],
)
def test_with_containerd_the_side_on_cgroupfs_moves(driver, systemd, expected):
    files = kubeadm(config=f"cgroupDriver: {driver}\n") | {CONTAINERD: RUNC.format(systemd)}

    assert fixed(on(files, version="1.29.0"), "cgroup-driver") == expected


@pytest.mark.parametrize(
    ("more", "version"),
    [
        ({"/sys/fs/cgroup/memory/tasks": ""}, "1.29.0"),
        ({"/var/lib/dpkg/status": "Package: containerd.io\nVersion: 2.1.0\n"}, "1.31.0"),
        ({CONTAINERD: ""}, "1.29.0"),
    ],
)
def test_drivers_that_get_along_or_cannot_be_told_are_left_alone(more, version):
    files = kubeadm(config="cgroupDriver: systemd\n") | {CONTAINERD: RUNC.format("false")} | more

    assert findings_of(on(files, version=version), "cgroup-driver") == []


def certificate(days_left):
    key, name = Ed25519PrivateKey.generate(), x509.Name.from_rfc4514_string("CN=system:node:worker-1")
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, NOW - timedelta(400), NOW + timedelta(days_left)
    )
    return builder.sign(key, None).public_bytes(Encoding.PEM)


def signed_in(user, rotated):
    return kubeadm() | {
        "/etc/kubernetes/kubelet.conf": f"users:\n- name: a\n  user: {{{user}}}\n",
        ROTATED: rotated,
    }


def test_an_expired_certificate_gets_steps_and_explains_the_node():
    files = signed_in(f"client-certificate: {ROTATED}", certificate(-28))
    finding = only_finding(
        on(files, node(ready="Unknown"), probes=DEAD), "kubelet-certificate", "node-not-ready"
    )

    assert "expired on 2026-02-01" in finding.summary
    assert "--client-name system:node:worker-1" in " ".join(finding.fixes[0].manual)


def test_an_embedded_certificate_is_pointed_at_the_renewed_one():
    files = signed_in(
        f"client-certificate-data: {base64.b64encode(certificate(-1)).decode()}", certificate(90)
    )
    finding = only_finding(on(files, node(), probes=UP), "kubelet-certificate")

    assert finding.severity is Severity.WARNING
    assert ROTATED in finding.fixes[0].manual[0]


def test_a_renewed_certificate_outweighs_an_old_log():
    files = signed_in(f"client-certificate: {ROTATED}", certificate(90))

    assert findings_of(on(files, node(), log=journal(CERTIFICATE_ERROR)), "kubelet-certificate") == []


def test_an_old_copy_of_a_healthy_node_is_only_a_note():
    files = signed_in(f"client-certificate: {ROTATED}", certificate(-1))

    assert only_finding(on(files, node()), "kubelet-certificate").severity is Severity.INFO
    assert not only_finding(on(files), "kubelet-certificate").confirmed


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        (SWAP_ERROR, "kubelet-swap"),
        ("Failed at step EXEC spawning /usr/bin/kubelet: No such file or directory", "node-not-ready"),
        (DOCKER_ERROR, "cgroup-driver"),
        (CRI_ERROR, "containerd-cri"),
        (CERTIFICATE_ERROR, "kubelet-certificate"),
        (
            "failed to load Kubelet config file /config.yaml, error: no such file or directory",
            "node-not-ready",
        ),
    ],
)
def test_a_log_line_alone_names_the_cause_and_the_next_command(line, rule):
    (finding,) = from_log(journal(line))

    assert (finding.rule, finding.confirmed) == (rule, False)
    assert finding.next_command == "kubectl fixit diagnose --ssh worker-1"
    assert finding.fixes[0].manual
    assert findings_of(evidence_of(node(), log=journal(line)), rule) == []


def test_an_unknown_cause_is_quoted_from_the_journal():
    line = 'E0301 "Failed to start ContainerManager" err="invalid kernel flag: vm/overcommit_memory"'
    evidence = on(
        kubeadm(), node(ready="Unknown"), probes=DEAD | {Probe.JOURNAL: f"{line}\nkubelet.service: Failed\n"}
    )
    finding = only_finding(evidence, "node-not-ready")

    assert line in finding.cause
    assert "sysctls" in finding.fixes[0].manual[0]


def test_a_dead_node_explains_only_what_is_stranded_on_it():
    def pods(app, *nodes):
        owner = obj("apps/v1", "StatefulSet", app, "shop")
        meta = owned_by(owner) | {"labels": {"app": app}}
        service = obj("v1", "Service", app, "shop", spec={"selector": {"app": app}})
        unready = {"phase": "Running"}
        return (
            owner,
            service,
            *(
                obj("v1", "Pod", f"{app}-{on}", "shop", meta=meta, spec={"nodeName": on}, status=unready)
                for on in nodes
            ),
        )

    evidence = evidence_of(node(ready="Unknown"), node("b"), *pods("db", NAME), *pods("web", NAME, "b"))
    finding = only_finding(evidence, "node-not-ready")

    assert finding.next_command == "kubectl fixit diagnose --ssh worker-1"
    assert finding.explains == {
        (Ref("StatefulSet", "db", "shop"), Symptom.NOT_READY),
        (Ref("Service", "db", "shop"), Symptom.NO_ENDPOINTS),
    }


def test_a_young_or_unborn_node_is_given_time():
    assert (
        findings_of(evidence_of(node(ready="False", since=20), obj("v1", "Node", "b")), "node-not-ready")
        == []
    )


def test_talos_is_not_sent_to_ssh():
    finding = only_finding(evidence_of(node(ready="Unknown", osImage="Talos (v1.9.0)")), "node-not-ready")

    assert finding.next_command.startswith("talosctl")


def klog(level, second, message):
    return f"{level}0301 11:00:{second}.000001 7 server.go:186] {message}"


@pytest.mark.parametrize(
    ("files", "error", "place", "advice"),
    [
        (kubeadm(extra="--fail-swap-on false"), "unknown command: false", EXTRA_ARGS, "--flag=value"),
        (kubeadm(extra="--node-ip=a,b"), 'failed to run Kubelet: bad --node-ip "a,b"', EXTRA_ARGS, "IPv6"),
        (
            kubeadm("", config="containerRuntimeEndpoint: unix:///run/dockershim.sock\n"),
            'failed to run Kubelet: validate CRI v1 runtime API for endpoint "unix:///run/dockershim.sock"',
            CONFIG,
            "cri-dockerd",
        ),
        (
            kubeadm(config="failCgroupV1: true\n"),
            "failed to validate kubelet configuration: failCgroupV1 is set, on a host using cgroup v1",
            CONFIG,
            "cgroup v2",
        ),
    ],
)
def test_an_error_is_traced_to_the_setting_that_it_names(files, error, place, advice):
    log = journal(klog("F", 10, error))
    for evidence in (
        on(files, log=log),
        on(files, node(ready="Unknown"), probes=DEAD | {Probe.JOURNAL: log}),
    ):
        finding = only_finding(evidence, "node-not-ready")

        assert [line.partition(":")[0] for line in finding.evidence if " sets " in line] == [place]
        assert advice in finding.fixes[0].manual[0]


def test_an_error_is_past_only_if_the_kubelet_started_later():
    error = klog("F", 20, "unknown flag: --allow-privileged")

    assert from_log(journal(error, klog("I", 30, "Started kubelet"))) == []
    assert from_log(journal(error, klog("I", 10, "Started kubelet")))
    assert from_log(journal(error) + journal(klog("I", 30, "Started kubelet"), host="other"))


def test_a_reserved_label_counts_when_fatal_and_not_as_a_warning():
    line = klog(
        "F", 10, "unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels: [k8s.io/a]"
    )

    assert "label k8s.io/a" in from_log(journal(line))[0].summary
    assert from_log(journal(line.replace("server.go", "options.go"))) == []


def test_cri_o_names_a_cgroup_mismatch_in_its_own_words():
    line = "cri-o configured with systemd cgroup manager, but did not receive slice as parent: /kubepods"

    assert [finding.rule for finding in from_log(journal(line))] == ["cgroup-driver"]


def test_the_version_is_read_from_an_rpm_query():
    log = "[root@worker-1 ~]# rpm -q kubelet\nkubelet-1.27.1-0.x86_64\n"

    assert "v1.27.1" in only_finding(on(kubeadm(extra="--logtostderr"), log=log), "kubelet-flags").cause
