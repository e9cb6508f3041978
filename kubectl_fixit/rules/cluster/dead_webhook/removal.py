"""Removing the webhooks that an uninstalled product left behind."""

from collections.abc import Sequence

from kubectl_fixit.conditions.cluster import webhooks_not_called
from kubectl_fixit.conditions.objects import field_is, gone
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.writes import create, delete, patch
from kubectl_fixit.model.finding import Fix, Risk
from kubectl_fixit.model.records import ref_of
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
    return sorted({str(resource) for rule in rules for resource in rule.get("resources") or ()})


def removal(raw: Json, orphans: Sequence[Webhook], stopped: Sequence[Ref]) -> Fix:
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
    if probe := _probe(orphans, stopped[0].namespace if stopped else "default"):
        done = webhooks_not_called.of(ref, names=names, probe=probe)
    # Not waited for: a controller that was long refused retries so seldom that the fix would be rolled back.
    retry = "Pods return as their controllers retry, within 17 minutes. `kubectl rollout restart` is quicker."
    return Fix(
        strategy="remove",
        risk=Risk.DISRUPTIVE,
        summary=f"remove the orphaned webhook {some(names, 3)}",
        consequences=(
            "Writes are accepted without its checks or changes. If you still want those, reinstall it.",
        ),
        steps=(write, Wait(name="writes go through", condition=done)),
        undo=(undo,),
        manual=(retry,) if stopped else (),
    )


def _probe(webhooks: Sequence[Webhook], namespace: str) -> Json | None:
    resources = {resource.replace("*/*", "*") for resource in resources_of(webhooks)}
    for resource, (api_version, kind, content) in _PROBES.items():
        if resources & {resource, "*"}:
            metadata = {"name": "kubectl-fixit-probe", "namespace": namespace}
            return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **content}
    return None
