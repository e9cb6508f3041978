"""The rules together: ten faults at once, and a busy cluster with none."""

from e2e.cluster.site import AT_ONCE, HTTP, METRICS, WEBHOOKS, conditions
from e2e.lab import eventually, objects, observe
from e2e.lab.kubelets import STATE

TEN = {
    "dead-apiservice",
    "dead-webhook",
    "ingress-backend",
    "pdb-blocks-drain",
    "pod-unschedulable",
    "pv-released",
    "pvc-pending",
    "service-port",
    "service-selector",
    "stuck-terminating",
}


def break_ten_things(site):
    cluster, api = site.cluster, site.api
    cluster.add_node("node-2", labels={"disk": "nvme"})
    site.storage_class("local")
    site.volume("fresh", "local")
    site.release_volume("kept", "ledger")
    site.create(objects.pvc, "uploads")
    site.create(objects.deployment, "search", nodeSelector={"disk": "nmve"})
    for name in ("storefront", "checkout", "queue"):
        site.deploy(name)
    site.create(objects.pdb, "queue")
    site.serve("storefront", selector={"app": "storefornt"})
    site.serve("checkout", target="www")
    site.ingress_class("public")
    site.ingress("shop", "storefront")
    site.mount("books", "ledger")
    site.mount("gallery", "uploads")
    for name in ("books", "gallery", "search"):
        site.serve(name)
    held = {"metadata": {"finalizers": ["example.com/backup"]}}
    api.create(objects.merged(objects.pvc("archive", site.namespace), held))
    api.delete("PersistentVolumeClaim", "archive", site.namespace)
    eventually(lambda: observe.unschedulable_pods(cluster, site.namespace, "app=search"))

    cluster.create_namespace("old")
    site.api_service()
    api.delete("Namespace", "old")
    eventually(lambda: "True" in conditions(api.get("Namespace", "old")).values())

    # It also refuses every other fix in the namespace, so it has to be fixed first.
    everything = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["UPDATE"], "resources": ["*"]}
    webhook = site.webhook("policy")
    site.register("policy", webhook | {"rules": [*webhook["rules"], everything]})
    for name in ("mail", "sms", "push"):
        site.serve(name)
    site.deploy_refused("mail", "sms", "push")


def test_ten_faults_are_ten_findings_and_one_apply_repairs_all_that_have_a_fix(site):
    break_ten_things(site)
    assert sorted(each["rule"] for each in site.findings()) == sorted(TEN)

    outcomes = [each["outcome"] for each in site.apply("--all", "-o", "json").expect(1).json["fixes"]]
    assert sorted(outcomes) == ["fixed"] * 9 + ["manual"]

    for name in ("storefront", "checkout", "books", "gallery", "search", "mail", "sms", "push"):
        eventually(lambda name=name: site.endpoints(name), what=f"the endpoints of {name}")
    eventually(lambda: not site.api.exists("Namespace", "old"))
    assert not site.api.exists("APIService", METRICS)
    assert not site.api.exists(WEBHOOKS, "policy")
    site.finding("stuck-terminating")


def keep_busy(site):
    api, namespace = site.api, site.namespace
    optional = {**HTTP, "envFrom": [{"configMapRef": {"name": "overrides", "optional": True}}]}
    secret = {"name": "tls", "secret": {"secretName": "not-there", "optional": True}}
    site.deploy("web", 3, container=optional, volumes=[secret])
    site.serve("web", target="http")
    site.create(objects.pdb, "web", maxUnavailable=1)
    site.deploy("db", 2, objects.statefulset)
    site.serve("db", target=5432, clusterIP="None")
    site.create(objects.daemonset, "agent")
    site.create(objects.deployment, "worker", 0, container=HTTP)
    site.deploy("workers")
    site.serve("worker", target="http")
    for colour, replicas in (("blue", 0), ("green", 1)):
        site.create(objects.deployment, f"shop-{colour}", replicas, labels={"app": "shop", "colour": colour})
        site.serve(f"shop-{colour}", selector={"app": "shop", "colour": colour})
    site.serve("legacy", selector=None)
    site.create(
        objects.service, "payments", type="ExternalName", externalName="payments.example.com", selector=None
    )
    site.create(objects.job, "migrate", annotations={STATE: "succeeded"})
    nightly = {"schedule": "0 3 29 2 *", "jobTemplate": {"spec": objects.job("nightly", namespace)["spec"]}}
    api.create(objects.manifest("batch/v1", "CronJob", "nightly", namespace, spec=nightly))
    site.serve("nightly", selector={"app": "nightly"})
    site.ingress_class("public")
    site.ingress("shop", "web", class_="public")
    site.ingress("pay", "payments", 443, "public")
    site.storage_class("local", "WaitForFirstConsumer")
    site.create(objects.pvc, "scratch", storageClassName="local")
    site.release_volume("kept", "gone")
    api.delete("PersistentVolumeClaim", "gone", namespace)
    optional_webhook = site.webhook("audit", "secrets", failurePolicy="Ignore")
    api.create(
        objects.manifest("admissionregistration.k8s.io/v1", WEBHOOKS, "audit", webhooks=[optional_webhook])
    )

    site.create(objects.pod, "slow-to-stop", terminationGracePeriodSeconds=3600)
    site.ready_pods("slow-to-stop", 1)
    api.patch("Pod", "slow-to-stop", namespace, {"metadata": {"annotations": {STATE: "untouched"}}})
    api.delete("Pod", "slow-to-stop", namespace)
    eventually(lambda: conditions(site.get("Job", "migrate")).get("Complete"))
    site.ready_pods("agent", 1)
    site.ready_pods("shop", 1)


def test_a_busy_healthy_cluster_has_no_finding_and_no_object_is_fetched(site, proxy):
    keep_busy(site)
    assert proxy.fixit("diagnose", AT_ONCE, "-o", "json").expect(0).json["findings"] == []
    fetched = [each.path for each in proxy.requests if f"/namespaces/{site.namespace}/" in each.path]
    assert fetched == []

    starting = {"spec": {"template": {"metadata": {"annotations": {STATE: "unready"}}}}}
    site.api.patch("Deployment", "web", site.namespace, starting)
    eventually(lambda: len(observe.live_pods(site.cluster, site.namespace, "app=web")) == 4)
    assert site.findings() == []
