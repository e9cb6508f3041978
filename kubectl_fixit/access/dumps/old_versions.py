"""Gives objects of old API versions the fields and defaults that rules expect. The apiVersion stays."""

from kubectl_fixit.model.ref import Json

_DEFAULTING_VERSIONS = ("extensions/v1beta1", "apps/v1beta1")
_EVENT_FIELDS = {
    "regarding": "involvedObject",
    "note": "message",
    "deprecatedCount": "count",
    "deprecatedFirstTimestamp": "firstTimestamp",
    "deprecatedLastTimestamp": "lastTimestamp",
    "deprecatedSource": "source",
}


def needs_modernising(api_version: str) -> bool:
    return api_version in (*_DEFAULTING_VERSIONS, "policy/v1beta1") or api_version.startswith(
        "events.k8s.io/"
    )


def modernise(raw: Json) -> Json:
    if raw["kind"] == "Event":
        return {_EVENT_FIELDS.get(key, key): value for key, value in raw.items()}
    spec, status = raw.get("spec", {}), raw.get("status", {})
    if "podDisruptionsAllowed" in status:
        status.setdefault("disruptionsAllowed", status.pop("podDisruptionsAllowed"))
    if raw["apiVersion"] in _DEFAULTING_VERSIONS:
        if labels := spec.get("template", {}).get("metadata", {}).get("labels"):
            spec.setdefault("selector", {"matchLabels": labels})
        if raw["kind"] in ("DaemonSet", "StatefulSet"):
            spec.setdefault("updateStrategy", {"type": "OnDelete"})
    return raw
