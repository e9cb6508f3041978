"""Comparing what an update wanted with the live object."""

from kubectl_fixit.kube.objects import pointer, value_at
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import as_text
from kubectl_fixit.model.ref import Json
from kubectl_fixit.rules.cluster.immutable_field.errors import Refusal

_FIXED_IN_STATEFUL_SET = ("serviceName", "podManagementPolicy", "selector", "volumeClaimTemplates")


def live_labels(live: Json) -> dict[str, str]:
    labels = value_at(live, "/spec/selector/matchLabels")
    return {key: str(value) for key, value in labels.items()} if isinstance(labels, dict) else {}


def differences(refusal: Refusal, live: Json | None) -> list[str] | None:
    """One line for each; none if the error does not tell. None if the object now is as the update wanted."""
    if (labels := refusal.labels) is not None and refusal.field == "spec.selector":
        if live is None:
            return [f"The update wants the selector {as_text(labels)}"]
        return _label_lines(labels, live_labels(live)) or ([] if refusal.has_expressions else None)
    if (wanted := refusal.plain) is not None:
        current = _plain_value(refusal, live) if live else None
        if current is None:
            return [f'The update sets {refusal.field} to "{wanted}"']
        return None if current == wanted else [_line(refusal.field, current, wanted)]
    if refusal.kind == "StatefulSet":
        return _stateful_set_lines(refusal, live)
    if refusal.images and live:
        return _image_lines(refusal, live)
    return [_diff_line(field, values, live) for field, values in refusal.diff.items()]


def _line(what: str, current: str | None, wanted: str | None) -> str:
    now, then = ("absent" if each is None else each or '""' for each in (current, wanted))
    return f"{what} is {now} now, and {then} in the update"


def _label_lines(wanted: dict[str, str], current: dict[str, str]) -> list[str]:
    keys = sorted(key for key in {*wanted, *current} if wanted.get(key) != current.get(key))
    return [_line(f"Selector label {key}", current.get(key), wanted.get(key)) for key in keys]


def _plain_value(refusal: Refusal, live: Json) -> str | None:
    value = value_at(live, pointer(*refusal.field.split(".")))
    if refusal.field == "roleRef" and isinstance(value, dict):
        return f"{value.get('kind')}/{value.get('name')}"
    return value if isinstance(value, str) else None


def _image_lines(refusal: Refusal, live: Json) -> list[str]:
    lists = (value_at(live, f"/spec/template/spec/{key}") or () for key in ("initContainers", "containers"))
    current = [str(value_at(container, "/image")) for containers in lists for container in containers]
    return [] if current == refusal.images else [_line("The image", some(current), some(refusal.images))]


def _diff_line(field: str, values: list[str], live: Json | None) -> str:
    current = value_at(live, f"/spec/{field}") if live else None
    others = [value for value in values if value != current]
    if isinstance(current, str) and len(others) == 1:
        return _line(f"spec.{field}", current, others[0])
    return f"{field} differs: {' against '.join(values)}"


def _stateful_set_lines(refusal: Refusal, live: Json | None) -> list[str]:
    """The server never says which field it was; kubectl's patch may."""
    now = {field: _summary(field, live or {}) for field in _FIXED_IN_STATEFUL_SET}
    wanted = {field: _summary(field, {"spec": refusal.patched}) for field in now if field in refusal.patched}
    if live is None:
        return [f"The update sets spec.{field} to {value}" for field, value in wanted.items()]
    changed = [
        _line(f"spec.{field}", now[field], value) for field, value in wanted.items() if value != now[field]
    ]
    return changed or [
        "The error does not say which field. Compare your manifest with these:",
        *(f"spec.{field} is {value or 'unset'}" for field, value in now.items()),
    ]


def _summary(field: str, live: Json) -> str:
    if field == "selector":
        return as_text(live_labels(live))
    if field != "volumeClaimTemplates":
        return str(value_at(live, f"/spec/{field}") or "")
    paths = ("/metadata/name", "/spec/resources/requests/storage", "/spec/storageClassName")
    templates = value_at(live, f"/spec/{field}") or ()
    return some(
        " ".join(str(value) for path in paths if (value := value_at(each, path))) for each in templates
    )
