"""Conditions that suit any object."""

from typing import Any

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.source import ABSENT, UNKNOWN, Missing


def not_there(target: Ref, why: Missing) -> str:
    return f"{target} does not exist" if why is ABSENT else f"{target} could not be read"


@condition
def field_is(evidence: Evidence, target: Ref, *, path: str, value: Any) -> str | None:
    raw = evidence.raw(target)
    if isinstance(raw, Missing):
        return not_there(target, raw)
    found = value_at(raw, path)
    return None if found == value else f"{target} has {found!r} at {path}, not {value!r}"


@condition
def status_is(evidence: Evidence, target: Ref, *, type_: str, status: str = "True") -> str | None:
    raw = evidence.raw(target)
    if isinstance(raw, Missing):
        return not_there(target, raw)
    for each in value_at(raw, "/status/conditions") or ():
        if each.get("type") == type_:
            reason = each.get("message") or each.get("reason") or "no reason given"
            return None if each.get("status") == status else f"{target} is {type_}={each['status']}: {reason}"
    return f"{target} has no {type_} condition yet"


@condition
def gone(evidence: Evidence, target: Ref, *, uid: str = "") -> str | None:
    """With `uid`, another object of the same name counts as gone too."""
    raw = evidence.raw(target)
    if isinstance(raw, Missing):
        return None if raw is ABSENT else not_there(target, raw)
    return None if uid and uid != raw["metadata"].get("uid") else f"{target} still exists"


@condition
def admitted(evidence: Evidence, target: Ref, *, body: Json) -> str | None:
    """A dry-run create passes validation and admission; that the name is taken is no refusal.

    A server with no dry run cannot object, and the preview says that it was not asked.
    """
    refusal = evidence.source.try_create(body)
    return None if refusal in (None, UNKNOWN) else f"the server would refuse {target}: {refusal}"
