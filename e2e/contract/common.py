"""A cheap fault, and ways of being someone else."""

import json
from contextlib import contextmanager
from pathlib import Path

from e2e.lab import eventually, objects, observe
from e2e.lab.seal import ADDRESS, require_sealed
from tests.contract import valid

AT_ONCE = "--min-age=0s"
JSON = ("-o", "json")
MISSPELT = {"app": "storefornt"}
CORRECT = {"app": "storefront"}


def break_selector(cluster, namespace, **metadata):
    """Service `public` just misses its pod. Returns the finding's id."""
    if not cluster.api.list("Node"):
        cluster.add_node("node-1")
    cluster.api.create(objects.deployment("storefront", namespace))
    cluster.api.create(objects.service("public", namespace, selector=MISSPELT, **metadata))
    observe.wait_for_ready_pods(cluster, namespace, "app=storefront", 1)
    return f"service-selector/{namespace}/public"


def selector(cluster, namespace):
    return cluster.api.get("Service", "public", namespace)["spec"]["selector"]


def ids(result):
    return [finding["id"] for finding in valid(result.json)["findings"]]


def outcomes(result):
    return [fix["outcome"] for fix in valid(result.json)["fixes"]]


def one_error(result, words):
    __tracebackhide__ = True
    result.expect(2)
    assert result.stderr.count("error:") == 1 and words in result.stderr, result
    assert len(result.stderr.partition("error:")[2].splitlines()) == 2, (
        f"not a cause and a next step: {result}"
    )


def write_kubeconfig(path, clusters, user, current=""):
    """One context for each of the named clusters."""
    name = path.name
    content = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": current,
        "clusters": [{"name": each, "cluster": entry} for each, entry in clusters.items()],
        "contexts": [{"name": each, "context": {"cluster": each, "user": name}} for each in clusters],
        "users": [{"name": name, "user": user}],
    }
    path.write_text(json.dumps(content))
    return path


def entry_for(cluster, server=None):
    return {"server": server or cluster.server, "certificate-authority": str(cluster.ca.cert)}


def wait_until_allowed(cluster, user, verb, resource, namespace=None, group=""):
    """The authorizer learns of a binding a moment after it is made."""
    resource, _, subresource = resource.partition("/")
    wanted = {
        "verb": verb,
        "group": group,
        "resource": resource,
        "subresource": subresource,
        "namespace": namespace,
    }
    spec = {"user": user, "resourceAttributes": wanted}
    review = objects.manifest("authorization.k8s.io/v1", "SubjectAccessReview", None, spec=spec)
    eventually(lambda: cluster.api.create(review)["status"]["allowed"], timeout=30)


@contextmanager
def in_a_pod(cluster, namespace, account):
    """Mounts what a kubelet would, on the lab's private /run, and yields a pod's variables."""
    require_sealed()
    folder = Path("/var/run/secrets/kubernetes.io/serviceaccount")
    assert folder.resolve().is_relative_to("/run")
    token = cluster.kubectl("create", "token", account, "-n", namespace).expect(0).stdout.strip()
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {"token": token, "namespace": namespace, "ca.crt": cluster.ca.cert.read_text()}.items():
        (folder / name).write_text(text)
    try:
        yield {
            "KUBECONFIG": None,
            "KUBERNETES_SERVICE_HOST": ADDRESS,
            "KUBERNETES_SERVICE_PORT": cluster.port,
        }
    finally:
        for path in folder.iterdir():
            path.unlink()
