"""The least roles, worked out from what the rules declare."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kubectl_fixit.model.records import KINDS, group_of
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.cluster import Secret
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.rule import Grant, Rule

# Each gives far more than a diagnosis needs: secret values, and a shell on every node.
SENSITIVE = {"secrets", "nodes/proxy"}
_NODE_POD = (Grant("", "pods", "create delete get"), Grant("", "pods/exec", "create get"))


def reading_role(rules: Sequence[Rule], sensitive: bool, namespace: str) -> Json:
    kinds = {kind for rule in rules for kind in rule.reads + rule.consults}
    grants = [_to_read(kind) for kind in kinds] + [grant for rule in rules for grant in rule.reads_also]
    grants = [each for each in grants if sensitive or each.resource not in SENSITIVE]
    # A namespace's uid identifies the cluster, and a Role may grant that much of its own namespace.
    own = Grant("", "namespaces", "get")
    return _role("kubectl-fixit-diagnose", [*_usable(grants, namespace), own], namespace)


def fixing_role(rules: Sequence[Rule], node_pod: bool, namespace: str) -> Json:
    grants = [grant for rule in rules for grant in rule.writes] + list(_NODE_POD if node_pod else ())
    return _role("kubectl-fixit-fix", _usable(grants, namespace), namespace)


def _to_read(kind: type[Record]) -> Grant:
    return Grant(group_of(kind.API.versions[0]), kind.API.plural, "get" if kind is Secret else "get list")


def _usable(grants: Iterable[Grant], namespace: str) -> Iterator[Grant]:
    """In each group that has served the kind, and for a Role, only what lives in a namespace."""
    kinds = {kind.API.plural: kind.API for kind in KINDS.values()}
    for grant in grants:
        api = kinds.get(grant.resource.partition("/")[0])
        if not namespace or (api and api.namespaced):
            for group in {group_of(version) for version in api.versions} if api else {grant.group}:
                yield grant._replace(group=group)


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
