"""Fixes as files to commit, for objects that Git owns."""

import re
from collections.abc import Iterator

from kubectl_fixit.engine.object_steps import operations
from kubectl_fixit.engine.preview import Preview
from kubectl_fixit.kube.masking import mask
from kubectl_fixit.kube.objects import LAST_APPLIED, as_manifest, pointer, set_value, value_at
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import ObjectWrite, Patch, WriteFile
from kubectl_fixit.render.diff import as_yaml, file_diff
from kubectl_fixit.render.text import clean

_NOT_IN_GIT = ("Pod", "Endpoints", "CertificateSigningRequest")


def exported(preview: Preview) -> Iterator[tuple[str, str]]:
    """File names and contents, for the fix's net effect: what it does only for a moment is left out."""
    first: dict[Ref, Json | None] = {}
    last: dict[Ref, Json | None] = {}
    relied_on: dict[Ref, Json] = {}
    for shown in preview.steps:
        step = shown.step
        if isinstance(step, WriteFile):
            lines = file_diff(step, step.path.lstrip("/"))
            yield (
                _file_name(preview, f"{step.machine.name}{step.path}", "diff"),
                "".join(f"{line}\n" for line in lines),
            )
        elif isinstance(step, ObjectWrite) and step.target.kind not in _NOT_IN_GIT:
            first.setdefault(step.target, shown.before)
            last[step.target] = shown.after
            relied_on.setdefault(step.target, {}).update(step.relies_on if isinstance(step, Patch) else {})
    for ref in first:
        before, after = _in_git(first[ref]), _in_git(last[ref])
        if before != after:
            yield _object_file(preview, ref, before, after, relied_on[ref])


def _object_file(
    preview: Preview, ref: Ref, before: Json | None, after: Json | None, relied_on: Json
) -> tuple[str, str]:
    content: object
    if before and after:
        tests = [{"op": "test", "path": path, "value": value} for path, value in relied_on.items()]
        form, usage, content = (
            "patch",
            f"A JSON patch for {ref}.",
            [*tests, *operations(mask(before), mask(after))],
        )
    elif before:
        metadata = {
            key: before["metadata"][key] for key in ("name", "namespace") if key in before["metadata"]
        }
        content = {
            "$patch": "delete",
            "apiVersion": before["apiVersion"],
            "kind": ref.kind,
            "metadata": metadata,
        }
        form, usage = "delete", f"Remove {ref} from Git, or use this as a Kustomize patch."
    else:
        form, usage, content = "new", f"Add {ref}.", mask(after)
    comments = [f"{preview.title}: {preview.fix.summary}", usage]
    header = "".join(f"# {line}\n" for comment in comments for line in clean(comment).splitlines())
    return _file_name(preview, f"{ref.kind}/{ref.path}", f"{form}.yaml"), header + as_yaml(content)


def _in_git(raw: Json | None) -> Json | None:
    if raw is None:
        return None
    manifest = as_manifest(raw)
    set_value(manifest, pointer("metadata", "annotations", LAST_APPLIED), None)
    if not value_at(manifest, "/metadata/annotations"):
        set_value(manifest, "/metadata/annotations", None)
    return manifest


def _file_name(preview: Preview, subject: str, suffix: str) -> str:
    """Names come from a cluster or a dump, so none may lead out of the folder."""
    stem = re.sub(r"[^a-z0-9-]+", "_", f"{preview.title.partition('/')[0]}_{subject}".lower())
    return f"{stem[:200]}.{suffix}"
