"""Who else writes an object, and so will revert a change to it or conflict with one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jsonpointer import JsonPointer

from kubectl_fixit.model.records import kind_of
from kubectl_fixit.model.ref import Json

# Their controllers make them anew, which is what a fix that removes one counts on.
_DISPOSABLE = ("Pod", "Endpoints")


class Owner(NamedTuple):
    name: str
    advice: str
    reconciles: bool  # It reverts the change by itself, and soon.


def owners_of(raw: Json, paths: Sequence[str] = ()) -> list[Owner]:
    """`paths` are the fields to be changed; none means the whole object."""
    if raw["kind"] in _DISPOSABLE:
        return []
    metadata = raw["metadata"]
    marks = (metadata.get("labels") or {}) | (metadata.get("annotations") or {})
    managed = metadata.get("managedFields") or []
    managers = {entry.get("manager", "") for entry in managed}
    found = [*_git_owners(marks, managers), *_operators(metadata, marks)]
    return found or [*_installers(raw, marks, managers)] or [*_appliers(managed, paths)]


def _git_owners(marks: Json, managers: set[str]) -> Iterator[Owner]:
    advice = "will revert this. Make the change in Git too; --export writes the patch"
    tracked = marks.get("argocd.argoproj.io/tracking-id", "").partition(":")[0]
    application = tracked or marks.get("argocd.argoproj.io/instance")
    if application or any(manager.startswith("argocd") for manager in managers):
        yield Owner(f"Argo CD application {application}" if application else "Argo CD", advice, True)
    for tool, kind in (("kustomize", "Kustomization"), ("helm", "HelmRelease")):
        if name := marks.get(f"{tool}.toolkit.fluxcd.io/name"):
            yield Owner(f"Flux {kind} {name}", advice, True)


def _operators(metadata: Json, marks: Json) -> Iterator[Owner]:
    for owner in metadata.get("ownerReferences") or ():
        if owner.get("controller") and not kind_of(owner.get("kind", ""), owner.get("apiVersion", "")):
            name = f"{owner.get('kind')} {owner.get('name')}"
            yield Owner(f"The operator of {name}", f"will revert this. Change {name} instead", True)
    if marks.get("addonmanager.kubernetes.io/mode") == "Reconcile":
        yield Owner("The addon manager", "will revert this. Change the addon's manifest instead", True)


def _installers(raw: Json, marks: Json, managers: set[str]) -> Iterator[Owner]:
    release = marks.get("meta.helm.sh/release-name")
    if release or {marks.get("app.kubernetes.io/managed-by"), marks.get("heritage")} & {"Helm", "Tiller"}:
        name = f"Helm release {release}" if release else "Helm"
        yield Owner(name, "will revert this at its next upgrade. Change the chart or its values too", False)
    if addon := marks.get("objectset.rio.cattle.io/owner-name"):
        yield Owner(
            f"The k3s or RKE2 addon {addon}", "will revert this at a restart. Change its manifest too", False
        )
    if "kubeadm" in managers:
        advice = f"writes this {raw['kind']} again at each upgrade. Keep kube-system/kubeadm-config in step"
        yield Owner("kubeadm", advice, False)


def _appliers(managed: list[Json], paths: Sequence[str]) -> Iterator[Owner]:
    for entry in managed:
        fields = entry.get("fieldsV1") or {}
        applies = entry.get("operation") == "Apply" and not entry.get("subresource")
        if applies and (not paths or any(_holds(fields, path) for path in paths)):
            advice = "will conflict with this or revert it. Change the manifest that it applies too"
            yield Owner(f"The next server-side apply by {entry.get('manager')}", advice, False)


def _holds(fields: Json, path: str) -> bool:
    for part in JsonPointer(path).parts:
        if part.isdigit() or not fields:  # A list's items go by key here; an empty set owns all below.
            return True
        if f"f:{part}" not in fields:
            return False
        fields = fields[f"f:{part}"]
    return True
