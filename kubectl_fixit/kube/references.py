"""The ConfigMaps, Secrets and keys without which a pod cannot start."""

from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.containers import containers_in
from kubectl_fixit.kube.objects import maps_at, value_at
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
    mounted = [
        mount.get("name") for _, each in containers_in(spec) for _, mount in maps_at(each, "/volumeMounts")
    ]
    for at, volume in maps_at(spec, "/volumes"):
        if volume.get("name") not in mounted:
            continue
        user = f"volume {volume.get('name')}"
        yield from _source(spec, "ConfigMap", f"{at}/configMap", user)
        yield from _source(spec, "Secret", f"{at}/secret", user, "secretName")
        for source, _ in maps_at(spec, f"{at}/projected/sources"):
            yield from _source(spec, "ConfigMap", f"{source}/configMap", user)
            yield from _source(spec, "Secret", f"{source}/secret", user)


def _in_environments(spec: Json) -> Iterator[Reference]:
    for start, container in containers_in(spec):
        for at, _ in maps_at(spec, f"{start}/envFrom"):
            user = f"envFrom of container {container.get('name')}"
            yield from _source(spec, "ConfigMap", f"{at}/configMapRef", user)
            yield from _source(spec, "Secret", f"{at}/secretRef", user)
        for at, variable in maps_at(spec, f"{start}/env"):
            if variable.get("valueFrom"):
                user = f"variable {variable.get('name')}"
                yield from _source(spec, "ConfigMap", f"{at}/valueFrom/configMapKeyRef", user)
                yield from _source(spec, "Secret", f"{at}/valueFrom/secretKeyRef", user)


def _source(spec: Json, kind: str, at: str, user: str, name_field: str = "name") -> Iterator[Reference]:
    source = value_at(spec, at)
    if not isinstance(source, dict) or source.get("optional"):
        return
    whole = Reference(kind, str(source.get(name_field) or ""), f"{at}/{name_field}", user)
    key_paths = (
        [f"{at}/key"] if "key" in source else [f"{item}/key" for item, _ in maps_at(spec, f"{at}/items")]
    )
    for path in key_paths:
        yield whole._replace(key=str(value_at(spec, path) or ""), key_path=path)
    if not key_paths:
        yield whole
