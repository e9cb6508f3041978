"""Services, claims and running workloads, for the tests of the network, storage and cluster rules."""

import json
from datetime import timedelta

from kubectl_fixit.access.dumps import read_dumps
from kubectl_fixit.model.evidence import Evidence, Given
from tests.support import ago, evidence_of, findings_of, obj, owned_by

HTTP = ({"name": "http", "containerPort": 8080},)


def running(name, labels=None, *, kind="Deployment", replicas=1, ready=True, ports=HTTP, claim="", **spec):
    """A workload in `shop`, followed by its pods."""
    labels = labels or {"app": name}
    pod_spec = {
        "containers": [{"name": "main", "image": "app:1", "ports": list(ports), **spec.pop("main", {})}]
    }
    if claim:
        pod_spec["volumes"] = [{"name": "data", "persistentVolumeClaim": {"claimName": claim}}]
    template = {"metadata": {"labels": labels}, "spec": pod_spec}
    spec = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template, **spec}
    status = {"replicas": replicas, "readyReplicas": replicas if ready else 0}
    workload = obj("apps/v1", kind, name, "shop", spec=spec, status=status)
    condition = {"type": "Ready", "status": str(ready), "lastTransitionTime": ago(3600)}
    pods = [
        obj(
            "v1",
            "Pod",
            f"{name}-{number}",
            "shop",
            meta={"labels": dict(labels), **owned_by(workload)},
            spec={**pod_spec, "nodeName": "" if claim and not ready else "node-1"},
            status={"phase": "Running" if ready else "Pending", "conditions": [dict(condition)]},
        )
        for number in range(replicas)
    ]
    return [workload, *pods]


def service(name, selector=None, *, target=8080, age=3600, meta=None, **spec):
    ports = [{"name": "http", "port": 80, "targetPort": target}]
    spec = {"selector": {"app": name} if selector is None else selector, "ports": ports, **spec}
    return obj("v1", "Service", name, "shop", age=age, meta=meta, spec=spec)


def claim(name="data", *, phase="Pending", age=3600, meta=None, **spec):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, **spec}
    return obj(
        "v1", "PersistentVolumeClaim", name, "shop", age=age, meta=meta, spec=spec, status={"phase": phase}
    )


def volume(name="disk", *, phase="Available", size="1Gi", was="", policy="Retain", **spec):
    spec = {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": size}, **spec}
    spec["persistentVolumeReclaimPolicy"] = policy
    if was:
        spec["claimRef"] = {"namespace": "shop", "name": was, "uid": "uid-of-the-deleted-claim"}
    return obj("v1", "PersistentVolume", name, spec=spec, status={"phase": phase})


def storage_class(name, provisioner="example.com/disks", *, mode="Immediate", default=False):
    meta = {"annotations": {"storageclass.kubernetes.io/is-default-class": str(default).lower()}}
    return obj(
        "storage.k8s.io/v1", "StorageClass", name, meta=meta, provisioner=provisioner, volumeBindingMode=mode
    )


def check(rules, *objects, values=None, **options):
    """The findings of the rules, which are named in one string."""
    return findings_of(evidence_of(*objects, given=Given(values=values or {}), **options), *rules.split())


def only(rules, *objects, **options):
    (finding,) = check(rules, *objects, **options)
    return finding


def check_dump(rule, folder, *objects):
    path = folder / "dump.json"
    path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    return findings_of(Evidence(read_dumps([str(path)], "default"), given=Given(min_age=timedelta(0))), rule)


def as_written(raw):
    """The object as a manifest would have it."""
    metadata = {key: raw["metadata"][key] for key in ("name", "namespace")}
    return {key: value for key, value in raw.items() if key != "status"} | {"metadata": metadata}


def changes(fix):
    return {change.path: change.after for step in fix.steps for change in getattr(step, "changes", ())}


def words(finding):
    steps = [line for fix in finding.fixes for line in (fix.summary, *fix.manual)]
    return " ".join([finding.summary, finding.cause, *finding.evidence, *steps])
