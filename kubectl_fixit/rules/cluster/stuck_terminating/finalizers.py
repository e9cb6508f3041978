"""Removing a finalizer, which is done only to one that the operator names."""

from collections.abc import Sequence

from kubectl_fixit.conditions.objects import gone
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.writes import patch, uid_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Question, Risk
from kubectl_fixit.model.records import ref_of
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.steps import Patch, Wait

NAMESPACE_FINALIZER = "kubernetes"

_OWN = "/metadata/finalizers"
_NAMESPACES = "/spec/finalizers"


def finalizers_of(raw: Json) -> list[str]:
    return [name for path in _paths(raw) for name in value_at(raw, path) or ()]


def with_removal(evidence: Evidence, repair: Fix, holders: Sequence[Json], stranded: str = "") -> list[Fix]:
    """The repair comes first until a finalizer is named. `stranded` is what forcing a namespace leaves."""
    present = sorted({name for raw in holders for name in finalizers_of(raw)})
    answer = evidence.given.values.get("finalizer")
    if answer is not None and answer in present:
        return [
            _removal([raw for raw in holders if answer in finalizers_of(raw)], holders, answer, stranded),
            repair,
        ]
    if not present:
        return [repair]
    choices = [name for name in present if name != NAMESPACE_FINALIZER] or present
    unnamed = Fix(
        strategy="remove-finalizer",
        risk=Risk.IRREVERSIBLE,
        summary=f"skip the cleanup of {' or '.join(choices)}",
        question=Question("finalizer", "Which finalizer's cleanup should be skipped?", tuple(choices)),
    )
    return [unnamed, repair] if answer else [repair, unnamed]


def _paths(raw: Json) -> tuple[str, ...]:
    return (_OWN, _NAMESPACES) if ref_of(raw).kind == "Namespace" else (_OWN,)


def _removal(changed: Sequence[Json], holders: Sequence[Json], name: str, stranded: str) -> Fix:
    patches = [
        _without(raw, path, name)
        for raw in changed
        for path in _paths(raw)
        if name in (value_at(raw, path) or ())
    ]
    freed = [raw for raw in changed if finalizers_of(raw) == [name]]
    if all(set(finalizers_of(raw)) <= {name, NAMESPACE_FINALIZER} for raw in holders):
        freed = list(holders)  # A namespace follows what was in it.
    waits = [
        Wait(name=f"{ref_of(raw)} goes", condition=gone.of(ref_of(raw), uid=uid_of(raw))) for raw in freed
    ]
    if name == NAMESPACE_FINALIZER:
        lost = f"What is left in it stays in etcd, and returns with a namespace of that name: {stranded}."
    else:
        lost = f"The cleanup that {name} stands for never runs: disks, load balancers or records may be left."
    return Fix(
        strategy="remove-finalizer",
        risk=Risk.IRREVERSIBLE,
        summary=f"remove finalizer {name} from {some((ref_of(raw) for raw in changed), 3)}",
        consequences=(lost,),
        steps=(*patches, *waits),
        not_undone="A deletion cannot be called back, and no finalizer can be added to it.",
    )


def _without(raw: Json, path: str, name: str) -> Patch:
    kept = [each for each in value_at(raw, path) if each != name]
    # A patch of a namespace's spec is answered with 200 and ignored.
    route = {"subresource": "finalize", "replace": True} if path == _NAMESPACES else {}
    title = f"remove {name} from {ref_of(raw)}" + (" (spec)" if route else "")
    return patch(title, raw, {path: kept or None}, no_return=True, may_vanish=True, **route)
