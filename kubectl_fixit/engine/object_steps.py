"""Writes to the API server: what live state says of each, and how each is sent."""

import copy

import jsonpatch

from kubectl_fixit.access.api import Api
from kubectl_fixit.kube.objects import contains, fingerprint, set_value, value_at
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.steps import RUN_MARK, Change, Create, Delete, Evict, ObjectWrite, Patch, State


def state_of(step: ObjectWrite, live: Json | None) -> State:
    if isinstance(step, Create):
        return _create_state(step, live)
    is_ours = live is not None and step.uid in ("", live["metadata"].get("uid"))
    if live is None or not is_ours:
        return State.CONFLICT if isinstance(step, Patch) and not step.may_vanish else State.DONE
    if isinstance(step, Patch):
        return _patch_state(step, live)
    if isinstance(step, Evict):
        return State.DONE if live["metadata"].get("deletionTimestamp") else State.PENDING
    return State.PENDING if step.fingerprint in ("", fingerprint(live)) else State.CONFLICT


def _create_state(step: Create, live: Json | None) -> State:
    if live is None:
        return State.PENDING
    wanted = {key: value for key, value in step.body.items() if key != "apiVersion"}
    leaving = live["metadata"].get("deletionTimestamp")
    return State.DONE if not leaving and (step.if_absent or contains(live, wanted)) else State.CONFLICT


def _patch_state(step: Patch, live: Json) -> State:
    by_path = {change.path: _change_state(change, value_at(live, change.path)) for change in step.changes}
    if by_path.get(RUN_MARK) is State.DONE:  # With our mark gone, a cordon on the node is someone else's.
        return State.DONE
    states = set(by_path.values())
    if State.CONFLICT in states or any(
        value_at(live, path) != value for path, value in step.relies_on.items()
    ):
        return State.CONFLICT
    return State.PENDING if State.PENDING in states else State.DONE


def _change_state(change: Change, value: object) -> State:
    if value == change.before:
        return State.PENDING
    if contains(value, change.after):
        return State.DONE
    return State.PENDING if contains(value, change.before) else State.CONFLICT


def result_of(step: ObjectWrite, before: Json | None) -> Json | None:
    """The object as the step leaves it."""
    if isinstance(step, Create):
        return step.body
    if not isinstance(step, Patch) or before is None:
        return None
    after = copy.deepcopy(before)
    for change in step.changes:
        set_value(after, change.path, change.after)
    return after


def operations(before: Json, after: Json) -> list[Json]:
    """A JSON patch, checked by applying it: diffing lists is where such libraries go wrong."""
    patch: list[Json] = jsonpatch.make_patch(before, after).patch
    if jsonpatch.apply_patch(before, patch) == after:
        return patch
    return [
        {"op": "add", "path": f"/{key}", "value": after[key]}
        for key in after
        if after[key] != before.get(key)
    ]


def send(api: Api, step: ObjectWrite, live: Json | None, dry_run: bool = False) -> Json | None:
    """Write on the strength of `live`: the server answers 409 if that is no longer what it holds."""
    if isinstance(step, Create):
        return api.create(step.body, dry_run)
    assert live is not None, "a pending patch, delete or eviction has its object"
    uid, version = live["metadata"]["uid"], live["metadata"]["resourceVersion"]
    if isinstance(step, Delete):
        api.delete(step.target, uid, version if step.fingerprint else "", step.propagation, dry_run=dry_run)
    elif isinstance(step, Evict):
        api.evict(step.target, uid, dry_run)
    elif step.replace:
        api.replace(result_of(step, live) or {}, step.subresource, dry_run)
    else:
        # Not a `test` operation: when that fails it looks like any bad patch.
        guard = {"op": "replace", "path": "/metadata/resourceVersion", "value": version}
        api.patch(
            step.target, [*operations(live, result_of(step, live) or {}), guard], step.subresource, dry_run
        )
    return None


def permission_for(step: ObjectWrite) -> tuple[str, str]:
    """The RBAC verb and subresource."""
    if isinstance(step, Patch):
        return "update" if step.replace else "patch", step.subresource
    if isinstance(step, Evict):
        return "create", "eviction"
    return "create" if isinstance(step, Create) else "delete", ""
