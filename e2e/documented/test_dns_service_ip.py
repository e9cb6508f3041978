"""kube-dns after the Service range changed."""

import pytest

from e2e.lab import eventually, faults, objects, observe
from e2e.lab.cluster import Cluster
from e2e.lab.faults import SYSTEM
from e2e.lab.proxy import Proxy

FINDING = "dns-service-ip/kube-system/kube-dns"
APPLY = ("apply", "dns-service-ip", "--yes")
UNDO = ("undo", "--yes", "--max-risk=disruptive")


def services(cluster):
    return {
        each["metadata"]["name"]: each["spec"]["clusterIP"] for each in cluster.api.list("Service", SYSTEM)
    }


def assert_whole_at(cluster, fault, address):
    now = cluster.api.get("Service", "kube-dns", SYSTEM)
    moved = {"clusterIP": address} | ({"clusterIPs": [address]} if "clusterIPs" in now["spec"] else {})
    assert now["spec"] == fault.service["spec"] | moved
    for key in ("labels", "annotations"):
        assert now["metadata"][key] == fault.service["metadata"][key]
    assert len(observe.endpoints(cluster, "kube-dns", SYSTEM)) == 2


def ranges(cluster):
    return sorted(cidr for each in cluster.api.list("ServiceCIDR") for cidr in each["spec"]["cidrs"])


@pytest.mark.proves("dns-service-ip", "recreate")
def test_on_1_17_the_move_is_one_way():
    with Cluster("1.17.5") as cluster:
        assert cluster.fixit("diagnose", "-o", "json").expect(0).json["findings"] == []
        fault = faults.dns_left_behind(cluster)
        [finding] = cluster.fixit("diagnose", "-o", "json").expect(1).json["findings"]
        assert (finding["id"], finding["severity"]) == (FINDING, "critical")
        assert "Service default/kubernetes" in str(finding["evidence"])

        cluster.fixit("apply", "--dry-run").expect(0)
        assert "It is irreversible" in cluster.fixit(*APPLY, "--max-risk=disruptive").expect(3).stdout
        assert (
            "--all never"
            in cluster.fixit("apply", "--all", "--yes", "--max-risk=irreversible").expect(3).stdout
        )
        half_hearted = cluster.terminal("apply")
        half_hearted.expect("type kube-dns")
        half_hearted.sendline("y")
        half_hearted.result().expect(3)
        assert services(cluster) == {"kube-dns": fault.old_ip}

        certain = cluster.terminal("apply")
        certain.expect("type kube-dns")
        certain.sendline("kube-dns")
        certain.result().expect(0)
        assert_whole_at(cluster, fault, fault.new_ip)

        assert "cannot be undone" in cluster.fixit(*UNDO).expect(3).stdout
        assert services(cluster) == {"kube-dns": fault.new_ip}
        assert_whole_at(cluster, fault, fault.new_ip)
        assert cluster.fixit("diagnose", "-o", "name").stdout == "dns-service-ip/default/kubernetes\n"


class TestWithServiceCidrs:
    """In order: each test leaves the fault in place for the next."""

    @pytest.fixture(scope="class")
    @staticmethod
    def fault(cluster):
        return faults.dns_left_behind(cluster)

    def test_a_range_that_holds_a_node_is_refused(self, cluster, fault, proxy):
        cluster.add_node("in-the-way", ip="10.10.3.4")
        result = proxy.fixit(*APPLY, "--max-risk=disruptive").expect(3)
        cluster.remove_node("in-the-way")
        assert "overlap 10.10.3.4 of node in-the-way" in result.stdout
        assert proxy.writes == []

    def test_a_policy_against_the_real_name_stops_it_before_any_write(self, cluster, fault, proxy):
        group = "admissionregistration.k8s.io/v1"
        rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["services"]}
        validation = {"expression": "object.metadata.name != 'kube-dns'", "message": "that name is reserved"}
        policy = {"matchConstraints": {"resourceRules": [rule]}, "validations": [validation]}
        binding = {"policyName": "names", "validationActions": ["Deny"]}
        cluster.api.create(objects.manifest(group, "ValidatingAdmissionPolicy", "names", spec=policy))
        cluster.api.create(objects.manifest(group, "ValidatingAdmissionPolicyBinding", "names", spec=binding))
        eventually(lambda: proxy.fixit("apply", "--dry-run").code == 3)

        assert "that name is reserved" in proxy.fixit(*APPLY, "--max-risk=disruptive").expect(3).stdout
        assert proxy.writes == []
        cluster.api.delete("ValidatingAdmissionPolicyBinding", "names")
        eventually(lambda: proxy.fixit("apply", "--dry-run").code == 0)

    def test_a_stand_in_that_stays_empty_is_taken_away_and_kube_dns_is_not_touched(self, cluster, fault):
        with cluster.controllers.paused(), Proxy(cluster) as proxy:
            # Paused, the controller would not mark the new range ready either.
            proxy.on(
                lambda request: "/servicecidrs/" in request.path and len(proxy.writes) == 1, mark_ready, 1
            )
            result = proxy.fixit(*APPLY, "--max-risk=disruptive", "--timeout=2s").expect(4)
        assert "kube-dns-stand-in has 0 ready endpoints" in result.stdout
        assert services(cluster) == {"kube-dns": fault.old_ip}
        assert (
            cluster.api.get("Service", "kube-dns", SYSTEM)["metadata"]["uid"]
            == fault.service["metadata"]["uid"]
        )
        eventually(lambda: ranges(cluster) == ["10.96.0.0/12"])

    @pytest.mark.proves("dns-service-ip", "recreate")
    def test_it_moves_and_comes_back(self, cluster, fault):
        cluster.api.create(objects.pod("client", "default"))
        observe.wait_for_ready_pods(cluster, "default", "app=client", 1)

        result = cluster.fixit(*APPLY, "--max-risk=disruptive").expect(0)
        assert "serves the whole cluster" in result.stdout
        assert "Pod default/client" in result.stdout
        assert_whole_at(cluster, fault, fault.new_ip)
        assert services(cluster) == {"kube-dns": fault.new_ip, "kube-dns-previous": fault.old_ip}
        assert len(observe.endpoints(cluster, "kube-dns-previous", SYSTEM)) == 2

        cluster.fixit(*UNDO).expect(0)
        assert_whole_at(cluster, fault, fault.old_ip)
        assert services(cluster) == {"kube-dns": fault.old_ip}
        eventually(lambda: ranges(cluster) == ["10.96.0.0/12"])

    def test_undo_spares_a_later_edit_and_a_range_that_is_in_use(self, cluster, fault):
        cluster.fixit(*APPLY, "--max-risk=disruptive").expect(0)
        cluster.api.patch("Service", "kube-dns", SYSTEM, {"metadata": {"labels": {"team": "net"}}})
        assert "edited since the fix" in cluster.fixit(*UNDO).expect(3).stdout
        assert services(cluster)["kube-dns"] == fault.new_ip

        cluster.api.patch("Service", "kube-dns", SYSTEM, {"metadata": {"labels": {"team": None}}})
        cluster.api.create(objects.service("newcomer", "default", clusterIP="10.10.0.77"))
        assert "holds the address of default/newcomer" in cluster.fixit(*UNDO).expect(0).stdout
        assert_whole_at(cluster, fault, fault.old_ip)
        assert not any("deletionTimestamp" in each["metadata"] for each in cluster.api.list("ServiceCIDR"))


def mark_ready(exchange):
    ready = {
        "type": "Ready",
        "status": "True",
        "reason": "",
        "message": "",
        "lastTransitionTime": "2026-01-01T00:00:00Z",
    }
    name = exchange.seen.path.rpartition("/")[2]
    exchange.proxy.cluster.api.patch("ServiceCIDR", name, None, {"status": {"conditions": [ready]}}, "status")
    exchange.relay()
