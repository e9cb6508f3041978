"""The lab itself: what every scenario takes for granted."""

import signal
import socket
import subprocess

import pytest

from e2e.lab import eventually, objects, observe
from e2e.lab.api import Api, ApiError
from e2e.lab.cleanup import tidy
from e2e.lab.cluster import token
from e2e.lab.kubelets import STATE
from e2e.lab.proxy import ALWAYS, FAILURES, first, refuse, swallow
from e2e.lab.status import is_ready


def create_configmap(client, namespace, name, *flags):
    return client.kubectl("create", "configmap", name, "-n", namespace, *flags)


def test_the_only_route_is_the_lab_bridge():
    routes = subprocess.check_output(["ip", "route"], text=True).splitlines()
    assert [route.split()[:3] for route in routes] == [["192.0.2.0/24", "dev", "lab0"]]
    assert "default" not in subprocess.check_output(["ip", "-6", "route"], text=True)
    assert "lab0" in dict(socket.if_nameindex()).values()


def test_users_have_only_the_rights_that_they_were_granted(cluster, namespace):
    def may_list_pods(user):
        return cluster.kubectl("get", "pods", "-n", namespace, user=user).code == 0

    cluster.grant("viewer", "view", namespace)
    eventually(lambda: may_list_pods("viewer"))
    assert may_list_pods(cluster.ca.client("alice", ["system:masters"]))
    assert not may_list_pods("nobody")


def test_stand_in_kubelets_tend_only_their_own_pods(cluster, namespace):
    cluster.add_node("ours")
    cluster.api.create(objects.pod("foreign", namespace, nodeName="theirs"))
    cluster.api.create(objects.pod("held", namespace, nodeName="ours", annotations={STATE: "unready"}))
    cluster.api.create(objects.pod("plain", namespace, nodeName="ours"))

    observe.wait_for_ready_pods(cluster, namespace, "app=plain", 1)
    pods = cluster.api.list("Pod", namespace)
    states = {pod["metadata"]["name"]: (pod["status"]["phase"], is_ready(pod)) for pod in pods}
    assert states == {"foreign": ("Pending", False), "held": ("Running", False), "plain": ("Running", True)}

    cluster.api.delete("Pod", "plain", namespace)
    eventually(lambda: not cluster.api.exists("Pod", "plain", namespace))


def test_tidying_removes_even_what_has_a_finalizer(cluster):
    with tidy(cluster):
        cluster.add_node("temporary")
        stuck = objects.configmap("stuck", cluster.create_namespace("temporary"), {})
        cluster.api.create(objects.merged(stuck, {"metadata": {"finalizers": ["example.com/never"]}}))

    assert not cluster.api.exists("Node", "temporary")
    assert not cluster.api.exists("Namespace", "temporary")
    assert not cluster.api.exists("ConfigMap", "stuck", "temporary")


@pytest.mark.parametrize(
    ("failure", "code", "written"),
    [
        ("killed-before", -signal.SIGKILL, False),
        ("killed-after", -signal.SIGKILL, True),
        ("reply-lost", 1, True),
        ("409", 1, False),
        ("429", 0, True),  # kubectl tries again
        ("500", 1, False),
    ],
)
def test_the_proxy_makes_the_chosen_write_fail(cluster, namespace, proxy, failure, code, written):
    proxy.on_write(2, FAILURES[failure])

    create_configmap(proxy, namespace, "rehearsal", "--dry-run=server").expect(0)
    create_configmap(proxy, namespace, "one").expect(0)
    create_configmap(proxy, namespace, "two").expect(code)

    assert [request.write_number for request in proxy.injected] == [2]
    assert cluster.api.exists("ConfigMap", "two", namespace) == written


def test_a_lasting_fault_strikes_retries_but_not_other_writes(cluster, namespace, proxy):
    api = Api(proxy.server, cluster.ca.cert, token("admin"))
    proxy.on_write(1, refuse(403), times=ALWAYS)

    for _ in range(2):
        with pytest.raises(ApiError, match="403"):
            api.create(objects.configmap("refused", namespace, {}))
    api.create(objects.configmap("allowed", namespace, {}))

    assert [request.status for request in proxy.writes] == [403, 403, 201]


def test_the_proxy_can_fake_a_success_or_get_in_first(cluster, namespace, proxy):
    cluster.api.create(objects.configmap("target", namespace, {"key": "old"}))
    patch = ("patch", "configmap", "target", "-n", namespace, "-p", '{"data": {"key": "new"}}')
    proxy.on_write(1, swallow)
    proxy.on_write(2, first(lambda: cluster.api.delete("ConfigMap", "target", namespace)))

    proxy.kubectl(*patch).expect(0)
    assert cluster.api.get("ConfigMap", "target", namespace)["data"] == {"key": "old"}
    assert "not found" in proxy.kubectl(*patch).expect(1).stderr


def test_the_proxy_passes_compression_and_impersonation_on(cluster, namespace, proxy):
    large = {"key": "x" * 200_000}  # the server compresses only large answers
    cluster.api.create(objects.configmap("large", namespace, large))
    get = ("get", "configmap", "large", "-n", namespace, "-o", "json")

    assert proxy.kubectl(*get).expect(0).json["data"] == large
    assert "gzip" in proxy.requests[-1].headers["Accept-Encoding"]
    assert 'User "nobody" cannot get' in proxy.kubectl(*get, "--as=nobody").expect(1).stderr
