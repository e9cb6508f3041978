"""Removes what a test left in a shared cluster, faster than the namespace controller would."""

from contextlib import contextmanager

from e2e.lab import eventually

# What can block other writes comes first.
CLUSTER_KINDS = (
    *("ValidatingWebhookConfiguration", "MutatingWebhookConfiguration", "ValidatingAdmissionPolicyBinding"),
    *("ValidatingAdmissionPolicy", "APIService", "Namespace", "CustomResourceDefinition", "Node"),
    *("PersistentVolume", "StorageClass", "IngressClass", "PriorityClass", "CertificateSigningRequest"),
    *("ClusterRoleBinding", "ClusterRole"),
)


@contextmanager
def tidy(cluster):
    """Afterwards, remove the namespaces, nodes and other cluster-wide objects that appeared in the block."""
    api = cluster.api
    served = api.resources()
    before = {kind: _names(api, kind) for kind in CLUSTER_KINDS if kind in served}
    try:
        yield
    finally:
        for kind, old in before.items():
            for name in _names(api, kind) - old:
                if kind == "Namespace":
                    remove_namespace(api, name)
                elif kind == "Node":
                    cluster.remove_node(name)
                else:
                    _remove(api, kind, name)


def remove_namespace(api, name):
    """Remove a namespace and all that is in it, whatever its finalizers."""
    kinds = [kind for kind, r in api.resources().items() if r.namespaced and "delete" in r.verbs]

    def emptied():
        left = [(kind, item) for kind in kinds if kind != "Event" for item in _names(api, kind, name)]
        for kind, item in left:
            _remove(api, kind, item, name)
        return not left

    def gone():
        if namespace := api.unless_gone(api.get, "Namespace", name):
            namespace["spec"]["finalizers"] = namespace["metadata"]["finalizers"] = []
            api.replace(namespace, "finalize")
            _remove(api, "Namespace", name)
        return not namespace

    # Once it is terminating, controllers can put nothing back.
    found = api.unless_gone(api.get, "Namespace", name)
    if found and found["status"]["phase"] != "Terminating":
        api.delete("Namespace", name)
    eventually(emptied, interval=0, what=f"namespace {name} to empty")
    api.delete("Event", None, name)
    eventually(gone, interval=0, what=f"namespace {name} to go")


def _names(api, kind, namespace=None):
    return {item["metadata"]["name"] for item in api.unless_gone(api.list, kind, namespace) or []}


def _remove(api, kind, name, namespace=None):
    options = {"gracePeriodSeconds": 0, "propagationPolicy": "Background"}
    left = api.unless_gone(api.delete, kind, name, namespace, **options)
    if left and left["metadata"].get("finalizers") and kind != "CustomResourceDefinition":
        api.unless_gone(api.patch, kind, name, namespace, {"metadata": {"finalizers": None}})
