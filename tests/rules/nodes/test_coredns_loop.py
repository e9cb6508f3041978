from kubectl_fixit.conditions.kubelet import coredns_runs
from kubectl_fixit.model.finding import Symptom
from kubectl_fixit.model.ref import Ref
from tests.machines import CONFIG, NAME, SETTINGS, UP, from_log, kubeadm, node, on, only_finding, written
from tests.support import evidence_of, findings_of, obj, owned_by

RULE = "coredns-loop"
LOG = '[FATAL] plugin/loop: Loop (127.0.0.1:55953 -> :53) detected for zone ".", see the documentation'
LOGS = {"coredns-a": LOG}
STUB = {"/etc/resolv.conf": "nameserver 127.0.0.53\n"}
RESOLVED = {"/run/systemd/resolve/resolv.conf": "nameserver 192.0.2.53\n"}
OWNER = obj("apps/v1", "DaemonSet", "coredns", "kube-system")


def pod(ready=False):
    status = {
        "phase": "Running",
        "conditions": [{"type": "Ready", "status": str(ready)}],
        "containerStatuses": [{"name": "coredns", "ready": ready, "restartCount": 4}],
    }
    spec = {"nodeName": NAME, "containers": [{"name": "coredns", "image": "registry.example.com/coredns:1"}]}
    return obj("v1", "Pod", "coredns-a", "kube-system", meta=owned_by(OWNER), spec=spec, status=status)


def reached(files, **options):
    return on(kubeadm() | files, node(), OWNER, pod(), probes=UP, pod_logs=LOGS, **options)


def test_the_kubelet_gets_the_real_nameservers_and_the_pod_is_replaced():
    finding = only_finding(reached(STUB | RESOLVED), RULE)
    (fix,) = finding.fixes

    assert written(fix) == {CONFIG: SETTINGS + "resolvConf: /run/systemd/resolve/resolv.conf\n"}
    assert [step.name for step in fix.steps][-2:] == [
        "replace Pod kube-system/coredns-a",
        "CoreDNS stays ready",
    ]
    assert (Ref("DaemonSet", "coredns", "kube-system"), Symptom.CRASHING) in finding.explains


def test_with_no_known_upstream_it_asks_and_checks_the_answer():
    assert only_finding(reached(STUB), RULE).fixes[0].question.key == "resolv-conf"
    assert only_finding(reached(STUB, answers={"resolv-conf": "/etc/resolv.conf"}), RULE).fixes[0].refusal


def test_without_the_machine_it_says_how_to_reach_it():
    finding = only_finding(evidence_of(node(), OWNER, pod(), pod_logs=LOGS), RULE)

    assert finding.next_command == "kubectl fixit diagnose --node worker-1"
    assert not finding.fixes[0].steps


def test_a_corefile_that_forwards_to_loopback_is_the_cause_itself():
    config = obj(
        "v1", "ConfigMap", "coredns", "kube-system", data={"Corefile": ".:53 {\n forward . 127.0.0.1\n}"}
    )

    assert only_finding(evidence_of(OWNER, pod(), config, pod_logs=LOGS), RULE).object.kind == "ConfigMap"


def test_a_pasted_log_alone_is_unconfirmed():
    assert [finding.confirmed for finding in from_log(LOG, RULE)] == [False]


def test_a_stub_resolver_or_an_old_log_is_no_fault_while_coredns_runs():
    assert findings_of(on(kubeadm() | STUB | RESOLVED, node(), OWNER, pod(ready=True), log=LOG), RULE) == []


def test_another_crash_is_not_a_loop():
    assert (
        findings_of(evidence_of(OWNER, pod(), pod_logs={"coredns-a": "Corefile:3 - parse error"}), RULE) == []
    )


def test_the_wait_needs_the_replacement_to_exist_and_be_ready():
    def unmet(*pods):
        return coredns_runs.unmet(evidence_of(*pods), Ref("Node", NAME), pods=1)

    assert "only 0 of 1" in unmet()
    assert "coredns-a" in unmet(pod())
    assert unmet(pod(ready=True)) is None
