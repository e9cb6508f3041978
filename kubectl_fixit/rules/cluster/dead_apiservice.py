"""An aggregated API that the server cannot reach."""

from collections.abc import Iterator

from kubectl_fixit.conditions.cluster import deletion_resumed
from kubectl_fixit.conditions.objects import gone
from kubectl_fixit.kube.extensions import OUTAGE_KINDS, Outage, outage_of
from kubectl_fixit.kube.namespaces import DISCOVERY_FAILURE, complaint
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.writes import create, delete
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, Severity, Symptom, manual_fix
from kubectl_fixit.model.records.cluster import Namespace
from kubectl_fixit.model.records.extensions import APIService, ServiceReference
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.rule import Grant, Rule
from kubectl_fixit.model.steps import Wait


def _check(evidence: Evidence) -> Iterator[Finding]:
    for api in evidence.all(APIService):
        available = api.status.condition("Available")
        if not api.spec.service or not available or available.status != "False" or api.deleting:
            continue
        if evidence.has_lasted(available.last_transition_time):
            outage = outage_of(evidence, api, api.spec.service, available.reason == "ServiceNotFound")
            yield _finding(
                evidence, api, api.spec.service, outage, f"{available.reason}: {available.message}"
            )


def _finding(
    evidence: Evidence, api: APIService, to: ServiceReference, outage: Outage | None, said: str
) -> Finding:
    served, service = f"{api.spec.group}/{api.spec.version}", Ref("Service", to.name, to.namespace)
    held = sorted(each.ref for each in evidence.all(Namespace) if _is_held(each, served))
    stuck = f"{some(held)} cannot finish deleting" if held else "no namespace can finish deleting"
    fixes = [_repair(service, outage)]
    if outage and outage.is_gone and (raw := evidence.raw(api.ref)):
        fixes.insert(0 if outage.is_orphaned else 1, _delete(api, raw, served, held))
    return Finding(
        object=api.ref,
        severity=Severity.CRITICAL,
        summary=f"The API {served} is unavailable, and until it answers {stuck}.",
        cause=f"{outage.problem}." if outage else f"The API server gets no good answer from {service}.",
        evidence=[
            said,
            *(
                [f"{some(outage.workloads)} may be its backend"]
                if outage and outage.is_gone and outage.workloads
                else []
            ),
        ],
        fixes=fixes,
        impact=f"The API {served} is down with it, so {stuck}",
        symptoms=[(service, Symptom.NO_ENDPOINTS)] if outage and outage.is_empty else [],
        explains=[(ref, Symptom.STUCK_DELETING) for ref in held],
        related=[service, *(outage.workloads if outage else ())],
    )


def _is_held(namespace: Namespace, served: str) -> bool:
    """Old servers give no conditions; any unavailable API holds every namespace."""
    said = complaint(namespace, DISCOVERY_FAILURE)
    return namespace.deleting and (f"{served}:" in said or not namespace.status.conditions)


def _repair(service: Ref, outage: Outage | None) -> Fix:
    if outage:
        return manual_fix("repair its backend", outage.repair)
    return manual_fix(
        "repair its backend, or the path to it",
        f"Read the log of the pods behind it: kubectl logs {service.kubectl}",
        "For a timeout, let the control plane reach the pods' port. For x509, renew spec.caBundle.",
    )


def _delete(api: APIService, raw: Json, served: str, held: list[Ref]) -> Fix:
    removed = delete("delete the APIService", raw)
    waits = [
        Wait(name=f"namespace {ref.name} moves on", condition=deletion_resumed.of(ref, api=served))
        for ref in held
    ]
    freed = [f"{some(held, 20)} then finishes deleting, with all that is in it."] if held else []
    return Fix(
        strategy="delete",
        risk=Risk.DISRUPTIVE,
        summary=f"delete the APIService, so that {served} is no longer offered",
        consequences=(f"To use {served} again, reinstall what served it.", *freed),
        steps=(removed, Wait(name="the API is withdrawn", condition=gone.of(api.ref)), *waits),
        undo=(create("create the APIService again", raw, only_after=removed.name),),
        not_undone="Namespaces that finished deleting stay deleted." if held else "",
    )


RULE = Rule(
    name="dead-apiservice",
    title="An aggregated API is unavailable",
    cause="An APIService hands a group such as `metrics.k8s.io` to a Service. While that does not answer, "
    "discovery fails for every client, and namespaces stay Terminating, as their controller cannot tell what "
    "is left in them. An add-on that was half removed is the usual reason.",
    evidence="The APIService has been `Available=False` for `--min-age`. Its Service, pods and workloads "
    "tell an orphan from a backend that is down, which is reported under that backend's own fault.",
    healthy="Local APIServices, which have no Service; one whose backend is just starting.",
    strategies={
        "delete": "Only if its Service is gone, and the default only if no workload for it remains. Deletes "
        "the APIService and waits for the namespaces that it held. `disruptive`. Undo recreates it."
    },
    check=_check,
    reads=(APIService,),
    consults=(Namespace, *OUTAGE_KINDS),
    fixed_first=True,
    writes=(Grant("apiregistration.k8s.io", "apiservices", "create delete"),),
)
