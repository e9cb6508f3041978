"""Checking a dump that holds only some of the kinds that a rule reads."""

from collections.abc import Iterable

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.rule import Check


def despite_gaps(check: Check, reads: Iterable[type[Record]]) -> Check:
    """For a rule's `hints`: runs a check that copes with unknowns where the engine would skip it."""

    def hints(evidence: Evidence) -> Iterable[Finding]:
        skipped = not evidence.source.live and not all(evidence.all(kind).read for kind in reads)
        return check(evidence) if skipped else ()

    return hints
