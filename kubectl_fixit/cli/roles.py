"""kubectl fixit rbac"""

import json
from collections.abc import Sequence

import yaml

from kubectl_fixit.engine.rbac import fixing_role, reading_role
from kubectl_fixit.engine.select import rule_named
from kubectl_fixit.rules import catalogue


def show_roles(
    names: Sequence[str], everything: bool, namespace: str, sensitive: bool, node_pod: bool, output: str
) -> None:
    rules = list(catalogue().values())
    roles = [reading_role(rules, sensitive, namespace)]
    if names or everything or node_pod:
        roles.append(
            fixing_role(rules if everything else [rule_named(name) for name in names], node_pod, namespace)
        )
    if output == "json":
        print(json.dumps({"apiVersion": "v1", "kind": "List", "items": roles}, indent=2))
    else:
        print(yaml.safe_dump_all(roles, sort_keys=False), end="")
