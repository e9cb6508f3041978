"""One file per problem: its explanation, its check and its fixes."""

from functools import cache

from kubectl_fixit.index import read_index
from kubectl_fixit.model.discover import modules_under
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.rule import Rule


@cache
def catalogue() -> dict[str, Rule]:
    """Every rule. With some missing, a broken cluster would pass for a healthy one."""
    rules = discovered()
    if missing := [each["name"] for each in read_index()["rules"] if each["name"] not in rules]:
        raise FixitError(
            f"This installation lacks {len(missing)} of its rules, such as {missing[0]}.",
            "Install kubectl fixit again. In a checkout, run: python -m release describe",
        )
    return rules


def discovered() -> dict[str, Rule]:
    rules: list[Rule] = [module.RULE for module in modules_under(__name__) if hasattr(module, "RULE")]
    return {rule.name: rule for rule in sorted(rules, key=lambda rule: rule.name)}
