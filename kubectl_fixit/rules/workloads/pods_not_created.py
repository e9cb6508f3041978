"""A workload whose pods the API server refuses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.fixes.rollback import ROLLBACK, with_rollback
from kubectl_fixit.fixes.template import TEMPLATE_GRANTS
from kubectl_fixit.kube.dumps import despite_gaps
from kubectl_fixit.kube.failing import FAILING_KINDS, Failing
from kubectl_fixit.kube.prose import shorten, some
from kubectl_fixit.kube.quantities import milli, show
from kubectl_fixit.kube.refusals import CREATING_KINDS, refused_workloads
from kubectl_fixit.kube.scheduling import host_ports
from kubectl_fixit.kube.workloads import replicas_of
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import Namespace
from kubectl_fixit.model.records.workloads import DaemonSet, Job
from kubectl_fixit.model.rule import Rule

_PREAMBLE = re.compile(
    r'^.*?(?:pods? "[^"]*" is (?:forbidden|invalid): |Error creating: (?!pods? "))', re.I | re.S
)
_QUOTA = re.compile(r"exceeded quota: (\S+), requested: (\S+), used: (\S+), limited: (\S+)")


class Reason(NamedTuple):
    pattern: str
    cause: str  # These are templates for the pattern's groups.
    advice: str
    step: str


_REASONS = (
    Reason(
        r"failed quota: (\S+): must specify (.+)",
        "Quota {0} needs every container to state {1}.",
        "state those resources, or add a LimitRange with defaults",
        "See what is counted: kubectl describe quota {0} -n {namespace}",
    ),
    Reason(
        r"insufficient quota to match these scopes: \[\{PriorityClass In \[([^\]]+)",
        "The cluster admits pods of these priority classes only where a quota covers them: {0}.",
        "use another priority class, or have a quota for this one added",
        "It needs a ResourceQuota in {namespace} whose scopeSelector names that PriorityClass.",
    ),
    Reason(
        r'violates PodSecurity "([^"]+)": (.+)',
        "The namespace enforces Pod Security {0}, which forbids: {1}",
        "make the pod template meet that level",
        "The level may be deliberate: ask the namespace's owner before lowering it.",
    ),
    Reason(
        r"((?:maximum|minimum) \S+ usage per .+|\S+ max limit to request ratio per .+)",
        "A LimitRange refuses them: {0}",
        "bring the resources within the LimitRange",
        "See its bounds: kubectl describe limitrange -n {namespace}",
    ),
    Reason(
        r'admission webhook "([^"]+)" denied the request:? ?(.*)',
        "The webhook {0} denies them: {1}",
        "make the pod template meet the webhook's policy",
        "The denial may be deliberate: ask the policy's owner before changing it.",
    ),
    Reason(
        r"ValidatingAdmissionPolicy '([^']+)' with binding '[^']+' denied request: (.+)",
        "The admission policy {0} denies them: {1}",
        "make the pod template meet the policy",
        "Read it: kubectl get validatingadmissionpolicy {0} -o yaml",
    ),
    Reason(
        r'failed calling (?:admission )?webhook "([^"]+)": (.+)',
        "The webhook {0} does not answer: {1}",
        "repair the webhook's backend",
        "Find it: kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations",
    ),
    Reason(
        r"no PriorityClass with name (\S+) was found",
        "Their PriorityClass {0} does not exist.",
        "create the class, or correct priorityClassName",
        "See what there is: kubectl get priorityclasses",
    ),
    Reason(
        r'RuntimeClass "([^"]+)" not found',
        "Their RuntimeClass {0} does not exist.",
        "create the class, or correct runtimeClassName",
        "See what there is: kubectl get runtimeclasses",
    ),
    Reason(
        r"(.*)",
        "The server refuses them: {0}",
        "remove the reason for the refusal",
        "See every attempt: kubectl get events -n {namespace} --field-selector reason=FailedCreate",
    ),
)
_RETRY = "The controller retries by itself, but its pauses grow to about 16 minutes."


def check(evidence: Evidence) -> Iterator[Finding]:
    for owner, message in evidence.derived(refused_workloads).items():
        failing = Failing(evidence, owner)
        words = " ".join(_PREAMBLE.sub("", message).split())
        cause, manual = _over_quota(words, owner.namespace) or _explained(words, owner.namespace)
        # Going back helps only against a fault in the template, which the finding cannot tell.
        others = [fix for fix in with_rollback(failing, manual) if fix is not manual]
        yield failing.finding(
            symptom=Symptom.PODS_NOT_CREATED, summary=_summary(failing), cause=cause, fixes=[manual, *others]
        )


def hints(evidence: Evidence) -> Iterator[Finding]:
    yield from despite_gaps(check, CREATING_KINDS)(evidence)
    if not evidence.source.live:  # A dump may lack the events, which alone hold the server's words.
        for daemon in evidence.all(DaemonSet):
            yield from _against_pod_security(evidence, daemon)


def _against_pod_security(evidence: Evidence, daemon: DaemonSet) -> Iterator[Finding]:
    spec, replicas = daemon.spec.template.spec, replicas_of(daemon)
    namespace = evidence.get(Namespace, daemon.namespace)
    level = namespace.metadata.labels.get("pod-security.kubernetes.io/enforce") if namespace else None
    uses = {
        "hostNetwork": spec.host_network,
        "hostPort": bool(host_ports(spec)),
        "hostPath volumes": any(volume.host_path is not None for volume in spec.volumes),
    }
    forbidden = ", ".join(name for name, is_used in uses.items() if is_used)
    is_short = replicas.existing < replicas.wanted and evidence.has_lasted(daemon.metadata.creation_timestamp)
    if level in ("baseline", "restricted") and forbidden and is_short:
        failing = Failing(evidence, daemon.ref)
        cause, manual = _explained(f'violates PodSecurity "{level}": {forbidden}', daemon.namespace)
        yield failing.finding(
            symptom=Symptom.PODS_NOT_CREATED,
            summary=_summary(failing),
            cause=cause,
            fixes=[manual],
            confirmed=False,
            next_command=f"kubectl describe {daemon.ref.kubectl}",
        )


def _summary(failing: Failing) -> str:
    workload = failing.workload
    if workload is None or isinstance(workload, Job):
        return "Its pods are refused, so it cannot run."
    replicas = replicas_of(workload)
    if replicas.existing < replicas.wanted:
        return f"Its pods are refused: it has {replicas.existing} of {replicas.wanted}."
    return "Its new pods are refused, so only those that it has can run."


def _over_quota(words: str, namespace: str) -> tuple[str, Fix] | None:
    found = _QUOTA.search(words)
    if not found:
        return None
    name = found[1]
    asked, used, hard = (dict(re.findall(r"([^=,]+)=([^,]+)", text)) for text in found.groups()[1:])
    sums = [f"{key} {used.get(key)} of {hard.get(key)} used, {asked[key]} more asked" for key in asked]
    needs = [f"{key} to {show(key, milli(used.get(key, 0)) + milli(asked[key]))}" for key in asked]
    return f"Quota {name} is full: {'; '.join(sums)}.", manual_fix(
        "free some quota, ask for less, or have the quota raised",
        f"See what is counted: kubectl describe quota {name} -n {namespace}",
        f"For one more pod, raise {some(needs)}.",
        _RETRY,
    )


def _explained(words: str, namespace: str) -> tuple[str, Fix]:
    reason, found = next((each, found) for each in _REASONS if (found := re.search(each.pattern, words)))
    groups = [shorten(group, 600) for group in found.groups()]
    step = reason.step.format(*groups, namespace=namespace)
    return reason.cause.format(*groups), manual_fix(reason.advice, step, _RETRY)


RULE = Rule(
    name="pods-not-created",
    title="A quota or an admission policy refuses a workload's pods",
    cause="The workload was accepted, but each pod that its controller sends is refused. No pod exists to "
    "show an error, so the reason is only in a condition or an event. The refusal may be deliberate, so no "
    "quota or policy is ever changed.",
    evidence="A Deployment's `ReplicaFailure` condition, or the `FailedCreate` events of a StatefulSet, "
    "DaemonSet or Job that lacks pods. For a quota, the finding gives what is used, allowed and asked.",
    healthy="A refusal after which a pod was created, a rollout that still advances, finished and suspended "
    "Jobs, and workloads scaled to zero.",
    strategies={"rollback": ROLLBACK},
    check=check,
    hints=hints,
    reads=CREATING_KINDS,
    consults=(*FAILING_KINDS, Namespace),
    spans_kinds=True,
    writes=TEMPLATE_GRANTS,
)
