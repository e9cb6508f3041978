"""Evidence for rule tests, from plain objects and with no server."""

from datetime import datetime, timedelta, timezone

from kubectl_fixit.model.evidence import Evidence, Given
from kubectl_fixit.model.records import ref_of
from kubectl_fixit.model.records.convert import to_record, without_secret_values
from kubectl_fixit.model.source import ABSENT, UNKNOWN, Listing, Source
from kubectl_fixit.model.version import parse_version

NOW = datetime(2026, 3, 1, 12, tzinfo=timezone.utc)


def ago(seconds):
    return (NOW - timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%SZ")


def obj(api_version, kind, name, namespace="", *, age=3600, meta=None, **fields):
    metadata = {"name": name, "uid": f"uid-{kind}-{namespace}-{name}", "creationTimestamp": ago(age)}
    if namespace:
        metadata["namespace"] = namespace
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata | (meta or {}), **fields}


def owned_by(owner):
    reference = {key: owner[key] for key in ("apiVersion", "kind")} | {"controller": True}
    return {"ownerReferences": [reference | {key: owner["metadata"][key] for key in ("name", "uid")}]}


class Snapshot(Source):
    """A whole cluster as a server would show it, but for the `denied` kinds."""

    live = True

    def __init__(self, objects, version="1.34.3", denied=(), pod_logs=None, kubelet_configs=None):
        self.objects = {ref_of(each): each for each in objects}
        self.version = parse_version(version)
        self.denied = set(denied)
        self.pod_logs = pod_logs or {}
        self.kubelet_configs = kubelet_configs or {}
        self.kinds_read = set()

    def now(self):
        return NOW

    def list(self, kind, namespace="", labels="", fields=""):
        assert kind.__name__ != "Secret", "Secrets are never listed"
        self.kinds_read.add(kind.__name__)
        if kind.__name__ in self.denied:
            return Listing(problem=f"not allowed to list {kind.API.plural}")
        wanted = [
            raw
            for ref, raw in self.objects.items()
            if ref.kind == kind.__name__ and not ref.group and namespace in ("", ref.namespace)
        ]
        return Listing([to_record(kind, raw) for raw in wanted], read=True, complete=True)

    def fetch(self, ref):
        self.kinds_read.add(ref.kind)
        if ref.kind in self.denied:
            return UNKNOWN
        raw = self.objects.get(ref, ABSENT)
        return without_secret_values(raw) if raw and ref.kind == "Secret" else raw

    def pod_log(self, pod, container, previous):
        return self.pod_logs.get(pod.name)

    def kubelet_config(self, node):
        return self.kubelet_configs.get(node)


def evidence_of(*objects, log="", hosts=(), given=None, **snapshot):
    return Evidence(Snapshot(objects, **snapshot), logs_of(log), hosts, given or Given())


def logs_of(text):
    from kubectl_fixit.model.logs import Logs

    if not text:
        return Logs()
    from kubectl_fixit.access.logs import scan_text
    from kubectl_fixit.rules import catalogue

    return scan_text(text, [clue for rule in catalogue().values() for clue in rule.clues])


def findings_of(evidence, *rule_names):
    """The folded findings of the named rules, or of all. Fails if a rule reads an undeclared kind."""
    from kubectl_fixit.engine.diagnose import diagnose
    from kubectl_fixit.model.records import KINDS
    from kubectl_fixit.rules import catalogue

    rules = [catalogue()[name] for name in rule_names] or list(catalogue().values())
    findings = diagnose(evidence, rules).findings
    declared = {kind.__name__ for rule in rules for kind in (*rule.reads, *rule.consults)}
    undeclared = (getattr(evidence.source, "kinds_read", set()) & set(KINDS)) - declared
    assert not undeclared, f"missing from reads or consults, so from `rbac` too: {undeclared}"
    for steps in (each for finding in findings for fix in finding.fixes for each in (fix.steps, fix.undo)):
        assert len({step.name for step in steps}) == len(steps), "recovery finds its place by a step's name"
    return findings


def after(fix, *objects):
    """The objects as the fix's writes would leave them."""
    import copy

    from kubectl_fixit.kube.objects import set_value
    from kubectl_fixit.model.steps import Create, Delete, Evict, Patch

    state = {ref_of(each): copy.deepcopy(each) for each in objects}
    for step in fix.steps:
        if isinstance(step, Patch):
            for change in step.changes:
                set_value(state[step.target], change.path, change.after)
        elif isinstance(step, Create):
            state[step.target] = step.body
        elif isinstance(step, Delete | Evict):
            del state[step.target]
    return list(state.values())
