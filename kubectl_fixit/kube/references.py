"""The ConfigMaps, Secrets and keys without which a pod cannot start."""

from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.containers import containers_in
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.model.ref import Json


class Reference(NamedTuple):
    kind: str
    name: str
    name_path: str  # These pointers start at the pod spec.
    user: str  # What holds the reference: "volume config", "variable DB_HOST".
    key: str = ""
    key_path: str = ""

    @property
    def is_volume(self) -> bool:
        return self.name_path.startswith("/volumes")


def references(spec: Json) -> list[Reference]:
    """Optional ones are left out, and so are volumes that nothing mounts, which a kubelet skips."""
    return [each for each in (*_in_volumes(spec), *_in_environments(spec)) if each.name]


def _in_volumes(spec: Json) -> Iterator[Reference]:
    mounted = {
        mount.get("name")
        for _, container in containers_in(spec)
        for mount in container.get("volumeMounts") or ()
    }
    for index, volume in enumerate(spec.get("volumes") or ()):
        if not volume or volume.get("name") not in mounted:
            continue
        at, user = f"/volumes/{index}", f"volume {volume.get('name')}"
        yield from _source(spec, "ConfigMap", f"{at}/configMap", user)
        yield from _source(spec, "Secret", f"{at}/secret", user, "secretName")
        for number in range(len(value_at(volume, "/projected/sources") or ())):
            yield from _source(spec, "ConfigMap", f"{at}/projected/sources/{number}/configMap", user)
            yield from _source(spec, "Secret", f"{at}/projected/sources/{number}/secret", user)


def _in_environments(spec: Json) -> Iterator[Reference]:
    for at, container in containers_in(spec):
        for index in range(len(container.get("envFrom") or ())):
            user = f"envFrom of container {container.get('name')}"
            yield from _source(spec, "ConfigMap", f"{at}/envFrom/{index}/configMapRef", user)
            yield from _source(spec, "Secret", f"{at}/envFrom/{index}/secretRef", user)
        for index, variable in enumerate(container.get("env") or ()):
            if variable and variable.get("valueFrom"):
                user, start = f"variable {variable.get('name')}", f"{at}/env/{index}/valueFrom"
                yield from _source(spec, "ConfigMap", f"{start}/configMapKeyRef", user)
                yield from _source(spec, "Secret", f"{start}/secretKeyRef", user)


def _source(spec: Json, kind: str, at: str, user: str, name_field: str = "name") -> Iterator[Reference]:
    source = value_at(spec, at)
    if not isinstance(source, dict) or source.get("optional"):
        return
    whole = Reference(kind, str(source.get(name_field) or ""), f"{at}/{name_field}", user)
    items = range(len(source.get("items") or ()))
    key_paths = [f"{at}/key"] if "key" in source else [f"{at}/items/{index}/key" for index in items]
    for path in key_paths:
        yield whole._replace(key=str(value_at(spec, path) or ""), key_path=path)
    if not key_paths:
        yield whole
