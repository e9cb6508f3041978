"""A rule: one problem's explanation, its check and its fixes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.records.base import Record

Check = Callable[[Evidence], Iterable[Finding]]


class Grant(NamedTuple):
    """An RBAC rule: `Grant("policy", "poddisruptionbudgets", "patch")`."""

    group: str
    resource: str
    verbs: str  # Separated by spaces.
    names: tuple[str, ...] = ()  # Only these objects.


@dataclass(frozen=True, kw_only=True)
class Rule:
    """Each module under `rules` that defines `RULE` is in the catalogue."""

    name: str
    title: str  # One line for `rules`.
    cause: str  # These three are Markdown paragraphs for `explain` and the rule's page.
    evidence: str
    healthy: str  # The look-alikes that it leaves alone.
    strategies: Mapping[str, str] = field(default_factory=dict)  # Each one's effect and risk.
    check: Check  # Runs only if all of `reads` could be read.
    reads: tuple[type[Record], ...] = ()  # Listed up front, side by side.
    consults: tuple[type[Record], ...] = ()  # Read only on suspicion; the rule copes without them.
    needs_node: bool = False  # `check` runs once for each reached machine, as `evidence.hosts[0]`.
    clues: tuple[Clue, ...] = ()
    hints: Check | None = None  # Always runs, for findings from a log or the API alone; `check` wins an id.
    spans_kinds: bool = False  # Its findings are on several kinds, so their ids include the kind.
    fixed_first: bool = False  # Its faults can block other fixes, as a dead webhook or kubelet does.
    reads_also: tuple[Grant, ...] = ()  # Optional subresources, such as pods/log.
    writes: tuple[Grant, ...] = ()  # What its fixes need beyond reading.
