"""An image that the node cannot pull."""

from collections.abc import Iterator

from kubectl_fixit.fixes.rollback import ROLLBACK, with_rollback
from kubectl_fixit.fixes.template import TEMPLATE_GRANTS
from kubectl_fixit.kube.containers import Instance, containers_in
from kubectl_fixit.kube.events import warnings_about
from kubectl_fixit.kube.failing import FAILING_KINDS, Failing, failing_containers
from kubectl_fixit.kube.prose import shorten
from kubectl_fixit.kube.secret_names import SECRET_NAME_KINDS
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, manual_fix
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.rules.workloads.image_pull.credentials import (
    STRATEGY,
    attached,
    describe,
    pull_secret_fix,
    registry_of,
)
from kubectl_fixit.rules.workloads.image_pull.errors import DENIED, classify

_REASONS = (
    *("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"),
    *("RegistryUnavailable", "ImageInspectError", "SignatureValidationFailed"),
)


def check(evidence: Evidence) -> Iterator[Finding]:
    waiting = failing_containers(evidence, lambda each: each.waiting_for in _REASONS)
    yield from evidence.each(lambda found: _finding(*found), waiting)


def _finding(failing: Failing, instance: Instance) -> Finding:
    image, pod = instance.spec.image, instance.pod
    message = _runtime_message(failing.evidence, instance)
    error = classify(instance.waiting_for, message, image)
    names = {
        "image": image,
        "registry": registry_of(image),
        "node": pod.spec.node_name,
        "namespace": pod.namespace,
    }
    steps, facts = [error.step.format(**names)], [shorten(message)]
    if error.step == DENIED.step:
        steps.append("Then, or if you have one, apply with --set secret=NAME.")
    secrets = attached(failing) if error.credentials_may_help else {}
    facts += [describe(name, secret, image) for name, secret in secrets.items()]
    if error is DENIED and not secrets:
        facts.append("The pod has no pull secret")
    # Some registries hide a private image as "not found", but that is usually what it says.
    suspect = (
        error.step == DENIED.step or not all(secrets.values()) or "secret" in failing.evidence.given.values
    )
    credentials = pull_secret_fix(failing, image) if error.credentials_may_help and suspect else None

    def same_fault(spec: Json) -> bool:
        same_secrets = spec.get("imagePullSecrets") == failing.template_spec().get("imagePullSecrets")
        return same_secrets and any(container.get("image") == image for _, container in containers_in(spec))

    manual = manual_fix(error.advice, *steps)
    fixes = with_rollback(failing, manual, same_fault)
    return failing.finding(
        summary=f"{failing.how_many} cannot pull {image}.",
        cause=error.cause.format(**names),
        facts=facts,
        fixes=[credentials, *(fix for fix in fixes if fix is not manual)] if credentials else fixes,
    )


def _runtime_message(evidence: Evidence, instance: Instance) -> str:
    """Older kubelets say only "Back-off pulling image" between tries, and leave the reason in an event."""
    image, waiting = instance.spec.image, instance.status.state.waiting
    message = (waiting.message if waiting else "").removeprefix(f'Back-off pulling image "{image}"')
    if not message:
        start = f'Failed to pull image "{image}"'
        events = warnings_about(evidence, instance.pod, "Failed")
        message = next(
            (each.message.removeprefix(start) for each in events if each.message.startswith(start)), ""
        )
    # Each layer of the runtime repeats the image's name; the cause follows the last.
    return message.rpartition(f'{image}": ')[2].lstrip(": ")


RULE = Rule(
    name="image-pull",
    title="An image cannot be pulled",
    cause="The tag does not exist, the registry wants credentials or has hit its rate limit, or the node "
    "cannot resolve, reach or trust the registry.",
    evidence="A container waiting in `ErrImagePull`, `ImagePullBackOff` or the like. The runtime's message, "
    "from the status or an event, tells the causes apart. The pod's pull secrets are checked for their type "
    "and registry, and their values are dropped at once.",
    healthy="A pull that is only slow, a young pod, a missing pull secret on a pod that does not need it, "
    "and pods that a rollout is already replacing.",
    strategies={
        STRATEGY: "Corrects a misspelt pull secret, or attaches the only one in the namespace that has "
        "credentials for the registry (disruptive). Secrets are never listed, so name one that nothing else "
        "uses with `--set secret=NAME`. No tag is guessed and no Secret is copied.",
        "rollback": ROLLBACK,
    },
    check=check,
    reads=(Pod,),
    consults=(*FAILING_KINDS, *SECRET_NAME_KINDS),
    spans_kinds=True,
    writes=TEMPLATE_GRANTS,
)
