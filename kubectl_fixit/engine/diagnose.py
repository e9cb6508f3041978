"""Running rules over evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from kubectl_fixit.engine.fold import fold
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding
from kubectl_fixit.model.records import KINDS
from kubectl_fixit.model.records.base import Metadata, Record
from kubectl_fixit.model.records.convert import to_record
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Rule

IGNORE_ANNOTATION = "kubectl-fixit/ignore"


@dataclass(frozen=True)
class Skip:
    rule: str
    reason: str
    blocking: bool = False  # It was in scope, so the diagnosis is incomplete.


@dataclass
class Diagnosis:
    findings: list[Finding] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    ignored: list[Finding] = field(default_factory=list)
    ran: list[str] = field(default_factory=list)
    elsewhere: int = 0  # Findings that were not selected.

    @property
    def complete(self) -> bool:
        return not any(skip.blocking for skip in self.skipped)


def diagnose(evidence: Evidence, rules: Sequence[Rule], namespace: str = "") -> Diagnosis:
    """Every finding, folded and in order. `namespace` only decides which failed reads matter."""
    kinds = {kind for rule in rules for kind in rule.reads}
    slowest_first = sorted(kinds, key=lambda kind: (kind is not Pod, kind.__name__))
    evidence.each(evidence.all, slowest_first)
    diagnosis = Diagnosis()
    found: dict[str, Finding] = {}
    for rule in rules:
        for finding in _run(rule, evidence, namespace, diagnosis):
            finding = _named(finding, rule)
            found.setdefault(finding.id, finding)
    for finding in sorted(fold(list(found.values())), key=lambda each: (each.severity.rank, each.id)):
        (diagnosis.ignored if _is_ignored(finding, evidence) else diagnosis.findings).append(finding)
    return diagnosis


def _run(rule: Rule, evidence: Evidence, namespace: str, diagnosis: Diagnosis) -> Iterator[Finding]:
    gaps = [kind for kind in rule.reads if evidence.all(kind).problem]
    gaps = [kind for kind in gaps if namespace not in evidence.all(kind).namespaces]
    if gaps:
        reason = "; ".join(dict.fromkeys(evidence.all(kind).problem for kind in gaps))
        blocking = any(_in_scope(kind, evidence, namespace) for kind in gaps)
        diagnosis.skipped.append(Skip(rule.name, reason, blocking))
    if rule.needs_node and not evidence.hosts:
        diagnosis.skipped.append(Skip(rule.name, "needs a node: --ssh, --node or --node-root"))
    elif all(evidence.all(kind).read for kind in gaps):
        diagnosis.ran.append(rule.name)
        yield from _check_hosts(rule, evidence, diagnosis) if rule.needs_node else rule.check(evidence)
    if rule.hints:
        yield from rule.hints(evidence)


def _check_hosts(rule: Rule, evidence: Evidence, diagnosis: Diagnosis) -> Iterator[Finding]:
    for host in evidence.hosts:
        try:
            yield from rule.check(evidence.on(host))
        except HostError as error:
            diagnosis.skipped.append(Skip(rule.name, f"{host.machine.name}: {error.message}", blocking=True))


def _in_scope(kind: type[Record], evidence: Evidence, namespace: str) -> bool:
    if not evidence.source.live:
        return False
    return not namespace or kind.API.namespaced


def _named(finding: Finding, rule: Rule) -> Finding:
    kind = f"{finding.object.kind.lower()}/" if rule.spans_kinds else ""
    return replace(finding, rule=rule.name, id=f"{rule.name}/{kind}{finding.object.path}")


def _is_ignored(finding: Finding, evidence: Evidence) -> bool:
    listed = metadata_of(evidence, finding.object).annotations.get(IGNORE_ANNOTATION, "")
    return finding.rule in listed.replace(",", " ").split()


def metadata_of(evidence: Evidence, ref: Ref) -> Metadata:
    if not ref.group and ref.kind in KINDS:
        record = evidence.get(KINDS[ref.kind], ref.name, ref.namespace)
        return record.metadata if record else Metadata()
    raw = evidence.raw(ref)
    return to_record(Record, raw).metadata if raw else Metadata()
