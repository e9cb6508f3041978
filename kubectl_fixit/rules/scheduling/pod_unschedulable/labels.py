"""A node selector that asks for a label which no node has."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from kubectl_fixit.fixes.template import can_edit, change_pod_spec
from kubectl_fixit.kube.failing import Failing
from kubectl_fixit.kube.objects import pointer, set_value, value_at
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.scheduling import required_terms
from kubectl_fixit.kube.spelling import is_sure_slip, near_matches
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Fix, Question, Risk
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.pods import PodSpec
from kubectl_fixit.model.ref import Json
from kubectl_fixit.rules.scheduling.pod_unschedulable.survey import survey

STRATEGY = "correct-selector"
_TERMS = "/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms"
_RENAMED = {
    "beta.kubernetes.io/os": "kubernetes.io/os",
    "beta.kubernetes.io/arch": "kubernetes.io/arch",
    "beta.kubernetes.io/instance-type": "node.kubernetes.io/instance-type",
    "failure-domain.beta.kubernetes.io/zone": "topology.kubernetes.io/zone",
    "failure-domain.beta.kubernetes.io/region": "topology.kubernetes.io/region",
    "node-role.kubernetes.io/master": "node-role.kubernetes.io/control-plane",
}
_MOST_TRIED = 5


class Label(NamedTuple):
    key: str
    value: str

    def __str__(self) -> str:
        return f"{self.key}={self.value}"


def unknown_labels(evidence: Evidence, spec: PodSpec) -> list[Label]:
    """What the pod asks for and no node has."""
    known = evidence.derived(_values_by_key)
    found = [
        Label(key, value) for key, value in spec.node_selector.items() if value not in known.get(key, ())
    ]
    for term in required_terms(spec) or ():
        for each in term.match_expressions:
            if each.operator == "In" and known.get(each.key, set()).isdisjoint(each.values):
                found += [Label(each.key, value) for value in each.values]
    return list(dict.fromkeys(found))


def describe(evidence: Evidence, label: Label) -> str:
    values = evidence.derived(_values_by_key).get(label.key)
    near = [str(each) for each in _near(evidence, label)] or [
        f"{label.key}={value}" for value in sorted(values or ())
    ]
    return f"No node has the label {label}" + (f"; there is {some(near, 4)}." if near else ".")


def selector_fix(failing: Failing, unknown: list[Label]) -> Fix | None:
    """Only a correction with which the pod would be placed counts as one."""
    evidence = failing.evidence
    if answer := evidence.given.values.get("label"):
        key, _, value = answer.partition("=")
        for wrong in unknown:
            if _would_fit(failing, wrong, Label(key, value)):
                return _correct(failing, wrong, Label(key, value))
        refusal = f"No node with room for the pod has the label {answer}. Give it as --set label=KEY=VALUE."
        return Fix(strategy=STRATEGY, risk=Risk.DISRUPTIVE, summary=f"select {answer}", refusal=refusal)
    pairs = [(wrong, right) for wrong in unknown for right in _near(evidence, wrong)][:_MOST_TRIED]
    pairs = [(wrong, right) for wrong, right in pairs if _would_fit(failing, wrong, right)]
    if not pairs:
        return None
    wrong, right = pairs[0]
    if len(pairs) == 1 and _is_sure(wrong, right):
        return _correct(failing, wrong, right)
    choices = tuple(dict.fromkeys(str(right) for _, right in pairs))
    summary = f"select {' or '.join(choices)} instead of {wrong}, if that was meant"
    if not can_edit(failing):
        return change_pod_spec(failing, STRATEGY, summary, {})
    question = Question("label", f"Which node label was meant by {wrong}?", choices)
    return Fix(strategy=STRATEGY, risk=Risk.DISRUPTIVE, summary=summary, question=question)


def _values_by_key(evidence: Evidence) -> dict[str, set[str]]:
    values: dict[str, set[str]] = defaultdict(set)
    for node in evidence.all(Node):
        for key, value in node.metadata.labels.items():
            values[key].add(value)
    return dict(values)


def _near(evidence: Evidence, label: Label) -> Iterator[Label]:
    known = evidence.derived(_values_by_key)
    if label.key in known:
        if label.key != "kubernetes.io/hostname":  # Nodes come and go, and their names are all alike.
            yield from (Label(label.key, value) for value in near_matches(label.value, known[label.key]))
        return
    for key in (*near_matches(label.key, known), _RENAMED.get(label.key, "")):
        if label.value in known.get(key, ()):
            yield Label(key, label.value)


def _is_sure(wrong: Label, right: Label) -> bool:
    if wrong.key == right.key:
        return is_sure_slip(wrong.value, right.value)
    return _RENAMED.get(wrong.key) == right.key or is_sure_slip(wrong.key, right.key)


def _changes(spec: Json, wrong: Label, right: Label) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if (spec.get("nodeSelector") or {}).get(wrong.key) == wrong.value:
        values[pointer("nodeSelector", wrong.key)] = None
        values[pointer("nodeSelector", right.key)] = right.value
    for index, term in enumerate(value_at(spec, _TERMS) or ()):
        for number, each in enumerate(term.get("matchExpressions") or ()):
            if (each.get("key"), each.get("operator")) == (wrong.key, "In") and wrong.value in each["values"]:
                at = f"{_TERMS}/{index}/matchExpressions/{number}"
                values[f"{at}/key"] = right.key
                values[f"{at}/values/{each['values'].index(wrong.value)}"] = right.value
    return values


def _would_fit(failing: Failing, wrong: Label, right: Label) -> bool:
    pod = failing.pods[0]
    spec = msgspec.json.decode(msgspec.json.encode(pod.spec))
    for path, value in _changes(spec, wrong, right).items():
        set_value(spec, path, value)
    return bool(survey(failing.evidence, pod, msgspec.convert(spec, PodSpec)).open)


def _correct(failing: Failing, wrong: Label, right: Label) -> Fix:
    values = _changes(failing.template_spec(), wrong, right)
    return change_pod_spec(failing, STRATEGY, f"select {right} instead of {wrong}", values)
