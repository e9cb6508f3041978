"""Turning a function of fresh evidence into a condition that a fix can hold as data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, Generic, ParamSpec

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.steps import Condition

P = ParamSpec("P")


@dataclass(frozen=True)
class Test(Generic[P]):
    """`unmet` says what is still wrong, or returns None. What it cannot read is not met.

    Its name and keywords are stored in run records, so they never change; their values are plain JSON.
    """

    name: str
    unmet: Callable[Concatenate[Evidence, Ref, P], str | None]

    def of(self, target: Ref, *args: P.args, **keywords: P.kwargs) -> Condition:
        if args:
            raise TypeError(f"{self.name} takes keywords only")
        return Condition(self.name, target, dict(keywords))


def condition(unmet: Callable[Concatenate[Evidence, Ref, P], str | None]) -> Test[P]:
    return Test(unmet.__name__.replace("_", "-"), unmet)
