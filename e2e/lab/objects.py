"""Builders of small objects that are valid from Kubernetes 1.9 on.

Pods carry the label `app=NAME`, which Services and budgets of the same name select. Every builder of pods
takes `labels`, `annotations`, `image` and `container` (fields of the one container); other keyword arguments
are fields of the pod spec. `merged` changes anything else.
"""

IMAGE = "registry.example.com/app:1"


def merged(base, changes):
    """A copy of `base` with `changes` merged in, dict by dict. None removes a key."""
    result = dict(base)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(base.get(key) or {}, value) if isinstance(value, dict) else value
    return result


def manifest(api_version, kind, name, namespace=None, labels=None, annotations=None, **fields):
    metadata = {"name": name, "namespace": namespace, "labels": labels, "annotations": annotations}
    return merged({"apiVersion": api_version, "kind": kind}, {"metadata": metadata, **fields})


def namespace(name, labels=None):
    return manifest("v1", "Namespace", name, labels=labels)


def configmap(name, namespace, data):
    return manifest("v1", "ConfigMap", name, namespace, data=data)


def secret(name, namespace, data, type="Opaque"):
    return manifest("v1", "Secret", name, namespace, stringData=data, type=type)


def template(name, labels=None, annotations=None, image=IMAGE, container=None, **spec):
    containers = [{"name": "main", "image": image, **(container or {})}]
    metadata = {"labels": labels or {"app": name}, "annotations": annotations}
    return merged({}, {"metadata": metadata, "spec": {"containers": containers, **spec}})


def pod(name, namespace, **options):
    return merged(template(name, **options), manifest("v1", "Pod", name, namespace))


def deployment(name, namespace, replicas=1, **options):
    return _workload("Deployment", name, namespace, options, replicas=replicas)


def daemonset(name, namespace, **options):
    return _workload("DaemonSet", name, namespace, options)


def statefulset(name, namespace, replicas=1, service_name=None, **options):
    service_name = service_name or name
    return _workload("StatefulSet", name, namespace, options, replicas=replicas, serviceName=service_name)


def job(name, namespace, **options):
    spec = {"template": template(name, **{"restartPolicy": "Never", **options})}
    return manifest("batch/v1", "Job", name, namespace, spec=spec)


def service(name, namespace, labels=None, annotations=None, **spec):
    """Keyword arguments are fields of the spec; `selector=None` leaves the selector out."""
    spec = {"selector": {"app": name}, "ports": [{"name": "http", "port": 80}], **spec}
    return manifest("v1", "Service", name, namespace, labels, annotations, spec=spec)


def pdb(name, namespace, selector=None, **spec):
    """By default, a budget that needs one pod to stay."""
    spec = {"selector": {"matchLabels": selector or {"app": name}}, **(spec or {"minAvailable": 1})}
    return manifest("policy/v1", "PodDisruptionBudget", name, namespace, spec=spec)


def pvc(name, namespace, size="1Gi", **spec):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}, **spec}
    return manifest("v1", "PersistentVolumeClaim", name, namespace, spec=spec)


def binding(user, cluster_role, namespace=None):
    group = "rbac.authorization.k8s.io"
    return manifest(
        f"{group}/v1",
        "RoleBinding" if namespace else "ClusterRoleBinding",
        f"{user}-{cluster_role}",
        namespace,
        roleRef={"apiGroup": group, "kind": "ClusterRole", "name": cluster_role},
        subjects=[{"apiGroup": group, "kind": "User", "name": user}],
    )


def _workload(kind, name, namespace, options, **spec):
    pods = template(name, **options)
    labels = pods["metadata"]["labels"]
    spec = {"selector": {"matchLabels": labels}, "template": pods, **spec}
    return manifest("apps/v1", kind, name, namespace, labels, spec=spec)
