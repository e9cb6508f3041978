"""The few workloads worth comparing with a Service, so that a large namespace is not searched for each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from kubectl_fixit.kube.pod_sets import PodSet, pod_sets
from kubectl_fixit.kube.service_names import stem
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.network import Service

NAME_KEYS = ("app", "app.kubernetes.io/name", "k8s-app", "name", "run")

_Key = tuple[str, str]


def shortlist(evidence: Evidence, service: Service) -> list[PodSet]:
    """Those with its name, or with a label value like the one in which its selector names the app."""
    index, selector = evidence.derived_in(service.namespace, _index), service.spec.selector

    def with_value_like(value: str) -> list[PodSet]:
        keys = [("part", value), *(("whole", part) for part in _parts(value)), *_spellings(value)]
        return [pod_set for key in keys for pod_set in index.get(key, ())]

    found = [each for key in NAME_KEYS if key in selector for each in with_value_like(selector[key])]
    if selector.keys().isdisjoint(NAME_KEYS):
        found = min(map(with_value_like, selector.values()), key=len)
    by_owner = {each.owner: each for each in (*found, *index.get(("name", stem(service.name)), ()))}
    return [by_owner[owner] for owner in sorted(by_owner)]


def _index(evidence: Evidence, namespace: str) -> dict[_Key, list[PodSet]]:
    index: dict[_Key, list[PodSet]] = defaultdict(list)
    for pod_set in pod_sets(evidence, namespace):
        keys = {("name", stem(name)) for name in (pod_set.owner.name, pod_set.service_name)}
        keys.update(("name", stem(pod_set.labels[key])) for key in NAME_KEYS if key in pod_set.labels)
        for value in pod_set.labels.values():
            keys.update([("whole", value)], (("part", part) for part in _parts(value)), _spellings(value))
        for key in keys:
            index[key].append(pod_set)
    return index


def _parts(value: str) -> Iterator[str]:
    words = value.split("-")
    return ("-".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))


@lru_cache(maxsize=4096)
def _spellings(value: str) -> frozenset[_Key]:
    """Two values that are one slip apart have the same digits, and the same letters but for one."""
    digits, letters = re.sub(r"\D", "", value), "".join(sorted(re.sub(r"[^a-z]", "", value.lower())))
    return frozenset((digits, letters[:gap] + letters[gap + 1 :]) for gap in range(len(letters) + 1))
