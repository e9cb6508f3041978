import pytest

from kubectl_fixit.model.evidence import Evidence, Given
from kubectl_fixit.model.steps import Create
from tests.rules.parts import check_dump
from tests.support import after, ago, evidence_of, findings_of, logs_of, obj

SYSTEM = "kube-system"
OLD, NEW = "10.96.0.10", "10.10.0.10"
IMMUTABLE = f'Service "kube-dns" is invalid: spec.clusterIP: Invalid value: "{NEW}": field is immutable'
IMMUTABLE_TODAY = (
    f'Service "kube-dns" is invalid: spec.clusterIPs[0]: Invalid value: []string{{"{NEW}"}}: '
    "may not change once set"
)


def dns(address=OLD, name="kube-dns", meta=None, **spec):
    spec = {"clusterIP": address, "selector": {"k8s-app": "kube-dns"}, "ports": [{"port": 53}], **spec}
    return obj("v1", "Service", name, SYSTEM, meta=meta, spec=spec)


def api(address):
    return obj(
        "v1", "Service", "kubernetes", "default", spec={"clusterIP": address, "ports": [{"port": 443}]}
    )


def kubeadm(cidr, more=""):
    text = f"networking:\n  podSubnet: 10.244.0.0/16\n  serviceSubnet: {cidr}\n{more}"
    return obj("v1", "ConfigMap", "kubeadm-config", SYSTEM, data={"ClusterConfiguration": text})


def kubelets(address):
    return obj("v1", "ConfigMap", "kubelet-config", SYSTEM, data={"kubelet": f"clusterDNS: ['{address}']"})


def cidr(text):
    return obj("networking.k8s.io/v1", "ServiceCIDR", "kubernetes", spec={"cidrs": text.split(",")})


def node(name):
    return obj("v1", "Node", name, status={"conditions": [{"type": "Ready", "status": "True"}]})


def out_of_range_event(age):
    message = f"Cluster IP {OLD} is not within the service CIDR 10.10.0.0/16; please recreate service"
    return obj(
        "v1", "Event", "e", SYSTEM, reason="ClusterIPOutOfRange", message=message, lastTimestamp=ago(age)
    )


def found(*objects, **options):
    return findings_of(evidence_of(*objects, **options), "dns-service-ip")


def created(fix):
    return {step.target.name: step.body for step in fix.steps if isinstance(step, Create)}


@pytest.mark.parametrize(
    "objects",
    [
        (dns(), api("10.96.0.1"), kubeadm("10.96.0.0/12"), kubelets(OLD), cidr("10.96.0.0/12")),
        (dns("10.0.0.138"), api("10.0.0.129"), kubeadm("10.0.0.128/25"), kubelets("10.0.0.138")),
        (dns("fd00::a"), api("fd00::1"), kubeadm("fd00::/108,10.96.0.0/12"), kubelets("fd00::a")),
        (dns("10.233.0.3", "coredns"), api("10.233.0.1"), kubeadm("10.233.0.0/18"), kubelets("10.233.0.3")),
        (dns("10.96.0.53"), kubeadm("10.96.0.0/12", "dns: {disabled: true}"), kubelets("10.96.0.53")),
        (dns(), kubelets("169.254.169.254")),
        (dns(), dns("10.96.0.99", "cache"), kubelets("10.96.0.99")),
        (dns(), api("10.96.0.1"), out_of_range_event(3000)),
        (api("10.96.0.1"),),
    ],
    ids=[
        "kubeadm",
        "a small range",
        "dual stack",
        "kubespray",
        "own DNS",
        "cloud DNS",
        "a cache",
        "an old event",
        "new",
    ],
)
def test_healthy_clusters_give_nothing(objects):
    assert found(*objects) == []


def test_the_documented_report_is_critical_and_one_way():
    objects = (dns(), api("10.96.0.1"), kubeadm("10.10.0.0/16"), kubelets(NEW))
    [finding] = found(*objects, log=IMMUTABLE)
    [fix] = finding.fixes
    assert (finding.severity, fix.risk) == ("critical", "irreversible")
    assert isinstance(fix.steps[0], Create), "never delete first"
    assert any("subjectAltName" in step for step in fix.manual)
    assert [each.id for each in found(*after(fix, *objects))] == ["dns-service-ip/default/kubernetes"]


def test_working_dns_is_not_taken_from_kubelets_that_still_use_it():
    objects = (dns(), api("10.96.0.1"), kubeadm("10.10.0.0/16"), kubelets(NEW), node("a"))
    [finding] = found(*objects, kubelet_configs={"a": {"clusterDNS": [OLD]}})
    assert finding.severity == "warning"
    assert "could not be kept" in finding.fixes[0].refusal

    [kept] = found(*objects, cidr("10.96.0.0/12"), kubelet_configs={"a": {"clusterDNS": [OLD]}})
    assert created(kept.fixes[0])["kube-dns-previous"]["spec"]["clusterIP"] == OLD


def test_a_kubelet_that_alone_is_wrong_is_the_finding():
    configs = {"a": {"clusterDNS": [OLD]}, "b": {"clusterDNS": ["10.3.0.10"]}}
    objects = (dns(), kubeadm("10.96.0.0/12"), kubelets("10.3.0.10"), node("a"), node("b"))
    on_node, in_config = found(*objects, kubelet_configs=configs)
    assert (on_node.id, on_node.next_command) == (
        "dns-service-ip/b",
        "kubectl fixit apply dns-service-ip --ssh b",
    )
    assert in_config.severity == "warning"


@pytest.mark.parametrize(
    ("extra", "reason"),
    [
        ([dns(meta={"finalizers": ["example.com/x"]})], "finalizer"),
        ([dns(), dns(NEW, "other")], "kube-system/other has 10.10.0.10"),
        (
            [dns(), cidr("10.96.0.0/12"), obj("v1", "Node", "n", spec={"podCIDR": "10.10.9.0/24"})],
            "overlap 10.10.9.0/24",
        ),
    ],
)
def test_a_move_that_could_end_badly_is_refused(extra, reason):
    fix = found(kubeadm("10.10.0.0/16"), *extra)[0].fixes[0]
    assert reason in fix.refusal
    assert fix.steps == ()


def test_dual_stack_keeps_its_second_address_and_last_applied_follows():
    applied = {
        "annotations": {"kubectl.kubernetes.io/last-applied-configuration": f'{{"clusterIP":"{OLD}"}}'}
    }
    [finding] = found(dns(meta=applied, clusterIPs=[OLD, "fd00::a"], unknownField=1), kubeadm("10.10.0.0/16"))
    bodies = created(finding.fixes[0])
    assert bodies["kube-dns"]["spec"]["clusterIPs"] == [NEW, "fd00::a"]
    assert bodies["kube-dns"]["spec"]["unknownField"] == 1
    assert OLD not in str(bodies["kube-dns"])
    assert "fd00::a" not in str(bodies["kube-dns-stand-in"])


def test_with_only_a_new_range_an_unusual_address_is_a_question():
    [usual] = found(dns(), api("10.96.0.1"), out_of_range_event(60))
    assert NEW in usual.fixes[0].summary

    unusual = (dns("10.96.0.53"), api("10.96.0.1"), out_of_range_event(60))
    assert found(*unusual)[0].fixes[0].question.key == "ip"
    [answered] = found(*unusual, given=Given(values={"ip": "10.10.0.53"}))
    assert created(answered.fixes[0])["kube-dns"]["spec"]["clusterIP"] == "10.10.0.53"


def test_a_node_cache_that_is_not_there_never_moves_the_service():
    [finding] = found(dns(), kubelets("169.254.20.10"))
    assert [fix.summary for fix in finding.fixes] == [f"set clusterDNS to {OLD}", "run the cache there"]
    cache = obj("v1", "Pod", "node-local-dns-x", SYSTEM, spec={"hostNetwork": True})
    assert found(dns(), kubelets("169.254.20.10"), cache) == []


@pytest.mark.parametrize("log", [IMMUTABLE, IMMUTABLE_TODAY])
def test_a_pasted_error_alone_is_one_finding_and_no_write(log):
    for evidence in (Evidence(logs=logs_of(log)), evidence_of(dns(), log=log)):
        [finding] = findings_of(evidence)
        assert (finding.id, finding.confirmed) == ("dns-service-ip/kube-system/kube-dns", False)
        assert [fix.risk for fix in finding.fixes] == ["manual"]
        assert NEW in finding.summary


def test_a_pasted_resolv_conf_counts_when_nothing_else_is_known():
    text = "search default.svc.cluster.local svc.cluster.local\nnameserver {}\noptions ndots:5"
    assert found(dns(), log=text.format(OLD)) == []
    [finding] = found(dns(), log=text.format("10.3.0.10"))
    assert not finding.confirmed


def test_a_dump_with_no_cache_is_unconfirmed(tmp_path):
    coredns = obj("v1", "Pod", "coredns-x", SYSTEM)
    [finding] = check_dump("dns-service-ip", tmp_path, dns(), kubelets("169.254.20.10"), coredns)
    assert "NodeLocal" in finding.cause and not finding.confirmed
    assert check_dump("dns-service-ip", tmp_path, dns(), kubelets("169.254.20.10")) == []


def test_a_cache_that_does_not_select_the_node_does_not_answer_there():
    def findings(**spec):
        template = {"spec": {"hostNetwork": True, **spec}}
        cache = obj("apps/v1", "DaemonSet", "node-local-dns", SYSTEM, spec={"template": template})
        configs = {"a": {"clusterDNS": ["169.254.20.10"]}}
        objects = (dns(), kubeadm("10.96.0.0/12"), kubelets("10.3.0.10"), node("a"), cache)
        return [each for each in found(*objects, kubelet_configs=configs) if each.object.kind == "Node"]

    assert findings() == []
    assert "NodeLocal" in findings(nodeSelector={"pool": "other"})[0].cause


def test_a_kubelet_and_the_configuration_that_it_came_from_are_one_finding():
    configs = {"a": {"clusterDNS": ["10.3.0.10"]}}
    objects = (dns(), kubeadm("10.96.0.0/12"), kubelets("10.3.0.10"), node("a"))
    [finding] = found(*objects, kubelet_configs=configs)
    assert finding.object.name == "a" and "kubelet-config says the same" in finding.cause


def test_a_dump_with_coredns_and_no_dns_service_is_unconfirmed(tmp_path):
    coredns = obj("v1", "Pod", "coredns-x", SYSTEM, meta={"labels": {"k8s-app": "kube-dns"}})
    [finding] = check_dump("dns-service-ip", tmp_path, api("10.96.0.1"), kubelets(OLD), coredns)
    assert "no DNS Service" in finding.summary and not finding.confirmed


def test_only_an_unanswered_lookup_of_a_service_name_shows_what_pods_were_given():
    text = "lookup {} on 10.3.0.10:53: read udp 10.244.0.4:5555->10.3.0.10:53: i/o timeout"
    assert "10.3.0.10" in found(dns(), log=text.format("db.shop.svc.cluster.local"))[0].summary
    assert found(dns(), log=text.format("registry.example.com")) == []
