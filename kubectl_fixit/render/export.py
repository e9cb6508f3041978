"""Fixes as files to commit, for objects that Git owns."""

import difflib
import re
from collections.abc import Iterator, Sequence

import jsonpatch
from jsonpointer import JsonPointerException

from kubectl_fixit.engine.object_steps import operations
from kubectl_fixit.engine.preview import Preview, Shown
from kubectl_fixit.kube.masking import mask, mask_text
from kubectl_fixit.kube.objects import LAST_APPLIED, as_manifest, pointer, set_value, value_at
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.steps import Delete, ObjectWrite, Patch, WriteFile
from kubectl_fixit.render.diff import as_yaml
from kubectl_fixit.render.text import clean

# Ends the name of a file that would write *** over a credential, so that no *.yaml or *.diff picks it up.
MASKED = ".masked"

_NOT_IN_GIT = ("Pod", "Endpoints", "CertificateSigningRequest")


def exported(preview: Preview) -> Iterator[tuple[str, str]]:
    """File names and contents, for the fix's net effect: what it does only for a moment is left out."""
    writes: dict[Ref, list[Shown]] = {}
    for shown in preview.steps:
        step = shown.step
        if isinstance(step, WriteFile):
            yield _node_file(preview, step)
        elif isinstance(step, ObjectWrite) and step.target.kind not in _NOT_IN_GIT:
            writes.setdefault(step.target, []).append(shown)
    for ref, each in writes.items():
        before, after = _in_git(each[0].before), _in_git(each[-1].after)
        if before and after and before != after:
            yield _patch_file(preview, ref, before, after, each)
        elif before and not after:
            metadata = {
                key: value for key, value in (("name", ref.name), ("namespace", ref.namespace)) if value
            }
            content = {
                "$patch": "delete",
                "apiVersion": before["apiVersion"],
                "kind": ref.kind,
                "metadata": metadata,
            }
            usage = f"Remove {ref} from Git, or use this as a Kustomize patch."
            yield _object_file(preview, ref, "delete.yaml", usage, content)
        elif after and not before:
            suffix = "new.yaml" if mask(after) == after else f"new.yaml{MASKED}"
            yield _object_file(preview, ref, suffix, f"Add {ref}.", mask(after))


def _patch_file(
    preview: Preview, ref: Ref, before: Json, after: Json, writes: Sequence[Shown]
) -> tuple[str, str]:
    steps = [shown.step for shown in writes]
    relied_on = {path for step in steps if isinstance(step, Patch) for path in step.relies_on}
    hidden = mask(before)
    tests = [
        {"op": "test", "path": path, "value": value}
        for path in sorted(relied_on)
        if (value := value_at(before, path)) is not None and value == value_at(hidden, path)
    ]
    patch = [*tests, *operations(hidden, mask(after))]
    usage = f"A JSON patch for {ref}."
    if any(isinstance(step, Delete) for step in steps):
        usage += " A server takes this change only if the object is deleted and made again."
    return _object_file(
        preview, ref, "patch.yaml" if _leads_to(before, patch, after) else f"patch.yaml{MASKED}", usage, patch
    )


def _leads_to(before: Json, patch: list[Json], after: Json) -> bool:
    try:
        return bool(jsonpatch.apply_patch(before, patch) == after)
    except (jsonpatch.JsonPatchException, JsonPointerException):
        return False


def _object_file(preview: Preview, ref: Ref, suffix: str, usage: str, content: object) -> tuple[str, str]:
    comments = [f"{preview.title}: {preview.fix.summary}", usage]
    header = "".join(f"# {line}\n" for comment in comments for line in clean(comment).splitlines())
    return _file_name(preview, f"{ref.kind}/{ref.path}", suffix), header + as_yaml(content)


def _node_file(preview: Preview, step: WriteFile) -> tuple[str, str]:
    """For `patch -p1`, with as many lines of context as hold no credential."""
    subject = f"{step.machine.name}{step.path}"
    texts = [
        None if data is None else data.decode(errors="surrogateescape") for data in (step.before, step.after)
    ]
    hidden = [text and mask_text(text) for text in texts]
    for context in (3, 2, 1, 0):
        if (diff := _unified(step.path, texts, context)) == _unified(step.path, hidden, context):
            return _file_name(preview, subject, "diff"), diff
    return _file_name(preview, subject, f"diff{MASKED}"), _unified(step.path, hidden, 3)


def _unified(path: str, texts: Sequence[str | None], context: int) -> str:
    old, new = ("/dev/null" if text is None else side + path for side, text in zip("ab", texts, strict=True))
    before, after = (re.findall(r"[^\n]*\n|[^\n]+", text or "") for text in texts)
    lines = difflib.unified_diff(before, after, old, new, n=context)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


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
