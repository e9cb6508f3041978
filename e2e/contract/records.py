"""Holds the run records that any scenario leaves against their schema and the roles that `rbac` prints."""

import json

from kubectl_fixit.engine.rbac import fixing_role
from kubectl_fixit.model.records import KINDS
from kubectl_fixit.rules import catalogue
from tests.contract import valid


def audit(state_dir):
    for path in state_dir.glob("*.json"):
        try:
            run = json.loads(path.read_text())
        except ValueError:
            continue  # The scenario damaged it on purpose.
        for record in valid(run)["fixes"]:
            assert_steps_have_own_names(record["fix"])
            if record["rule"] == "stuck-terminating" and record["object"]["kind"] == "Namespace":
                continue  # It patches whatever kinds hold the namespace, which no role can foresee.
            missing = _needed(record["fix"]) - _granted(record["rule"])
            assert not missing, f"`kubectl fixit rbac {record['rule']}` does not grant {sorted(missing)}"


def assert_steps_have_own_names(fix):
    """Recovery finds its place by a step's name."""
    for phase in ("steps", "undo"):
        names = [step["name"] for step in fix.get(phase, ())]
        assert len(names) == len(set(names)), names


def _needed(fix):
    """No role of ours can name someone's custom resources, so those are left out."""
    steps = [*fix.get("steps", ()), *fix.get("undo", ())]
    return {_request(step) for step in steps if "target" in step and "group" not in step["target"]}


def _request(step):
    api = KINDS[step["target"]["kind"]].API
    verb, subresource = (
        ("create", "eviction") if step["step"] == "evict" else (step["step"], step.get("subresource"))
    )
    resource = f"{api.plural}/{subresource}" if subresource else api.plural
    return "update" if step.get("replace") else verb, api.versions[0].rpartition("/")[0], resource


def _granted(rule):
    return {
        (verb, group, resource)
        for entry in fixing_role([catalogue()[rule]], node_pod=False, namespace="")["rules"]
        for verb in entry["verbs"]
        for group in entry["apiGroups"]
        for resource in entry["resources"]
    }
