"""Conditions on claims."""

from kubectl_fixit.conditions.base import condition
from kubectl_fixit.conditions.objects import not_there
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.storage import PersistentVolumeClaim
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import Missing


@condition
def claim_bound(evidence: Evidence, target: Ref, *, volume: str = "") -> str | None:
    """With `volume`, to that volume and no other."""
    claim = evidence.get(PersistentVolumeClaim, target.name, target.namespace)
    if isinstance(claim, Missing):
        return not_there(target, claim)
    if claim.status.phase != "Bound":
        return f"{target} is {claim.status.phase or 'not bound'}"
    return (
        None if volume in ("", claim.spec.volume_name) else f"{target} took volume {claim.spec.volume_name}"
    )
