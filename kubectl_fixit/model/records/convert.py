"""From a whole object to its record, forgiving what hand-written and old objects contain."""

import base64
import json
from typing import Any, TypeVar

import msgspec

from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.cluster import Secret
from kubectl_fixit.model.ref import Json

R = TypeVar("R", bound=Record)

_STRING_MAPS = frozenset({"labels", "annotations", "matchLabels", "nodeSelector", "selector"})


def to_record(kind: type[R], raw: Json) -> R:
    """Raises msgspec.ValidationError, which names the field, if `raw` cannot be that kind."""
    if kind is Secret:
        raw = without_secret_values(raw)
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError:
        return msgspec.convert(_tidy(raw), kind, strict=False)


def without_secret_values(secret: Json) -> Json:
    """All that is kept of a Secret. Annotations go too: last-applied-configuration repeats the values."""
    if "keys" in secret:
        return secret
    data, plain = secret.get("data") or {}, secret.get("stringData") or {}
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {key: value for key, value in secret.get("metadata", {}).items() if key != "annotations"},
        "type": secret.get("type") or "Opaque",
        "keys": sorted({*data, *plain}),
        "registries": _registries(data, plain),
    }


def _registries(data: Json, plain: Json) -> list[str]:
    for key in (".dockerconfigjson", ".dockercfg"):
        try:
            config = json.loads(plain.get(key) or base64.b64decode(data[key]))
            return sorted(config["auths"] if key == ".dockerconfigjson" else config)
        except (KeyError, TypeError, ValueError):
            continue
    return []


def _tidy(value: Any, key: str = "") -> Any:
    """Drop nulls, and spell as text the label values that YAML read as numbers or booleans."""
    if isinstance(value, dict):
        return {
            name: _tidy(item, name) if key not in _STRING_MAPS else _label(item, name)
            for name, item in value.items()
            if item is not None
        }
    if isinstance(value, list):
        return [_tidy(item) for item in value if item is not None]
    return value


def _label(value: Any, key: str) -> Any:
    return json.dumps(value) if isinstance(value, bool | int | float) else _tidy(value, key)
