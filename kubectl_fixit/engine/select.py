"""Which findings a command is about. Findings are folded first, then selected."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from kubectl_fixit.engine.diagnose import Diagnosis, diagnose, metadata_of
from kubectl_fixit.kube.pods import top_owner
from kubectl_fixit.kube.selectors import selects
from kubectl_fixit.kube.spelling import suggestion
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding
from kubectl_fixit.model.records import KINDS, kind_named
from kubectl_fixit.model.records.base import LabelSelector, Record
from kubectl_fixit.model.records.cluster import Namespace, Node, Secret
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.model.source import ABSENT
from kubectl_fixit.rules import catalogue


@dataclass(frozen=True)
class Selection:
    rules: frozenset[str] = frozenset()
    ids: frozenset[str] = frozenset()
    objects: frozenset[Ref] = frozenset()
    namespace: str = ""
    labels: LabelSelector | None = None
    skip: frozenset[str] = frozenset()

    @property
    def named(self) -> bool:
        return bool(self.rules or self.ids or self.objects)

    def names(self, finding_id: str, objects: Iterable[Ref]) -> bool:
        return (
            finding_id in self.ids
            or _rule_of(finding_id) in self.rules
            or not self.objects.isdisjoint(objects)
        )


def rule_named(name: str) -> Rule:
    if name not in catalogue():
        hint = suggestion(name, catalogue()) or "List them with: kubectl fixit rules"
        raise FixitError(f'There is no rule called "{name}".', hint)
    return catalogue()[name]


def parse_what(words: Sequence[str], default_namespace: str) -> Selection:
    rules, ids, objects = set(), set(), set()
    for word in words:
        head, slash, name = word.partition("/")
        kind = kind_named(head)
        if not slash and kind:
            raise FixitError(f'"{word}" is a kind, not a rule.', f"Name one object as {word}/NAME.")
        if not slash:
            rules.add(rule_named(word).name)
        elif head in catalogue():
            ids.add(word)
        elif kind and name and "/" not in name:
            objects.add(Ref(kind.__name__, name, default_namespace if kind.API.namespaced else ""))
        else:
            known = [
                *catalogue(),
                *(each for one in KINDS.values() for each in (one.API.plural, *one.API.aliases)),
            ]
            hint = "" if kind else suggestion(head, known)
            raise FixitError(
                f'"{word}" is neither a finding id nor KIND/NAME.', hint or "For example: deploy/web -n shop"
            )
    return Selection(frozenset(rules), frozenset(ids), frozenset(objects))


def examine(evidence: Evidence, selection: Selection) -> Diagnosis:
    """Diagnose with as few rules as will give the right answer, and keep what was asked for."""
    available = [rule for rule in catalogue().values() if rule.name not in selection.skip]
    wanted = selection.rules | {_rule_of(each) for each in selection.ids}
    few = bool(wanted) and not selection.objects
    rules = [rule for rule in available if rule.name in wanted] if few else available
    scope = selection.namespace or _common_namespace(selection)
    diagnosis = diagnose(evidence, rules, scope)
    if few and any(finding.symptoms for finding in diagnosis.findings):  # Another rule may have the cause.
        whole = diagnose(evidence, available, scope)
        diagnosis = replace(diagnosis, findings=whole.findings, ignored=whole.ignored)
    selection = replace(selection, objects=selection.objects | _owners(evidence, selection.objects))
    return replace(
        diagnosis,
        findings=[finding for finding in diagnosis.findings if _is_selected(finding, selection, evidence)],
        ignored=[finding for finding in diagnosis.ignored if _is_selected(finding, selection, evidence)],
        elsewhere=sum(not _is_selected(finding, selection, evidence) for finding in diagnosis.findings),
    )


def objects_of(finding: Finding) -> set[Ref]:
    return {finding.object, *finding.related, *(ref for ref, _ in finding.explains)}


def ensure_known(
    evidence: Evidence, selection: Selection, found: Sequence[Finding], past: Collection[str]
) -> None:
    """A misspelt name must not pass for a healthy one. `past` holds the ids and objects of earlier fixes."""
    if selection.namespace:
        _ensure_exists(evidence, Ref("Namespace", selection.namespace))
    involved = {ref for finding in found for ref in objects_of(finding)}
    for ref in sorted(selection.objects - involved):
        if str(ref) not in past:
            _ensure_exists(evidence, ref)
    ids = {each for finding in found for each in (finding.id, *finding.folded)}
    for finding_id in sorted(selection.ids - ids):
        if finding_id not in past and not _may_exist(evidence, finding_id):
            hint = "List the findings with: kubectl fixit diagnose -o name"
            raise FixitError(f"{finding_id} names no object that exists.", hint)


def _is_selected(finding: Finding, selection: Selection, evidence: Evidence) -> bool:
    objects = objects_of(finding)
    if selection.named:
        if not any(selection.names(each, objects) for each in (finding.id, *finding.folded)):
            return False
    elif evidence.hosts and finding.confirmed and not _is_pasted(finding, evidence):
        nodes = {Ref("Node", host.machine.name) for host in evidence.hosts}
        if nodes.isdisjoint(objects):
            return False
    namespaces = {ref.name if ref.kind == "Namespace" else ref.namespace for ref in objects}
    if (
        selection.namespace
        and selection.namespace not in namespaces
        and selection.objects.isdisjoint(objects)
    ):
        return False
    return selection.labels is None or selects(selection.labels, metadata_of(evidence, finding.object).labels)


def _is_pasted(finding: Finding, evidence: Evidence) -> bool:
    """Naming a node narrows a diagnosis to it, but must not hide what the pasted text is about."""
    rules = (catalogue()[_rule_of(each)] for each in (finding.id, *finding.folded))
    return finding.object.kind != "Node" and any(
        evidence.logs.find(clue) for rule in rules for clue in rule.clues
    )


def _owners(evidence: Evidence, objects: Iterable[Ref]) -> set[Ref]:
    """Findings are on workloads, so a pod stands for its own."""
    records = (
        evidence.get(KINDS[ref.kind], ref.name, ref.namespace)
        for ref in objects
        if ref.kind in ("Pod", "ReplicaSet", "Job")
    )
    return {top_owner(evidence, record) for record in records if record}


def _common_namespace(selection: Selection) -> str:
    namespaces = {ref.namespace for ref in selection.objects}
    namespaces |= {_namespace_enough_for(finding_id) for finding_id in selection.ids}
    return namespaces.pop() if len(namespaces) == 1 and not selection.rules else ""


def _namespace_enough_for(finding_id: str) -> str:
    """Its namespace, if its rule reads nothing that is cluster-wide."""
    *namespace, _ = _path_of(finding_id) or [""]
    reads = catalogue()[_rule_of(finding_id)].reads
    return "".join(namespace) if all(kind.API.namespaced for kind in reads) else ""


def _ensure_exists(evidence: Evidence, ref: Ref) -> None:
    kind = KINDS[ref.kind]
    if not _is_absent(evidence, kind, ref.name, ref.namespace):
        return
    everywhere = [] if kind is Secret else list(evidence.all(kind))
    other = next((each.namespace for each in everywhere if each.name == ref.name), None)
    hint = f"There is one in namespace {other}: add -n {other}." if other else ""
    names = {each.name for each in everywhere if each.namespace == ref.namespace}
    if kind is Namespace and not evidence.source.live:
        names |= _namespaces_in_dump(evidence)
    hint = hint or suggestion(ref.name, sorted(names))
    where = "" if evidence.source.live else " in the dump"
    raise FixitError(
        f"There is no {ref}{where}.", hint or f"List them with: kubectl get {kind.API.plural} -A"
    )


def _is_absent(evidence: Evidence, kind: type[Record], name: str, namespace: str) -> bool:
    found = evidence.get(kind, name, namespace)
    if evidence.source.live or found or kind is Secret:
        return found is ABSENT
    if kind is Namespace:
        seen = _namespaces_in_dump(evidence)
        return bool(seen) and name not in seen
    return evidence.all(kind).read


def _namespaces_in_dump(evidence: Evidence) -> set[str]:
    """Few dumps hold the Namespace objects themselves."""
    return {each.namespace for kind in KINDS.values() if kind is not Secret for each in evidence.all(kind)}


def _may_exist(evidence: Evidence, finding_id: str) -> bool:
    rule = catalogue()[_rule_of(finding_id)]
    parts = _path_of(finding_id)
    if not 1 <= len(parts) <= 2:
        return False
    name, namespace = parts[-1], parts[0] if len(parts) == 2 else ""
    declared: tuple[type[Record], ...] = (*rule.reads, *rule.consults, Node)
    kinds = [kind for kind in declared if kind.API.namespaced == bool(namespace)]
    if rule.spans_kinds:
        kinds = [kind] if (kind := kind_named(finding_id.split("/")[1])) else []
    if any(name == host.machine.name for host in evidence.hosts):
        return True
    if not evidence.source.live:
        kinds = [kind for kind in kinds if kind is not Secret and evidence.all(kind).read]
    return not kinds or not all(_is_absent(evidence, kind, name, namespace) for kind in kinds)


def _path_of(finding_id: str) -> list[str]:
    """The object's namespace, if it has one, and its name."""
    return finding_id.split("/")[2 if catalogue()[_rule_of(finding_id)].spans_kinds else 1 :]


def _rule_of(finding_id: str) -> str:
    return finding_id.partition("/")[0]
