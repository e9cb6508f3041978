"""Label selectors."""

import re
from collections.abc import Mapping

from kubectl_fixit.model.records.base import LabelSelector, Requirement

_REQUIREMENT = re.compile(
    r"(?P<not>!)?\s*(?P<key>[\w./-]+)"
    r"(?:\s*(?P<sign>==?|!=)\s*(?P<value>[\w.-]*)|\s+(?P<word>in|notin)\s*\((?P<values>[^()]*)\))?"
)


def has_labels(labels: Mapping[str, str], wanted: Mapping[str, str]) -> bool:
    return wanted.items() <= labels.items()


def meets(labels: Mapping[str, str], requirement: Requirement) -> bool:
    value = labels.get(requirement.key)
    match requirement.operator:
        case "In":
            return value in requirement.values
        case "NotIn":
            return value not in requirement.values
        case "Exists":
            return value is not None
        case "DoesNotExist":
            return value is None
    try:
        difference = int(value or "") - int(requirement.values[0])
    except (ValueError, IndexError):
        return False
    return difference > 0 if requirement.operator == "Gt" else difference < 0


def selects(selector: LabelSelector | None, labels: Mapping[str, str]) -> bool:
    """No selector selects nothing; an empty one selects everything."""
    return (
        selector is not None
        and has_labels(labels, selector.match_labels)
        and all(meets(labels, requirement) for requirement in selector.match_expressions)
    )


def as_text(labels: Mapping[str, str]) -> str:
    return ",".join(f"{key}={value}" for key, value in sorted(labels.items()))


def parse_selector(text: str) -> LabelSelector:
    """kubectl's `-l` syntax. Raises ValueError with the part that is not."""
    requirements = []
    for part in re.split(r",(?![^()]*\))", text):
        found = _REQUIREMENT.fullmatch(part.strip())
        if not found or (found["not"] and (found["sign"] or found["word"])):
            raise ValueError(part)
        if found["sign"]:
            operator, values = "NotIn" if found["sign"] == "!=" else "In", [found["value"]]
        elif found["word"]:
            operator, values = "NotIn" if found["word"] == "notin" else "In", found["values"].split(",")
        else:
            operator, values = "DoesNotExist" if found["not"] else "Exists", []
        requirements.append(Requirement(found["key"], operator, tuple(value.strip() for value in values)))
    return LabelSelector(match_expressions=tuple(requirements))
