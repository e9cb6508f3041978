"""Pull secrets: which ones a pod has for a registry, and which it could have."""

from fnmatch import fnmatchcase

from kubectl_fixit.fixes.template import can_edit, change_pod_spec
from kubectl_fixit.kube.failing import Failing
from kubectl_fixit.kube.secret_names import pull_secrets_in_use, secrets_like, secrets_named
from kubectl_fixit.kube.spelling import is_slip
from kubectl_fixit.model.finding import Fix, Question, Risk
from kubectl_fixit.model.records.cluster import Secret
from kubectl_fixit.model.source import ABSENT, Missing

STRATEGY = "pull-secret"
_PULL_TYPES = ("kubernetes.io/dockerconfigjson", "kubernetes.io/dockercfg")
_DOCKER_HUB = ("docker.io", "index.docker.io", "registry-1.docker.io")
_USUAL_NAME = "regcred"  # From the Kubernetes manual, and so in many clusters.


def registry_of(image: str) -> str:
    first, slash, _ = image.partition("/")
    return first if slash and ("." in first or ":" in first or first == "localhost") else _DOCKER_HUB[0]


def covers(secret: Secret, image: str) -> bool:
    """As a kubelet matches them: by host, with a * for one label, and by the start of the path."""
    registry = registry_of(image)
    repository = image.removeprefix(f"{registry}/")
    for entry in secret.registries if secret.type in _PULL_TYPES else ():
        host, _, path = entry.split("://")[-1].partition("/")
        path = "" if path.strip("/") in ("v1", "v2") else path.removeprefix("v1/").removeprefix("v2/")
        same = host.count(".") == registry.count(".") and fnmatchcase(registry, host)
        if (same or (host in _DOCKER_HUB and registry in _DOCKER_HUB)) and repository.startswith(path):
            return True
    return False


def attached(failing: Failing) -> dict[str, Secret | Missing]:
    """The pod's own list, which includes what its ServiceAccount gave it."""
    pod = failing.pods[0]
    names = [each.name for each in pod.spec.image_pull_secrets if each.name]
    return {name: failing.evidence.get(Secret, name, pod.namespace) for name in names}


def describe(name: str, secret: Secret | Missing, image: str) -> str:
    if isinstance(secret, Missing):
        state = "does not exist" if secret is ABSENT else "could not be read"
    elif secret.type not in _PULL_TYPES:
        state = f"has the type {secret.type}, which a kubelet ignores"
    elif covers(secret, image):
        state = f"has credentials for {registry_of(image)}; they may have expired or lack this repository"
    else:
        state = f"is only for {', '.join(secret.registries) or 'no registry'}"
    return f"Pull secret {name} {state}"


def pull_secret_fix(failing: Failing, image: str) -> Fix | None:
    evidence, namespace = failing.evidence, failing.owner.namespace
    if answer := evidence.given.values.get("secret"):
        secret = evidence.get(Secret, answer, namespace)
        if answer in attached(failing):
            return _pending(f"attach {answer}", refusal=f"The pods already have the pull secret {answer}.")
        if secret is ABSENT or (secret and not covers(secret, image)):
            return _pending(f"attach {answer}", refusal=describe(answer, secret, image) + ".")
        return _attach(failing, answer, image)
    choices = _candidates(failing, image)
    if len(choices) == 1:
        return _attach(failing, choices[0], image)
    if not choices:
        return None
    summary = f"attach the pull secret {' or '.join(choices)}"
    question = Question("secret", f"Which pull secret is for {image}?", tuple(choices))
    return (
        _pending(summary, question) if can_edit(failing) else change_pod_spec(failing, STRATEGY, summary, {})
    )


def _pending(summary: str, question: Question | None = None, refusal: str = "") -> Fix:
    return Fix(strategy=STRATEGY, risk=Risk.DISRUPTIVE, summary=summary, question=question, refusal=refusal)


def _candidates(failing: Failing, image: str) -> list[str]:
    evidence, namespace, has = failing.evidence, failing.owner.namespace, attached(failing)
    if any(covers(secret, image) if secret else secret is not ABSENT for secret in has.values()):
        return []  # It has credentials already, or may have: another account's would be a guess.
    absent = [name for name, secret in has.items() if secret is ABSENT]
    respelt = [secret for name in absent for secret in secrets_like(evidence, namespace, name)]
    if meant := sorted({secret.name for secret in respelt if covers(secret, image)}):
        return meant
    in_use = secrets_named(
        evidence, namespace, [*evidence.derived_in(namespace, pull_secrets_in_use), _USUAL_NAME]
    )
    return sorted(secret.name for secret in in_use if covers(secret, image))


def _attach(failing: Failing, name: str, image: str) -> Fix:
    has = attached(failing)
    misspelt = [each for each, secret in has.items() if secret is ABSENT and is_slip(each, name)]
    # A list in the template replaces the ServiceAccount's, so it repeats what the pods got from there.
    names = [*(each for each in has if each not in misspelt), name]
    summary = f"use the pull secret {name}" + (f" instead of {misspelt[0]}" if misspelt else "")
    values = {"/imagePullSecrets": [{"name": each} for each in names]}
    note = f"The nodes will log in to {registry_of(image)} with Secret {name} for these pods."
    return change_pod_spec(failing, STRATEGY, summary, values, [note], steady_seconds=3)
