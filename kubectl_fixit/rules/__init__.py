"""One file per problem: its explanation, its check and its fixes."""

from functools import cache

from kubectl_fixit.model.discover import modules_under
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.rule import Rule


@cache
def catalogue() -> dict[str, Rule]:
    rules: list[Rule] = [module.RULE for module in modules_under(__name__) if hasattr(module, "RULE")]
    if not rules:
        raise FixitError("This installation holds no rules.", "Install kubectl fixit again.")
    return {rule.name: rule for rule in sorted(rules, key=lambda rule: rule.name)}
