import pytest

from kubectl_fixit.engine.diagnose import diagnose
from kubectl_fixit.model.finding import Risk, Severity
from kubectl_fixit.model.host import Probe
from kubectl_fixit.rules.nodes.kubelet_flags import RULE
from tests.machines import (
    CONFIG,
    DEAD,
    ENDPOINT,
    EXTRA_ARGS,
    KUBEADM_FLAGS,
    LAYOUTS,
    SETTINGS,
    UP,
    fedora,
    fixed,
    from_log,
    journal,
    kubeadm,
    node,
    on,
    only_finding,
    rke2,
    written,
)
from tests.support import findings_of

NAME = RULE.name
REPORT = "F0812 10:00:00.000000 7 server.go:156] unknown flag: --allow-privileged"


def unknown(flag, **host):
    return journal(
        f'E0301 run.go:74] "command failed" err="failed to parse kubelet flag: unknown flag: {flag}"', **host
    )


@pytest.mark.parametrize("proof", [{"version": "1.15.2"}, {"log": journal(REPORT)}])
def test_fedoras_shared_variable_is_overridden_in_the_kubelets_own_file(proof):
    files = fedora()

    assert fixed(on(files, **proof), NAME) == {
        "/etc/kubernetes/kubelet": files["/etc/kubernetes/kubelet"] + 'KUBE_ALLOW_PRIV=""\n'
    }


def test_losing_a_security_control_is_said():
    finding = only_finding(on(fedora(privileged="--allow-privileged=false"), version="1.15.2"), NAME)

    assert "security control" in finding.fixes[0].consequences[0]
    assert "other services read it" in finding.fixes[0].consequences[1]


def test_every_bad_flag_gate_and_label_goes_at_once():
    files = kubeadm(
        f"--container-runtime remote {ENDPOINT} --network_plugin=cni "
        "--experimental-kernel-memcg-notification",
        extra=(
            "--feature-gates=TTLAfterFinished=true,NodeSwap=true --node-labels=node-role.kubernetes.io/a=,b=c"
        ),
        config="featureGates:\n  CSIMigration: true\n  KubeletTracing: true\n",
    )

    assert fixed(on(files, version="1.27.1"), NAME) == {
        KUBEADM_FLAGS: f'KUBELET_KUBEADM_ARGS="{ENDPOINT} --kernel-memcg-notification"\n',
        EXTRA_ARGS: "KUBELET_EXTRA_ARGS=--feature-gates=NodeSwap=true --node-labels=b=c\n",
        CONFIG: SETTINGS + "featureGates:\n  KubeletTracing: true\n",
    }


@pytest.mark.parametrize("layout", sorted(set(LAYOUTS) - {"openshift3"}))
def test_a_removed_flag_is_found_and_dropped_in_every_layout(layout):
    files = LAYOUTS[layout]("--port=1 --chaos-chance=0")

    assert files | fixed(on(files, version="1.22.0"), NAME) == LAYOUTS[layout]("--port=1")


@pytest.mark.parametrize(
    ("layout", "owner"),
    [("kubeadm-deb", "kubeadm"), ("kubespray", "Ansible"), ("kops", "kOps"), ("eks-al2023", "nodeadm")],
)
def test_whoever_writes_the_file_again_is_named(layout, owner):
    finding = only_finding(on(LAYOUTS[layout]("--chaos-chance=0"), version="1.22.0"), NAME)

    assert owner in finding.fixes[0].consequences[0]


def test_a_locked_gate_is_refused_only_against_its_value():
    def files(value):
        return kubeadm(config=f"featureGates: {{CSIMigration: {value}}}\n")

    assert findings_of(on(files("true"), version="1.25.0"), NAME) == []
    assert "always on" in only_finding(on(files("false"), version="1.25.0"), NAME).fixes[0].consequences[0]


@pytest.mark.parametrize(
    ("flags", "version", "advice"),
    [
        ("--network-plugin=cni", "1.24.0", "cri-dockerd"),
        (f"--container-runtime=docker {ENDPOINT}", "1.24.0", "cri-dockerd"),
        ("--api-servers=https://example.com", "1.9.0", "kubeconfig"),
        ("--cloud-provider=aws", "1.27.0", "external"),
        ("--register-schedulable=false", "1.34.0", "registerWithTaints"),
    ],
)
def test_a_flag_that_cannot_just_go_is_a_refusal(flags, version, advice):
    (fix,) = only_finding(on(kubeadm(flags), version=version), NAME).fixes

    assert advice in fix.refusal
    assert not fix.steps


@pytest.mark.parametrize(
    "files",
    [
        kubeadm(f"{ENDPOINT} --pod-infra-container-image=pause --containerd=/run/c.sock"),
        kubeadm() | {EXTRA_ARGS: "#KUBELET_EXTRA_ARGS=--network-plugin=cni\nUNUSED=--network-plugin=cni\n"},
        kubeadm() | {"/etc/sysconfig/kubelet": "KUBELET_EXTRA_ARGS=--network-plugin=cni\n"},
        kubeadm(
            extra="--node-labels=node.kubernetes.io/role=a,topology.kubernetes.io/zone=b,example.com/c=d"
        ),
        rke2("--log-file=/var/log/kubelet.log"),
    ],
)
def test_look_alikes_are_left_alone(files):
    assert findings_of(on(files, version="1.34.3"), NAME) == []


def test_the_log_beats_a_stale_node_and_brings_in_the_flags_it_did_not_name():
    files = kubeadm(f"{ENDPOINT} --container-runtime=remote --logtostderr=true")
    evidence = on(files, node(version="v1.25.3", ready="Unknown"), log=unknown("--container-runtime"))

    assert "--container-runtime and --logtostderr" in only_finding(evidence, NAME, "node-not-ready").summary


def test_the_package_database_beats_a_version_logged_before_the_upgrade():
    status = "Package: kubelet\nStatus: hold ok installed\nVersion: 1.27.1-00\n"
    files = kubeadm(f"{ENDPOINT} --container-runtime=remote") | {"/var/lib/dpkg/status": status}

    assert (
        "v1.27.1"
        in only_finding(on(files, log=journal('"Kubelet version" kubeletVersion="v1.26.4"')), NAME).cause
    )


def test_a_flag_in_no_table_needs_more_than_a_plain_yes():
    probes = DEAD | {Probe.JOURNAL: unknown("--max-pod"), Probe.PROGRAM_VERSION: "Kubernetes v1.34.3"}

    assert (
        only_finding(on(kubeadm(extra="--max-pod=9"), probes=probes), NAME).fixes[0].risk is Risk.DISRUPTIVE
    )


def test_another_programs_unknown_flag_proves_nothing():
    files = kubeadm(extra="--logtostderr --v=2")
    log = "Error: unknown flag: --logtostderr\nError: unknown flag: --v\n" + unknown(
        "--logtostderr", host="other"
    )

    assert [each.object.name for each in findings_of(on(files, version="1.25.0", log=log), NAME)] == ["other"]


def test_a_kubelet_that_still_runs_its_old_binary_is_a_warning():
    finding = only_finding(on(kubeadm(extra="--chaos-chance=0"), probes=UP, version="1.22.0"), NAME)

    assert (finding.severity, finding.fixes[0].risk) == (Severity.WARNING, Risk.DISRUPTIVE)


def test_before_an_upgrade_only_what_changes_nothing_today_is_edited():
    files = kubeadm(f"{ENDPOINT} --container-runtime=remote --network-plugin=cni")
    finding = only_finding(on(files, version="1.23.6", target="1.27"), NAME)

    assert finding.severity is Severity.WARNING
    assert written(finding.fixes[0]) == {
        KUBEADM_FLAGS: f'KUBELET_KUBEADM_ARGS="{ENDPOINT} --container-runtime=remote"\n'
    }
    assert "--container-runtime" in finding.fixes[0].manual[0]


def test_before_an_upgrade_a_docker_node_keeps_its_network_plugin():
    finding = only_finding(on(kubeadm("--network-plugin=cni"), version="1.23.6", target="1.24"), NAME)

    assert finding.fixes[0].risk is Risk.MANUAL


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (fedora(), "--kubelet-version"),
        ({}, "no kubelet"),
        (kubeadm() | {EXTRA_ARGS: "\ufeffKUBELET_EXTRA_ARGS=--v=2"}, "byte-order mark"),
    ],
)
def test_what_cannot_be_judged_is_not_called_healthy(files, reason):
    (skip,) = diagnose(on(files), [RULE]).skipped

    assert skip.blocking
    assert reason in skip.reason


def test_openshift_4_is_sent_to_its_operator():
    files = kubeadm(extra="--chaos-chance=0") | {"/etc/machine-config-daemon/currentconfig": "{}"}
    (fix,) = only_finding(on(files, log=unknown("--chaos-chance")), NAME).fixes

    assert not fix.steps
    assert "MachineConfig" in fix.manual[0]


def test_a_log_alone_names_the_flag_and_writes_nothing():
    (finding,) = from_log(journal(REPORT), NAME, "node-not-ready")

    assert not finding.confirmed
    assert "--allow-privileged" in finding.summary
    assert finding.next_command == "kubectl fixit diagnose --ssh worker-1"
    assert not finding.fixes[0].steps


@pytest.mark.parametrize("named", [{"/etc/hostname": "box.example.com\n"}, {}])
def test_a_log_is_matched_by_host_name_or_to_a_tree_that_has_none(named):
    assert only_finding(on(fedora() | named, log=journal(REPORT, host="box")), NAME).confirmed


def test_a_version_that_is_only_talked_of_is_not_the_installed_one():
    files = kubeadm(extra="--pod-infra-container-image=pause")

    assert findings_of(on(files, node(), log="You can now upgrade to Kubernetes v1.35.0"), NAME) == []
