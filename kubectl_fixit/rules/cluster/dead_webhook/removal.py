"""Removing the webhooks that an uninstalled product left behind."""

from collections.abc import Sequence

from kubectl_fixit.conditions.cluster import webhooks_not_called
from kubectl_fixit.conditions.objects import field_is, gone
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import selects
from kubectl_fixit.kube.writes import create, delete, patch
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Risk
from kubectl_fixit.model.records import ref_of
from kubectl_fixit.model.records.base import LabelSelector
from kubectl_fixit.model.records.cluster import Namespace
from kubectl_fixit.model.records.extensions import Webhook
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import Step, Wait

_LABELS = {"app": "kubectl-fixit-probe"}
_POD = {"containers": [{"name": "probe", "image": "registry.example.com/probe"}]}
_TEMPLATE = {"metadata": {"labels": _LABELS}, "spec": _POD}
# Objects for dry runs: none is ever stored.
_PROBES: dict[str, tuple[str, str, Json]] = {
    "pods": ("v1", "Pod", {"spec": _POD}),
    "configmaps": ("v1", "ConfigMap", {}),
    "services": ("v1", "Service", {"spec": {"clusterIP": "None"}}),
    "deployments": (
        "apps/v1",
        "Deployment",
        {"spec": {"selector": {"matchLabels": _LABELS}, "template": _TEMPLATE}},
    ),
    "ingresses": ("networking.k8s.io/v1", "Ingress", {"spec": {"rules": [{"host": "probe.example.com"}]}}),
}


def resources_of(webhooks: Sequence[Webhook]) -> list[str]:
    rules = (rule for webhook in webhooks for rule in webhook.rules)
    return sorted({resource for rule in rules for resource in _listed(rule, "resources")})


def _listed(rule: Json, key: str) -> set[str]:
    return set(map(str, rule[key])) if isinstance(rule.get(key), list) else set()


def removal(evidence: Evidence, raw: Json, orphans: Sequence[Webhook], stopped: Sequence[Ref]) -> Fix:
    ref, names = ref_of(raw), [webhook.name for webhook in orphans]
    kept = [each for each in raw["webhooks"] if each.get("name") not in names]
    write: Step
    undo: Step
    if kept:
        write = patch(f"remove webhook {some(names)}", raw, {"/webhooks": kept})
        undo, done = write.inverse(), field_is.of(ref, path="/webhooks", value=kept)
    else:
        write = delete("delete the configuration", raw)
        undo, done = create("create the configuration again", raw, only_after=write.name), gone.of(ref)
    waits = [Wait(name="the server has dropped it", condition=done)]
    if probe := _probe(evidence, orphans):
        passes = webhooks_not_called.of(ref, names=names, probe=probe)
        waits.append(Wait(name="writes go through", condition=passes))
    # Not waited for: a controller that was long refused retries so seldom that the fix would be rolled back.
    retry = "Pods return as their controllers retry, within 17 minutes. `kubectl rollout restart` is quicker."
    return Fix(
        strategy="remove",
        risk=Risk.DISRUPTIVE,
        summary=f"remove the orphaned webhook {some(names, 3)}",
        consequences=(
            "Writes are accepted without its checks or changes. If you still want those, reinstall it.",
        ),
        steps=(write, *waits),
        undo=(undo,),
        manual=(retry,) if stopped else (),
    )


def _probe(evidence: Evidence, webhooks: Sequence[Webhook]) -> Json | None:
    """An object that one of the webhooks refuses now, if we know how to make one."""
    namespaces = sorted((each for each in evidence.all(Namespace) if not each.deleting), key=lambda n: n.name)
    for webhook in webhooks:
        everything = LabelSelector()
        guarded = (
            n for n in namespaces if selects(webhook.namespace_selector or everything, n.metadata.labels)
        )
        creating = [rule for rule in webhook.rules if {"CREATE", "*"} & _listed(rule, "operations")]
        resources = {resource for rule in creating for resource in _listed(rule, "resources")}
        resource = next((each for each in _PROBES if resources & {each, "*", "*/*"}), None)
        namespace = next(guarded, None)
        if resource and namespace and selects(webhook.object_selector or everything, {}):
            api_version, kind, content = _PROBES[resource]
            metadata = {"name": "kubectl-fixit-probe", "namespace": namespace.name}
            return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **content}
    return None
