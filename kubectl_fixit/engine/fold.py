"""Folding effects into their causes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kubectl_fixit.model.finding import Effect, Finding


def fold(findings: Sequence[Finding]) -> list[Finding]:
    """Drop each finding whose symptoms other findings all explain. Its cause takes over its effects."""
    kept = {finding.id: finding for finding in findings}
    explainers: dict[Effect, set[str]] = defaultdict(set)
    for finding in findings:
        for effect in finding.explains:
            explainers[effect].add(finding.id)
    # Least sure and least severe first: of two that explain each other, the better one stays.
    for finding_id in sorted(kept, key=lambda key: (kept[key].confirmed, -kept[key].severity.rank, key)):
        effect_finding = kept[finding_id]
        causes = [explainers[symptom] - {finding_id} for symptom in effect_finding.symptoms]
        if not causes or not all(causes):
            continue
        del kept[finding_id]
        for cause_id in set().union(*causes):
            kept[cause_id] = _absorb(kept[cause_id], effect_finding)
            for effect in effect_finding.explains:
                explainers[effect].add(cause_id)
        for effect in effect_finding.explains:
            explainers[effect].discard(finding_id)
    return list(kept.values())


def _absorb(cause: Finding, effect: Finding) -> Finding:
    return replace(
        cause,
        severity=min(cause.severity, effect.severity, key=lambda severity: severity.rank),
        cause=f"{cause.cause} {effect.impact}." if effect.impact else cause.cause,
        impact=cause.impact or effect.impact,
        explains={*cause.explains, *effect.explains},
        related={*cause.related, *effect.related, effect.object},
        folded=sorted({*cause.folded, effect.id, *effect.folded}),
    )
