"""An admission webhook that must answer and cannot, so that the server refuses writes."""

from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.extensions import OUTAGE_KINDS, Outage, outage_of
from kubectl_fixit.kube.impact import IMPACT_KINDS, impact_of
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Severity, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import Event, Namespace
from kubectl_fixit.model.records.extensions import (
    MutatingWebhookConfiguration,
    ValidatingWebhookConfiguration,
    Webhook,
    WebhookConfiguration,
)
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.rules.cluster.dead_webhook.failures import (
    FAILED_CALL,
    Failure,
    failures_by_webhook,
    remedy,
)
from kubectl_fixit.rules.cluster.dead_webhook.removal import removal, resources_of

_KINDS = (MutatingWebhookConfiguration, ValidatingWebhookConfiguration)


class _Dead(NamedTuple):
    webhook: Webhook
    outage: Outage | None  # None if the backend looks well, and yet calls fail.
    failures: list[Failure]

    @property
    def problem(self) -> str:
        return self.outage.problem if self.outage else f"Calls fail: {self.failures[0].error or 'no answer'}"


def _check(evidence: Evidence) -> Iterator[Finding]:
    for kind in _KINDS:
        for configuration in evidence.all(kind):
            if configuration.metadata.uid and (dead := list(_dead_entries(evidence, configuration))):
                yield _finding(evidence, configuration, dead)


def _hints(evidence: Evidence) -> Iterator[Finding]:
    """For a dump with only one of the two kinds, and for a pasted error with no cluster."""
    if all(evidence.all(kind).read for kind in _KINDS):
        return
    yield from _check(evidence)
    known = {webhook.name for kind in _KINDS for each in evidence.all(kind) for webhook in each.webhooks}
    for match in reversed(evidence.logs.find(FAILED_CALL)):
        name, error = match.groups["webhook"], match.groups["error"].strip()
        if name not in known:
            yield Finding(
                object=Ref("Webhook", name),
                severity=Severity.WARNING,
                summary=f"A write was refused because admission webhook {name} could not be called.",
                cause=f"The call failed: {error or 'no answer'}.",
                fixes=[manual_fix("repair its backend", remedy(error))],
                confirmed=False,
                next_command="kubectl fixit diagnose dead-webhook",
            )


def _dead_entries(evidence: Evidence, configuration: WebhookConfiguration) -> Iterator[_Dead]:
    for webhook in configuration.webhooks:
        if webhook.failure_policy != "Fail" or not webhook.rules:
            continue
        to = webhook.client_config.service
        failures = evidence.derived(failures_by_webhook).get(webhook.name, [])
        said_missing = any(each.says_missing for each in failures)
        outage = outage_of(evidence, configuration, to, said_missing) if to else None
        if to and not outage and evidence.get(Service, to.name, to.namespace):
            failures = [each for each in failures if not each.is_of_backend]
        # An installer may register a webhook a moment before its Service.
        is_old = evidence.has_lasted(configuration.metadata.creation_timestamp)
        if (outage and is_old) or failures:
            yield _Dead(webhook, outage, failures)


def _finding(evidence: Evidence, configuration: WebhookConfiguration, dead: list[_Dead]) -> Finding:
    outages = [each.outage for each in dead if each.outage]
    victims = sorted({failure.victim for each in dead for failure in each.failures if failure.victim})
    stopped = [ref for ref in victims if ref.kind != "Namespace"]
    impacts = [impact_of(evidence, ref, Symptom.PODS_NOT_CREATED) for ref in stopped]
    backends = {ref for outage in outages for ref in outage.workloads}
    locked_out = sorted(backends.intersection(stopped))
    resources = resources_of([each.webhook for each in dead])
    blocked = "everything that it matches" if {"*", "*/*"} & set(resources) else some(resources)
    names = some((each.webhook.name for each in dead), 3)
    summary = f"Webhook {names} cannot be called, so writes to {blocked} fail"
    follows_backend = not locked_out and all(each.outage and each.outage.is_empty for each in dead)
    proven = bool(outages or victims)
    return Finding(
        object=configuration.ref,
        severity=Severity.CRITICAL if proven else Severity.WARNING,
        summary=f"{summary}.",
        cause=f"{'. '.join(dict.fromkeys(each.problem for each in dead))}. Its failurePolicy is Fail.",
        evidence=[
            *([f"It stops {some(victims)}"] if victims else []),
            *(f"{ref} may be its backend" for each in outages if each.is_gone for ref in each.workloads[:3]),
        ],
        fixes=[_fix(evidence, configuration, dead, stopped, locked_out)],
        confirmed=proven,
        next_command="" if proven else "Repeat the refused command with --dry-run=server",
        impact=summary,
        symptoms={(each.service, Symptom.NO_ENDPOINTS) for each in outages} if follows_backend else (),
        explains={
            *((ref, Symptom.STUCK_DELETING) for ref in victims if ref.kind == "Namespace"),
            *(effect for impact in impacts for effect in impact.explains),
        },
        related={
            *backends,
            *(each.service for each in outages),
            *(r for each in impacts for r in each.related),
        },
    )


def _fix(
    evidence: Evidence,
    configuration: WebhookConfiguration,
    dead: list[_Dead],
    stopped: list[Ref],
    locked_out: list[Ref],
) -> Fix:
    orphans = [each.webhook for each in dead if each.outage and each.outage.is_orphaned]
    if orphans and (raw := evidence.raw(configuration.ref)):
        return removal(evidence, raw, orphans, stopped)
    if locked_out:
        return manual_fix(
            "let its own pods in",
            f"It refuses the pods of {locked_out[0]}, which serve it. Set failurePolicy to Ignore, which "
            f"skips its checks meanwhile: kubectl edit {configuration.ref.kubectl}",
            f"Then set Fail again, with a namespaceSelector that omits {locked_out[0].namespace}.",
        )
    steps = (each.outage.repair if each.outage else remedy(each.failures[0].error) for each in dead)
    return manual_fix("repair its backend", *dict.fromkeys(steps))


RULE = Rule(
    name="dead-webhook",
    title="An admission webhook cannot be called, and blocks writes",
    cause="With `failurePolicy: Fail`, the API server refuses every write that a webhook matches while the "
    "webhook does not answer. Controllers then cannot create pods, and `kubectl apply` fails with `failed "
    "calling webhook`.",
    evidence="Its Service is gone, lacks the port or has no endpoints; or a workload, a namespace or a "
    "`--log` shows a failed call, such as a certificate error or a timeout. The workloads that it stops are "
    "part of this one finding. A backend that is down for a known reason is reported under that reason.",
    healthy="`failurePolicy: Ignore`; a webhook with a URL, unless a call of it failed; a backend that is "
    "just starting.",
    strategies={
        "remove": "Only for an orphan: its Service is gone, and no workload for it remains. "
        "Removes the dead entries, or the configuration if it has no others, and, where you may create what "
        "it guarded, checks with a dry run that writes pass. `disruptive`. Undo puts them back."
    },
    check=_check,
    reads=_KINDS,
    consults=(Namespace, Event, *OUTAGE_KINDS, *IMPACT_KINDS),
    clues=(FAILED_CALL,),
    hints=_hints,
    spans_kinds=True,
    fixed_first=True,
    writes=(
        Grant("admissionregistration.k8s.io", "mutatingwebhookconfigurations", "patch create delete"),
        Grant("admissionregistration.k8s.io", "validatingwebhookconfigurations", "patch create delete"),
    ),
)
