"""How a cluster is read: what that costs the server, and what it survives."""

import json
import signal
import threading
import time
from collections import Counter

import pytest

from bench import apps, clusters, faults
from e2e.lab import eventually, objects
from e2e.lab.cluster import Cluster
from e2e.lab.proxy import ALWAYS, Proxy, first, refuse
from kubectl_fixit.access.pages import PAGE_SIZE

DIAGNOSE = ("diagnose", "--min-age=0s", "--fail-on=info")
CLAIMS = "/api/v1/persistentvolumeclaims"
# The first and the last of a list of two pages.
FINDINGS = ["pvc-pending/a/data", "pvc-pending/z/data"]


@pytest.fixture(scope="module")
def cluster():
    """Claims are the cheapest objects to fill a page with. These wait for a pod, which is healthy."""
    with Cluster(controllers=False, scheduler=False) as running:
        add = clusters.adder(running.api)
        lazy = {"provisioner": "example.com/disk", "volumeBindingMode": "WaitForFirstConsumer"}
        add(objects.manifest("storage.k8s.io/v1", "StorageClass", "lazy", **lazy), apps.PERSON)
        for namespace in "az":
            running.create_namespace(namespace)
            running.api.create(objects.pvc("data", namespace, storageClassName="missing"))
        claims = [objects.pvc(f"claim-{n}", "default", storageClassName="lazy") for n in range(PAGE_SIZE)]
        clusters.side_by_side(running.api.create, claims)
        yield running


def found(proxy, *flags):
    return proxy.fixit(*DIAGNOSE, "-o", "name", *flags).expect(1).stdout.split()


def is_first_page(request):
    return request.path == CLAIMS and "continue" not in request.query


def is_later_page(request):
    return request.path == CLAIMS and "continue" in request.query


def pages(proxy):
    return [1 if is_first_page(each) else 2 for each in proxy.requests if each.path == CLAIMS]


def cut_short(exchange):
    """Promise the whole page, send half of it, and hang up."""
    body = exchange.forward().read(decode_content=True)
    exchange.wfile.write(
        b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body[: len(body) // 2])
    )
    exchange.hang_up()


def add_team(cluster, number):
    """A node, and a namespace with one healthy workload of each kind."""
    add, app = clusters.adder(cluster.api), apps.App(number, nodes=1, replicas=2, namespace=f"team-{number}")
    namespace = cluster.create_namespace(app.namespace)
    apps.add_node(add, number)
    apps.add_app(add, app)
    seen = {"status": {"observedGeneration": 1}}
    for item in (
        apps.ingress(app, app.name),
        apps.budget(app, 1),
        objects.statefulset("db", namespace, replicas=0) | seen,
        objects.service("db", namespace, clusterIP="None"),
        objects.service("outside", namespace, selector=None, type="ExternalName", externalName="example.com"),
        objects.daemonset("gpu", namespace, nodeSelector={"pool": "gpu"}) | seen,
        objects.job("migrate", namespace) | {"status": {"active": 1}},
        objects.configmap("modes", namespace, {"mode": "fast"}),
    ):
        add(item, apps.PERSON)


def requests_of_diagnosis(proxy, exit_code):
    proxy.reset()
    proxy.fixit(*DIAGNOSE).expect(exit_code)
    return Counter(request.path for request in proxy.requests)


def test_requests_grow_with_faults_and_not_with_healthy_objects():
    with Cluster(controllers=False, scheduler=False) as cluster, Proxy(cluster) as proxy:
        add_team(cluster, 0)
        small = requests_of_diagnosis(proxy, 0)
        for number in range(1, 8):
            add_team(cluster, number)
        assert requests_of_diagnosis(proxy, 0) == small

        planted = faults.plant(clusters.adder(cluster.api), faults.KINDS, apps.Size(8, 8, 8))
        faulty = requests_of_diagnosis(proxy, 1)
        assert small.total() < faulty.total() <= small.total() + 6 * len(planted)
        findings = cluster.fixit(*DIAGNOSE, "-o", "json").json["findings"]
        assert sorted((each["rule"], each["object"]["name"]) for each in findings) == planted


def test_a_list_is_read_past_its_first_page(proxy):
    assert found(proxy) == FINDINGS
    assert pages(proxy) == [1, 2]


def test_a_throttled_request_is_repeated_when_the_server_says(proxy):
    arrivals = []

    def throttle(exchange):
        arrivals.append(time.monotonic())
        exchange.answer(429, {"kind": "Status", "message": "Too many requests"}, {"Retry-After": "2"})

    proxy.on(is_later_page, throttle)
    proxy.on(is_later_page, first(lambda: arrivals.append(time.monotonic())))
    assert found(proxy) == FINDINGS
    assert arrivals[1] - arrivals[0] >= 2


@pytest.mark.parametrize(("times", "expected"), [(1, [1, 2, 1, 2]), (ALWAYS, [1, 2, 1, 2, 1])])
def test_an_expired_token_starts_the_list_again_and_at_last_unpaged(proxy, times, expected):
    proxy.on(is_later_page, refuse(410), times)
    assert found(proxy) == FINDINGS
    assert pages(proxy) == expected


@pytest.mark.parametrize("page", [is_first_page, is_later_page])
def test_only_a_page_that_was_cut_short_is_read_again(proxy, page):
    proxy.on(page, cut_short)
    assert found(proxy) == FINDINGS
    assert sum(map(page, proxy.requests)) == 2


def test_a_list_that_never_arrives_whole_is_not_taken_for_complete(proxy):
    proxy.on(is_later_page, cut_short, ALWAYS)
    assert "cannot list persistentvolumeclaims" in proxy.fixit(*DIAGNOSE).expect(2).stderr


@pytest.mark.parametrize(("disabled", "encoding"), [(False, "gzip"), (True, "identity")])
def test_lists_are_compressed_unless_the_kubeconfig_says_not(proxy, tmp_path, disabled, encoding):
    config = json.loads(proxy.kubeconfig().read_text())
    config["clusters"][0]["cluster"]["disable-compression"] = disabled
    (tmp_path / "config").write_text(json.dumps(config))
    assert found(proxy, "--kubeconfig", tmp_path / "config") == FINDINGS
    assert {each.headers["Accept-Encoding"] for each in proxy.requests if each.path == CLAIMS} == {encoding}


def test_progress_shows_on_a_terminal_and_not_in_a_pipe(proxy):
    proxy.on(is_later_page, first(lambda: time.sleep(1)), ALWAYS)
    assert "\rReading the cluster: 1," in proxy.terminal(*DIAGNOSE).result().expect(1).stdout
    assert proxy.fixit(*DIAGNOSE).expect(1).stderr == ""


def test_an_interrupt_does_not_wait_for_the_server(proxy):
    released = threading.Event()
    proxy.on(is_later_page, lambda exchange: released.wait())
    try:
        running = proxy.start_fixit(*DIAGNOSE)
        eventually(lambda: proxy.injected)
        running.send_signal(signal.SIGINT)
        running.result(timeout=30).expect(130)
    finally:
        released.set()
