"""A fix's steps as unified diffs."""

import difflib
from collections.abc import Iterable, Iterator
from dataclasses import replace

import yaml

from kubectl_fixit.engine.node_steps import command_for
from kubectl_fixit.engine.object_steps import operations
from kubectl_fixit.engine.preview import Preview, Shown
from kubectl_fixit.kube.masking import mask, mask_text
from kubectl_fixit.kube.objects import LAST_APPLIED, as_manifest
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import Create, Delete, Evict, NodeAction, ObjectWrite, Patch, Step, WriteFile
from kubectl_fixit.render.text import Style, clean

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def as_yaml(value: object) -> str:
    return yaml.safe_dump(value, sort_keys=False, width=1000, allow_unicode=True)


def whole_diff(preview: Preview) -> str:
    return "".join(f"{line}\n" for lines in step_diffs(preview) for line in lines)


def step_diffs(preview: Preview) -> Iterator[list[str]]:
    """Nothing is printed twice: a recreated object shows as one change, at the step that creates it."""
    created: dict[Ref, int] = {}
    deleted: dict[Ref, Json | None] = {}
    for number, shown in enumerate(preview.steps, 1):
        step = shown.step
        later = enumerate((each.step for each in preview.steps[number:]), number + 1)
        if isinstance(step, Delete) and step.target in created:
            yield [f"# made in step {created.pop(step.target)}"]
        elif isinstance(step, Delete) and (again := _creates(step.target, later)):
            deleted[step.target] = shown.before
            yield [f"# step {again} creates it again"]
        elif isinstance(step, Create):
            created[step.target] = number
            yield _step_diff(replace(shown, before=deleted.pop(step.target, shown.before)))
        else:
            yield _step_diff(shown)


def _creates(target: Ref, steps: Iterable[tuple[int, Step]]) -> int:
    return next((number for number, step in steps if isinstance(step, Create) and step.target == target), 0)


def _step_diff(shown: Shown) -> list[str]:
    step = shown.step
    if isinstance(step, WriteFile):
        return file_diff(step, f"{step.machine.name}:{step.path}")
    if isinstance(step, NodeAction):
        return [clean(f"# on {step.machine.name}: {command_for(step)}")]
    if not isinstance(step, ObjectWrite):
        return []
    label = f"{step.target.kind}/{step.target.path}"
    with_status = isinstance(step, Patch) and any(each.path.startswith("/status") for each in step.changes)
    before = _outline(shown.before) if isinstance(step, Delete | Evict) else shown.before
    lines = _diff(_object_text(before, with_status), _object_text(shown.after, with_status), label)
    return [*lines, "# a hidden credential changes"] if _hides_a_change(before, shown.after) else lines


def _hides_a_change(before: Json | None, after: Json | None) -> bool:
    if before is None or after is None:
        return False
    before, after = before.get("spec") or {}, after.get("spec") or {}
    return len(operations(before, after)) > len(operations(mask(before), mask(after)))


def file_diff(step: WriteFile, label: str) -> list[str]:
    before, after = (
        None if data is None else mask_text(data.decode(errors="replace"))
        for data in (step.before, step.after)
    )
    return _diff(before, after, label)


def painted(lines: list[str], style: Style) -> Iterator[str]:
    for index, line in enumerate(lines):
        is_header = index < 2 and line.startswith(("--- ", "+++ "))
        yield style.paint(line, None if is_header else _COLOURS.get(line[:1]), bold=is_header)


def _outline(raw: Json | None) -> Json | None:
    """A pod's hundred lines are its controller's to write again; which pod it is is what matters."""
    if raw is None or raw["kind"] != "Pod" or not raw["metadata"].get("ownerReferences"):
        return raw
    metadata = {
        key: value for key, value in raw["metadata"].items() if key in ("name", "namespace", "labels")
    }
    return {"kind": "Pod", "metadata": metadata, "spec": {"nodeName": raw["spec"].get("nodeName")}}


def _object_text(raw: Json | None, with_status: bool) -> str | None:
    if raw is None:
        return None
    manifest = as_manifest(raw)
    if with_status:
        manifest["status"] = raw.get("status")
    annotations = manifest["metadata"].get("annotations") or {}
    annotations.pop(LAST_APPLIED, None)
    if not annotations:
        manifest["metadata"].pop("annotations", None)
    return yaml.safe_dump(mask(manifest), width=1000, allow_unicode=True)


def _diff(before: str | None, after: str | None, label: str) -> list[str]:
    old, new = ("/dev/null" if text is None else label for text in (before, after))
    lines = difflib.unified_diff(
        (before or "").splitlines(), (after or "").splitlines(), old, new, lineterm=""
    )
    return [clean(line) for line in lines]
