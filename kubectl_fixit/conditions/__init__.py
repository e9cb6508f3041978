"""Named facts about live state that a fix checks or waits for."""

from functools import cache

from kubectl_fixit.conditions.base import Test
from kubectl_fixit.model.discover import modules_under
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.steps import Condition


@cache
def _tests() -> dict[str, Test[...]]:
    members = (member for module in modules_under(__name__) for member in vars(module).values())
    return {member.name: member for member in members if isinstance(member, Test)}


def unmet(condition: Condition, evidence: Evidence) -> str | None:
    """What is still wrong, or None if the condition holds."""
    test = _tests().get(condition.name)
    if test is None:
        return f"this release does not know the condition {condition.name}; upgrade kubectl fixit"
    return test.unmet(evidence, condition.target, **condition.args)
