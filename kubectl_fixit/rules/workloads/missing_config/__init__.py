"""A pod that waits for a ConfigMap, Secret, key or ServiceAccount that is not there."""

import re
from collections.abc import Iterator

from kubectl_fixit.fixes.rollback import ROLLBACK, with_rollback
from kubectl_fixit.fixes.template import TEMPLATE_GRANTS, can_edit, change_pod_spec
from kubectl_fixit.kube.containers import instances
from kubectl_fixit.kube.dumps import despite_gaps
from kubectl_fixit.kube.failing import FAILING_KINDS, Failing, failing_pods
from kubectl_fixit.kube.pods import labelled
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.references import Reference
from kubectl_fixit.kube.refusals import CREATING_KINDS, refused_workloads
from kubectl_fixit.kube.secret_names import SECRET_NAME_KINDS
from kubectl_fixit.kube.spelling import is_sure_slip
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import ServiceAccount
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.workloads.missing_config.gaps import (
    Gap,
    candidates,
    gaps_of,
    is_held_up,
    keys_of,
    objection,
    paths_to,
)

_NO_ACCOUNT = re.compile(r'serviceaccounts? "([^"]+)" not found')
_STRATEGY = "correct-reference"
_READS = (Pod, *CREATING_KINDS)


def check(evidence: Evidence) -> Iterator[Finding]:
    for owner, message in evidence.derived(refused_workloads).items():
        found = _NO_ACCOUNT.search(message)
        if found and not evidence.get(ServiceAccount, found[1], owner.namespace):
            gap = Gap(Ref("ServiceAccount", found[1], owner.namespace))
            yield _finding(Failing(evidence, owner), {gap: []})
    for failing in failing_pods(evidence, is_held_up):
        if gaps := gaps_of(failing):
            yield _finding(failing, gaps)


def _finding(failing: Failing, gaps: dict[Gap, list[Reference]]) -> Finding:
    evidence, first = failing.evidence, next(iter(gaps))
    near = {gap: candidates(evidence, gap, uses) for gap, uses in gaps.items()}
    effect = f"{failing.how_many} cannot start" if failing.pods else "Its pods cannot be created"
    by_hand = _by_hand(gaps)
    fixes = with_rollback(failing, by_hand, same_fault=lambda spec: any(paths_to(gap, spec) for gap in gaps))
    answered = any(_question_key(gap, gaps) in evidence.given.values for gap in gaps)
    if all(near.values()) or answered:
        correction = _correction(failing, gaps, near)
        fixes = [
            correction,
            *(fix for fix in fixes if fix is not by_hand or correction.risk is not Risk.MANUAL),
        ]
    return failing.finding(
        *([] if failing.pods else [Symptom.PODS_NOT_CREATED]),
        summary=f"{effect}: {some(gaps, 3)}.",
        cause=_describe(evidence, first, gaps[first], near[first]),
        facts=[_describe(evidence, gap, gaps[gap], near[gap]) for gap in list(gaps)[1:5]],
        fixes=fixes,
    )


def _describe(evidence: Evidence, gap: Gap, uses: list[Reference], near: list[str]) -> str:
    users = some(dict.fromkeys(each.user for each in uses), 2) or "serviceAccountName"
    needed = f"{gap.word} is named in {users}."
    if near:
        return f"{needed} {'The keys include' if gap.key else 'The namespace has'} {some(near)}."
    if gap.key and (keys := keys_of(evidence, gap.target)):
        return f"{needed} The keys are {some(sorted(keys), 8)}."
    unlisted = " Secrets are not listed, so another name may exist." if gap.target.kind == "Secret" else ""
    return needed + (unlisted if not gap.key else "")


def _by_hand(gaps: dict[Gap, list[Reference]]) -> Fix:
    steps = [
        f"Add the key {gap.key}: kubectl edit {gap.target.kubectl}"
        if gap.key
        else f"Create {gap.target} from its real source, or check the controller that should."
        for gap in gaps
    ]
    steps += [f"If it has another name, apply with --set {_question_key(gap, gaps)}=NAME." for gap in gaps]
    return manual_fix("supply what is missing, with its real content", *steps)


def _question_key(gap: Gap, gaps: dict[Gap, list[Reference]]) -> str:
    return gap.word if len(gaps) > 1 else "key" if gap.key else "name"


def _correction(failing: Failing, gaps: dict[Gap, list[Reference]], near: dict[Gap, list[str]]) -> Fix:
    chosen: dict[Gap, str] = {}
    for gap, uses in gaps.items():
        key = _question_key(gap, gaps)
        word = failing.evidence.given.values.get(key) or _only_candidate(failing, gap, near[gap])
        refusal = word and objection(failing.evidence, gap, uses, word)
        if word and not refusal:
            chosen[gap] = word
            continue
        summary = f"use {' or '.join(near[gap]) or 'another name'} instead of {gap.word}, if that was meant"
        if not can_edit(failing) and not refusal:
            return change_pod_spec(failing, _STRATEGY, summary, {})
        question = None if refusal else Question(key, f"What was meant by {gap.word}?", tuple(near[gap]))
        refusal = refusal and f"{refusal}."
        return Fix(
            strategy=_STRATEGY, risk=Risk.DISRUPTIVE, summary=summary, question=question, refusal=refusal
        )
    spec = failing.template_spec()
    paths = {gap: paths_to(gap, spec) for gap in chosen}
    values = {path: chosen[gap] for gap in chosen for path in paths[gap]} if all(paths.values()) else {}
    notes = [
        f"The pods get the permissions of ServiceAccount {word}."
        for gap, word in chosen.items()
        if gap.target.kind == "ServiceAccount"
    ]
    summary = "use " + some(f"{word} instead of {gap.word}" for gap, word in chosen.items())
    return change_pod_spec(failing, _STRATEGY, summary, values, notes, steady_seconds=3)


def _only_candidate(failing: Failing, gap: Gap, near: list[str]) -> str:
    """Nothing if the word may be right and its object deleted: the near match is then someone else's."""
    if len(near) != 1 or not is_sure_slip(gap.word, near[0]):
        return ""
    own_words = set(failing.owner.name.split("-"))
    if own_words & (set(gap.word.split("-")) - set(near[0].split("-"))):
        return ""
    pod = failing.pods[0] if failing.pods else None
    twins = labelled(failing.evidence, pod.namespace, pod.metadata.labels) if pod else []
    started = (each for twin in twins for each in instances(twin))
    has_run = any(twin.ready for twin in twins) or any(each.status.restart_count for each in started)
    return "" if has_run else near[0]


RULE = Rule(
    name="missing-config",
    title="A ConfigMap, Secret, key or ServiceAccount is missing",
    cause="A pod names something that its namespace does not have, so its container cannot be created, its "
    "volume cannot be mounted, or the pod itself is refused. The name is misspelt, or the object was never "
    "made or has been deleted.",
    evidence="For a pod that is held up, each required reference is looked up; where that is not allowed, "
    "the kubelet's message stands in. Secrets are never listed: near names come from other references in the "
    "namespace and from a few likely spellings, each fetched by name.",
    healthy="Optional references, volumes that nothing mounts, and young pods, for which a controller may be "
    "about to create the object.",
    strategies={
        _STRATEGY: "Corrects the name or key to its single near match, which must hold the keys that are "
        "used (disruptive). It asks when there are several, or when the name has worked before: `--set "
        "name=NAME` or `--set key=KEY`; with several gaps, `--set WRONG=RIGHT`. It never creates an object "
        "or makes a reference optional.",
        "rollback": ROLLBACK,
    },
    check=check,
    hints=despite_gaps(check, _READS),
    reads=_READS,
    consults=(*FAILING_KINDS, *SECRET_NAME_KINDS),
    spans_kinds=True,
    writes=TEMPLATE_GRANTS,
)
