"""Finding a Secret without listing Secrets: by the names that other objects use, and by spelling."""

import re
from collections.abc import Iterable, Iterator

from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.references import references
from kubectl_fixit.kube.spelling import near_matches
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.cluster import ConfigMap, Secret, ServiceAccount
from kubectl_fixit.model.records.network import Ingress, Service
from kubectl_fixit.model.records.pods import Pod

SECRET_NAME_KINDS = (Secret, ServiceAccount, ConfigMap, Service, Ingress)

_MOST_FETCHED = 8
_MOST_PODS_READ = 8
_COMMON_WORDS = (
    *("secret", "credential", "cred", "password", "token", "config", "setting", "account", "certificate"),
    *("cert", "key", "auth", "admin", "database", "postgres", "mysql", "redis", "registry", "regcred"),
    *("docker", "pull", "image"),
)


def secrets_named(evidence: Evidence, namespace: str, names: Iterable[str]) -> list[Secret]:
    """Those of the first few names that exist."""
    found = (evidence.get(Secret, name, namespace) for name in list(dict.fromkeys(names))[:_MOST_FETCHED])
    return [secret for secret in found if secret]


def secrets_like(evidence: Evidence, namespace: str, wanted: str) -> list[Secret]:
    known = evidence.derived_in(namespace, _names_in_use)
    words = {word for name in known for word in re.split(r"[-.]", name)}
    words |= {word + ending for word in _COMMON_WORDS for ending in ("", "s")}
    return secrets_named(evidence, namespace, [*near_matches(wanted, known), *_respellings(wanted, words)])


def pull_secrets_in_use(evidence: Evidence, namespace: str) -> list[str]:
    """Use as `evidence.derived_in(namespace, pull_secrets_in_use)`."""
    names = {each.name for pod in evidence.within(Pod, namespace) for each in pod.spec.image_pull_secrets}
    for account in evidence.within(ServiceAccount, namespace):
        names.update(each.name for each in account.image_pull_secrets)
    return sorted(filter(None, names))


def _names_in_use(evidence: Evidence, namespace: str) -> set[str]:
    """What the namespace calls its Secrets, and the objects that Secrets are often named after."""
    names = set(evidence.derived_in(namespace, pull_secrets_in_use))
    names.update(each.name for kind in (ConfigMap, Service) for each in evidence.within(kind, namespace))
    for ingress in evidence.within(Ingress, namespace):
        names.update(str(value_at(tls, "/secretName") or "") for tls in ingress.spec.get("tls") or ())
    running = [pod for pod in evidence.within(Pod, namespace) if pod.status.phase == "Running"]
    one_each = {pod.controller.name if pod.controller else pod.name: pod for pod in running}
    for name in sorted(one_each)[:_MOST_PODS_READ]:
        spec = (evidence.raw(one_each[name].ref) or {}).get("spec") or {}
        names.update(each.name for each in references(spec) if each.kind == "Secret")
    return names | {pod.metadata.labels.get("app", "") for pod in evidence.within(Pod, namespace)}


def _respellings(wanted: str, words: set[str]) -> Iterator[str]:
    for word in re.finditer(r"[^-._]+", wanted):
        for better in near_matches(word[0], words):
            yield wanted[: word.start()] + better + wanted[word.end() :]
    plural = wanted.removesuffix("s") if wanted.endswith("s") else wanted + "s"
    separators = (re.sub(r"[._]", "-", wanted), re.sub(r"[-._]", "", wanted))
    yield from near_matches(wanted, (plural, *separators, re.sub(r"([a-z])\1", r"\1", wanted, count=1)))
