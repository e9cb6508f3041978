"""The least roles, worked out from what the rules declare."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kubectl_fixit.model.records import group_of
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.cluster import Secret
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.rule import Grant, Rule

# Each gives far more than a diagnosis needs: secret values, and a shell on every node.
SENSITIVE = {"secrets", "nodes/proxy"}
_NODE_POD = (Grant("", "pods", "create delete get"), Grant("", "pods/exec", "create get"))


def reading_role(rules: Sequence[Rule], sensitive: bool, namespace: str) -> Json:
    kinds = {kind for rule in rules for kind in rule.reads + rule.consults}
    grants = [grant for kind in kinds if kind.API.namespaced or not namespace for grant in _to_read(kind)]
    grants += [grant for rule in rules for grant in rule.reads_also] + [Grant("", "namespaces", "get")]
    return _role(
        "kubectl-fixit-diagnose",
        [each for each in grants if sensitive or each.resource not in SENSITIVE],
        namespace,
    )


def fixing_role(rules: Sequence[Rule], node_pod: bool, namespace: str) -> Json:
    grants = [grant for rule in rules for grant in rule.writes]
    return _role("kubectl-fixit-fix", [*grants, *(_NODE_POD if node_pod else ())], namespace)


def _to_read(kind: type[Record]) -> Iterator[Grant]:
    for group in {group_of(version) for version in kind.API.versions}:
        yield Grant(group, kind.API.plural, "get" if kind is Secret else "get list")


def _role(name: str, grants: Iterable[Grant], namespace: str) -> Json:
    verbs: dict[tuple[str, str, tuple[str, ...]], set[str]] = defaultdict(set)
    for grant in grants:
        verbs[grant.group, grant.resource, grant.names].update(grant.verbs.split())
    resources: dict[tuple[str, tuple[str, ...], tuple[str, ...]], list[str]] = defaultdict(list)
    for (group, resource, names), allowed in sorted(verbs.items()):
        resources[group, tuple(sorted(allowed)), names].append(resource)
    return {
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "kind": "Role" if namespace else "ClusterRole",
        "metadata": {"name": name} | ({"namespace": namespace} if namespace else {}),
        "rules": [
            {"apiGroups": [group], "resources": listed, "verbs": list(allowed)}
            | ({"resourceNames": list(names)} if names else {})
            for (group, allowed, names), listed in resources.items()
        ],
    }
