"""The kubelet exits on a flag, feature gate or label that its release no longer takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from kubectl_fixit.fixes.node import restart_fix, restart_risk
from kubectl_fixit.kube.kubelet.config import Kubelet, find_kubelet
from kubectl_fixit.kube.kubelet.flags import canonical
from kubectl_fixit.kube.kubelet.obstacles import FLAGS
from kubectl_fixit.kube.kubelet.rejections import Rejection
from kubectl_fixit.kube.kubelet.removed_flags import ANY, NEWEST_RELEASE, REMOVED_FLAGS
from kubectl_fixit.kube.kubelet.state import VERSION, installed, node_ref
from kubectl_fixit.kube.kubelet.verdict import CLUES, SOME_UNKNOWN_FLAG, UNKNOWN_FLAG, Verdict, verdict
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, Severity, manual_fix
from kubectl_fixit.model.logs import LogMatch
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.nodes.findings import fatal_finding, log_finding, unsettled_matches


def check(evidence: Evidence) -> Iterator[Finding]:
    kubelet = find_kubelet(evidence)
    if not kubelet:
        raise HostError("no kubelet, k3s, RKE2, MicroK8s or OpenShift node service was found")
    found, target = evidence.derived(verdict), evidence.given.target_version
    later = [each for each in found.accepted if target and each.release <= target.minor]
    if found.refused:
        finding = _broken(evidence, found)
        yield replace(finding, evidence=[*finding.evidence, *map(_place, later)])
    elif not found.release and (doubts := _doubts(kubelet, found)):
        raise HostError(f"the kubelet's version decides on {_listed(doubts)}: give it with --kubelet-version")
    elif later:
        yield _before_upgrade(evidence, found.release, later)
    if target and target.minor > NEWEST_RELEASE:
        raise HostError(f"what releases after 1.{NEWEST_RELEASE} refuse is not known yet")


def _doubts(kubelet: Kubelet, found: Verdict) -> list[Rejection]:
    return [
        each for each in found.accepted if each.release <= (kubelet.layout.LAST_RELEASE or NEWEST_RELEASE)
    ]


def _broken(evidence: Evidence, found: Verdict) -> Finding:
    version = installed(evidence)
    is_current = version and version.version.minor == found.release
    which = f"Kubelet {version.version}" if version and is_current else "This kubelet"
    proof = [*map(_place, found.refused), *(f"Log: {quote}" for quote in found.quotes)]
    if version and is_current:
        proof.append(f"The version is from {version.source}.")
    paths = _paths(found.refused)
    fix = _fix(evidence, found.refused)
    if by_hand := [each for each in found.refused if not each.edit]:
        refusal = f"removing {_listed(by_hand)} is not enough. {by_hand[0].action}"
        steps = _by_hand(found.refused)
        fix = Fix(
            strategy="drop", risk=fix.risk, summary=_summary(found.refused), refusal=refusal, manual=steps
        )
    return fatal_finding(
        evidence,
        what=f"it refuses {_listed(found.refused)}",
        cause=f"{which} exits on what {some(paths)} still {'gives' if len(paths) == 1 else 'give'} it.",
        proof=proof,
        fixes=[fix],
    )


def _before_upgrade(evidence: Evidence, today: int, later: Sequence[Rejection]) -> Finding:
    idle = [each for each in later if each.edit and each.idle_from is not None and each.idle_from <= today]
    steps = tuple(
        f"With the upgrade: {step}" for step in _by_hand([each for each in later if each not in idle])
    )
    node, target = node_ref(evidence), evidence.given.target_version
    return Finding(
        object=node,
        severity=Severity.WARNING,
        summary=f"Kubelet {target} will not start on {node.name}: it refuses {_listed(later)}.",
        cause=f"Today's kubelet, 1.{today}, still accepts {'it' if len(later) == 1 else 'them'}.",
        evidence=[_place(each) for each in later],
        fixes=[
            _fix(evidence, idle, steps)
            if idle
            else manual_fix("edit the files with the upgrade, since today's kubelet would change", *steps)
        ],
    )


def _fix(evidence: Evidence, rejected: Sequence[Rejection], manual: tuple[str, ...] = ()) -> Fix:
    edits = [each.edit for each in rejected if each.edit]
    # What no table lists may be a misspelling of something that matters.
    is_understood = all(each.release for each in rejected)
    found = find_kubelet(evidence)
    shared = [
        f"{path} stays as it is, since other services read it: the kubelet's own file overrides the variable."
        for path in _paths(rejected)
        if found and found.layout.service.shares(path)
    ]
    fix = Fix(
        strategy="drop",
        risk=restart_risk(evidence) if is_understood else Risk.DISRUPTIVE,
        summary=_summary(rejected),
        consequences=(*dict.fromkeys(each.note for each in rejected if each.note), *shared),
        manual=manual,
    )
    return restart_fix(
        evidence, lambda kubelet: reduce(lambda last, edit: edit(last), edits, kubelet), fix, clears=FLAGS
    )


def _summary(rejected: Sequence[Rejection]) -> str:
    renames = [each.action for each in rejected if each.edit and each.action.startswith("rename")]
    dropped = [each for each in rejected if each.action not in renames]
    return (
        ", ".join([*([f"remove {_listed(dropped)}"] if dropped else []), *renames])
        + " and restart the kubelet"
    )


def _by_hand(rejected: Sequence[Rejection]) -> tuple[str, ...]:
    return tuple(
        f"{each.action} at {each.where}. {each.note}".strip() if each.edit else f"{each.what}: {each.action}"
        for each in rejected
    )


def _listed(rejected: Sequence[Rejection]) -> str:
    return some(dict.fromkeys(each.what for each in rejected))


def _paths(rejected: Sequence[Rejection]) -> list[str]:
    return list(dict.fromkeys(each.where.rpartition(":")[0] for each in rejected))


def _place(rejection: Rejection) -> str:
    since = f", refused from 1.{rejection.release}" if rejection.release else ""
    return f"{rejection.where}: {rejection.what}{since}"


def hints(evidence: Evidence) -> Iterator[Finding]:
    for name, found in unsettled_matches(evidence, CLUES, lambda each: find_kubelet(each) and verdict(each)):
        named = {_what(match): match for match in reversed(found) if _is_the_kubelets(match)}
        if named:
            yield from log_finding(
                evidence,
                name,
                list(named.values()),
                what=f"it refuses {some(named)}",
                cause="Its files still hold what its release no longer takes. It names only the first.",
                fix=manual_fix(
                    "take it out of the kubelet's files",
                    "Find the files with `systemctl cat kubelet`. Leave alone one that kube-apiserver "
                    "reads too.",
                    *(_remedy(what) for what in named),
                    "systemctl daemon-reload && systemctl restart kubelet",
                ),
            )


def _is_the_kubelets(match: LogMatch) -> bool:
    return match.clue != SOME_UNKNOWN_FLAG.name or canonical(match.groups["name"]) in REMOVED_FLAGS


def _what(match: LogMatch) -> str:
    if match.clue in (UNKNOWN_FLAG.name, SOME_UNKNOWN_FLAG.name):
        return f"--{canonical(match.groups['name'])}"
    return f"{'label' if 'label' in match.clue else 'feature gate'} {match.groups['name']}"


def _remedy(what: str) -> str:
    removal = REMOVED_FLAGS.get(what.removeprefix("--"))
    if not removal:
        return f"Remove {what}, or correct its spelling."
    gone = f"{what} is gone from 1.{removal.release}"
    if removal.renamed_to:
        return f"{gone}: rename it to --{removal.renamed_to}."
    if removal.drop_if == ANY and not removal.needs:
        return f"{gone}: remove it, with its value."
    return f"{gone}. Removing it may not be enough. {removal.instead}"


RULE = Rule(
    name="kubelet-flags",
    title="The kubelet exits on a removed flag or feature gate",
    cause=(
        "After an upgrade the kubelet's files still pass a flag or feature gate that the new release has "
        "removed or locked, or a node label that it may no longer set. The kubelet exits at once, and names "
        "only the first."
    ),
    evidence=(
        "The command line as systemd builds it, and the config files, held against the installed version; or "
        "the kubelet's own `unknown flag` error. With `--target-version`, what that release will refuse is "
        "a warning."
    ),
    healthy=(
        "Flags that are deprecated but accepted. Removed ones in comments, in variables that are not used, "
        "or in files that systemd does not read."
    ),
    strategies={
        "drop": (
            "Removes or renames only those words, restarts the kubelet and sees it stay up: safe when it is "
            "dead, else disruptive. A file that other services read is left alone, and overridden in the "
            "kubelet's own. Refused where removing is not enough, as on a node that still counts on "
            "dockershim. Before an upgrade it makes only edits that leave today's kubelet unchanged."
        )
    },
    check=check,
    needs_node=True,
    fixed_first=True,
    consults=(Node,),
    clues=(*CLUES, VERSION),
    hints=hints,
)
