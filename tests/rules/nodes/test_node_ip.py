import pytest

from kubectl_fixit.model.finding import Severity
from kubectl_fixit.model.host import Probe
from tests.machines import (
    EXTRA_ARGS,
    NAME,
    NODE_CONFIG,
    UP,
    fixed,
    from_log,
    journal,
    kubeadm,
    node,
    on,
    only_finding,
    openshift3,
    written,
)
from tests.support import evidence_of, findings_of

RULE = "node-ip"
REFUSED = journal(
    "E0301 kubelet_node_status.go:391] Error updating node status, will retry: failed to patch status "
    '"{}" for node "worker-1": The order in patch list:',
    "[map[address:192.0.2.11 type:ExternalIP] map[address:192.0.2.99 type:ExternalIP] "
    "map[address:192.0.2.11 type:InternalIP] map[address:192.0.2.99 type:InternalIP]]",
    "doesn't match $setElementOrder list:",
    "[map[type:ExternalIP] map[type:InternalIP] map[type:ExternalIP] map[type:InternalIP]]",
)


def ip_addr(**interfaces):
    lines = ["1: lo: <LOOPBACK,UP,LOWER_UP> mtu 65536", "    inet 127.0.0.1/8 scope host lo"]
    for number, (name, addresses) in enumerate(interfaces.items(), 2):
        lines.append(f"{number}: {name}: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500 state UP")
        for address, *marks in map(str.split, addresses):
            words = (
                ["inet6", address, "scope global", *marks]
                if ":" in address
                else ["inet", address, "scope global", *marks, name]
            )
            lines += ["    " + " ".join(words), "       valid_lft forever preferred_lft forever"]
    return "\n".join(lines) + "\n"


def running(**interfaces):
    return UP | {Probe.ADDRESSES: ip_addr(**interfaces)}


def pinned(evidence):
    return (
        written(only_finding(evidence, RULE).fixes[0])[EXTRA_ARGS].strip().removeprefix("KUBELET_EXTRA_ARGS=")
    )


def test_openshift_3_gets_its_primary_address_in_node_config():
    files = openshift3()
    log = (
        REFUSED
        + "[root@worker-1 ~]# ip addr\n"
        + ip_addr(ens192=["192.0.2.11/24", "192.0.2.99/24 secondary"])
    )
    evidence = on(files, node(NAME, "192.0.2.99", ready="Unknown", version="v1.11.0+d4cacc0"), log=log)

    assert fixed(evidence, RULE) == {NODE_CONFIG: files[NODE_CONFIG] + "nodeIP: 192.0.2.11\n"}
    assert "sync pod" in only_finding(evidence, RULE, "node-not-ready").fixes[0].consequences[-1]


def test_without_the_machines_addresses_it_asks():
    (fix,) = only_finding(on(openshift3(), log=REFUSED), RULE).fixes
    answered = fixed(on(openshift3(), log=REFUSED, answers={"ip": "192.0.2.11"}), RULE)

    assert (fix.steps, fix.question.key, fix.question.choices) == ((), "ip", ("192.0.2.11", "192.0.2.99"))
    assert answered[NODE_CONFIG].endswith("nodeIP: 192.0.2.11\n")


def test_the_report_alone_is_an_unconfirmed_finding():
    (finding,) = from_log(REFUSED, RULE)

    assert not finding.confirmed
    assert "nodeIP" in " ".join(finding.fixes[0].manual)


def test_a_shared_address_gives_way_to_the_one_in_the_clusters_subnet():
    nodes = node(NAME, "10.0.2.15"), node("b", "10.0.2.15"), node("c", "192.0.2.13")
    probes = running(
        eth0=["10.0.2.15/24"], eth1=["192.0.2.11/24"], eth2=["198.51.100.1/24"], docker0=["172.17.0.1/16"]
    )

    findings = findings_of(on(kubeadm(), *nodes, probes=probes), RULE)

    assert written(findings[1].fixes[0]) == {EXTRA_ARGS: "KUBELET_EXTRA_ARGS=--node-ip=192.0.2.11\n"}
    assert findings[1].fixes[0].steps[-1].condition.args == {"address": "192.0.2.11"}
    assert findings[0].next_command == "kubectl fixit diagnose --ssh b"


def test_the_last_vagrant_machine_is_fixed_too():
    probes = running(eth0=["10.0.2.15/24"], eth1=["192.0.2.11/24"])

    assert (
        pinned(on(kubeadm(), node(NAME, "10.0.2.15"), node("b", "192.0.2.12"), probes=probes))
        == "--node-ip=192.0.2.11"
    )


def test_a_lost_address_is_replaced_and_the_other_family_kept():
    files = kubeadm(extra="--node-ip=2001:db8::11,192.0.2.50")
    probes = running(eth0=["192.0.2.11/24", "2001:db8::11/64"], eth1=["198.51.100.1/24"])

    assert pinned(on(files, probes=probes)) == "--node-ip=2001:db8::11,192.0.2.11"


def test_two_plausible_addresses_are_a_question():
    probes = running(eth0=["192.0.2.11/24"], eth1=["198.51.100.1/24"])
    (fix,) = only_finding(on(kubeadm(extra="--node-ip=203.0.113.1"), probes=probes), RULE).fixes

    assert fix.question.choices == ("192.0.2.11", "198.51.100.1")


@pytest.mark.parametrize(
    "answer", ["banana", "127.0.0.1", "192.0.2.77", "192.0.2.12", "192.0.2.11 --x", "192.0.2.11,192.0.2.11"]
)
def test_an_answer_that_cannot_be_right_is_refused(answer):
    probes = running(eth0=["192.0.2.11/24", "192.0.2.12/32"])
    evidence = on(
        kubeadm(extra="--node-ip=203.0.113.1"), node("b", "192.0.2.12"), probes=probes, answers={"ip": answer}
    )
    (fix,) = only_finding(evidence, RULE).fixes

    assert fix.refusal
    assert not fix.steps


@pytest.mark.parametrize(
    ("address", "files"),
    [
        ("192.0.2.99/32", {}),
        ("192.0.2.99/24 secondary", {}),
        (
            "192.0.2.99/25",
            {"/etc/keepalived/keepalived.conf": "virtual_ipaddress {\n 192.0.2.99/25 dev eth0\n}"},
        ),
    ],
)
def test_a_floating_address_is_a_warning(address, files):
    evidence = on(
        kubeadm() | files, node(NAME, "192.0.2.99"), probes=running(eth0=[address, "192.0.2.11/24"])
    )

    assert only_finding(evidence, RULE).severity is Severity.WARNING
    assert pinned(evidence) == "--node-ip=192.0.2.11"


@pytest.mark.parametrize(
    ("flag", "interfaces"),
    [
        ("", {"eth0": ["192.0.2.11/24", "192.0.2.20/24 secondary"], "eth1": ["192.0.2.30/24"]}),
        ("", {"eth0": ["192.0.2.11/32"]}),
        ("--node-ip=192.0.2.11", {"eth0": ["192.0.2.1/24", "192.0.2.11/24 secondary"]}),
        ("--node-ip=192.0.2.11,2001:DB8:0::11", {"eth0": ["192.0.2.11/24", "2001:db8::11/64"]}),
        ("--node-ip=::", {"eth0": ["192.0.2.11/24"]}),
    ],
)
def test_sound_addresses_are_left_alone(flag, interfaces):
    assert (
        findings_of(on(kubeadm(extra=flag), node(NAME, "192.0.2.11"), probes=running(**interfaces)), RULE)
        == []
    )


def test_part_of_a_paste_does_not_prove_an_address_missing():
    log = (
        "root@worker-1:~# ip addr show eth0\n2: eth0: <UP> mtu 1500\n    inet 192.0.2.11/24 scope global "
        "eth0\n"
    )

    assert findings_of(on(kubeadm(extra="--node-ip=198.51.100.1"), log=log), RULE) == []


@pytest.mark.parametrize("twin", [{"ready": "Unknown"}, {"bootID": "same"}])
def test_a_node_left_behind_by_a_rename_is_no_duplicate(twin):
    nodes = node("new", "192.0.2.11", bootID="same"), node("old", "192.0.2.11", **twin)

    assert findings_of(evidence_of(*nodes), RULE) == []


def test_an_address_that_the_cloud_does_not_list_is_not_swapped_for_a_guess():
    files = kubeadm(extra="--cloud-provider=external --node-ip=192.0.2.11")
    log = journal("failed to get node address from cloud provider that matches ip: 192.0.2.11")
    probes = running(eth0=["203.0.113.9/24"], eth1=["192.0.2.11/24"])
    waiting = node(NAME, "192.0.2.11") | {
        "spec": {
            "taints": [{"key": "node.cloudprovider.kubernetes.io/uninitialized", "effect": "NoSchedule"}]
        }
    }
    finding = only_finding(on(files, waiting, probes=probes, log=log), RULE)

    assert "cloud provider does not list" in finding.summary
    assert not finding.fixes[0].steps
    assert findings_of(on(files, node(NAME, "192.0.2.11"), probes=probes, log=log), RULE) == []


def test_a_paste_shows_a_floating_address_without_the_machine():
    log = f"root@{NAME}:~# ip addr\n" + ip_addr(eth0=["192.0.2.11/24", "192.0.2.99/32"])
    finding = only_finding(evidence_of(node(NAME, "192.0.2.99"), log=log), RULE)

    assert "--node-ip=192.0.2.11" in finding.fixes[0].summary
    assert findings_of(evidence_of(node(NAME, "192.0.2.11"), log=log), RULE) == []


def test_a_one_line_listing_still_rules_out_a_bridge():
    log = "".join(
        f"{number}: {name}    inet {address} scope global {name}\\       valid_lft forever\n"
        for number, name, address in ((2, "eth0", "10.0.2.15/24"), (3, "docker0", "172.17.0.1/16"))
    )
    evidence = on(kubeadm(), node(NAME, "10.0.2.15"), node("b", "10.0.2.15"), log=log)

    assert next(each for each in findings_of(evidence, RULE) if each.object.name == NAME).fixes[0].question


def test_a_node_is_moved_off_a_local_bridge():
    probes = running(eth0=["192.0.2.11/24"], docker0=["172.17.0.1/16"])
    evidence = on(kubeadm(), node(NAME, "172.17.0.1"), node("b", "192.0.2.12"), probes=probes)

    assert pinned(evidence) == "--node-ip=192.0.2.11"
    assert findings_of(on(kubeadm(), node(NAME, "172.17.0.1"), probes=probes), RULE) == []


def test_keepalived_is_read_from_its_included_files():
    files = kubeadm() | {"/etc/keepalived/conf.d/api.conf": "virtual_ipaddress { 198.51.100.5/24 dev eth0 }"}
    probes = running(eth0=["198.51.100.5/24", "192.0.2.11/24"])

    assert pinned(on(files, node(NAME, "198.51.100.5"), probes=probes)) == "--node-ip=192.0.2.11"
