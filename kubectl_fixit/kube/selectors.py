"""Label selectors."""

from collections.abc import Mapping

from kubectl_fixit.model.records.base import LabelSelector, Requirement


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
