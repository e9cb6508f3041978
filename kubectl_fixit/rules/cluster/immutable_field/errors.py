"""Reading the server's refusals of an update, as kubectl, Helm and controllers pass them on."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from kubectl_fixit.model.logs import Clue, LogMatch, Logs
from kubectl_fixit.model.ref import Json

_VERDICT = (
    r"(?:field is immutable|may not change once set|is immutable after creation|cannot change roleRef"
    r"|updates to [\w ]{1,40} (?:are forbidden|other than)|pod updates may not change fields)"
)
_SAME_ERROR = r'(?:(?!" is invalid: ).)'
REFUSAL = Clue(
    "immutable-field",
    r'(?P<kind>[A-Z][A-Za-z]{1,40})(?:\.(?P<group>[a-z0-9.]{1,80}))? "(?P<name>[\w.:-]{1,253})" is invalid: '
    rf"(?P<body>{_SAME_ERROR}{{0,30000}}?{_VERDICT})(?=(?P<rest>{_SAME_ERROR}{{0,1500}}))",
)
# A refusal names no namespace, but kubectl, Helm or the command line before it may.
_NAMESPACE = r"(?P<namespace>[a-z0-9][a-z0-9-]{0,62})"
_NAME = r"(?P<name>[\w.:-]{1,253})"
PLACES = (
    Clue("immutable-field-kubectl-object", rf'Name: "{_NAME}", Namespace: "{_NAMESPACE}"'),
    Clue("immutable-field-helm-object", rf"failed for object {_NAMESPACE}/{_NAME}"),
    *(
        Clue(
            f"immutable-field-{tool}",
            rf"{tool} (?:[^ |$]{{1,200}} ){{0,20}}?(?:-n|--namespace)[ =]{_NAMESPACE}",
        )
        for tool in ("kubectl", "helm")
    ),
)
PATCH = Clue(
    "immutable-field-patch",
    r"applying patch: (?P<patch>\{(?:(?!applying patch: ).){0,60000}?\}) to: Resource: "
    r'.{0,200}?Kind=StatefulSet" Name: "(?P<name>[^" ]{1,253})"',
)

_FIELD = re.compile(r"(?P<field>[a-z][\w.]*)(?:\[\d+\])?: (?:Invalid value|Forbidden): ")
_PAIR = re.compile(r'"([^"]+)": ?"([^"]*)"')
_LABELS = re.compile(r'(?:MatchLabels: ?map\[string\]string|"matchLabels": ?)\{([^}]*)\}')
_DIFF = re.compile(r' [-+] "?(?P<field>[A-Z]\w+)"?: &?(?P<value>"[^"]*"|[\w.]+)')
_QUOTED = re.compile(r'(?:\[\]string\{|\[)?"([^"]*)"')
_ROLE = re.compile(r'[kK]ind"?: ?"(\w+)", ?"?[nN]ame"?: ?"([^"]+)"')
_IMAGE = re.compile(r'[iI]mage"?: ?"([^"]+)"')


class Refusal(NamedTuple):
    kind: str
    group: str
    name: str
    namespace: str  # A guess, or empty.
    field: str
    value: str  # What the server printed of the wanted value.
    rest: str  # What follows; some kinds give a diff there.
    patched: Json  # The spec in a StatefulSet's patch, if kubectl printed that.

    @property
    def labels(self) -> dict[str, str] | None:
        found = _LABELS.search(self.value)
        return dict(_PAIR.findall(found[1])) if found else None

    @property
    def has_expressions(self) -> bool:
        return "operator" in self.value.lower()

    @property
    def plain(self) -> str | None:
        """The wanted value, if it is one word or a role."""
        if self.field == "roleRef":
            return "/".join(role.groups()) if (role := _ROLE.search(self.value)) else None
        return found[1] if (found := _QUOTED.match(self.value)) else None

    @property
    def images(self) -> list[str]:
        return _IMAGE.findall(self.value)

    @property
    def diff(self) -> dict[str, list[str]]:
        """Both values of each field. Which side is the live one depends on the server's version."""
        fields: dict[str, list[str]] = {}
        for line in _DIFF.finditer(self.rest):
            name = line["field"][0].lower() + line["field"][1:]
            fields.setdefault(name, []).append(line["value"].strip('"'))
        return fields


def refusals(logs: Logs) -> Iterator[Refusal]:
    """The newest first."""
    for match in reversed(logs.find(REFUSAL)):
        groups = match.groups
        if fields := list(_FIELD.finditer(groups["body"])):
            patches = [each.groups for each in logs.find(PATCH) if each.groups["name"] == groups["name"]]
            yield Refusal(
                groups["kind"],
                groups["group"],
                groups["name"],
                _namespace_before(logs, match),
                fields[-1]["field"].replace("clusterIPs", "clusterIP"),
                groups["body"][fields[-1].end() :],
                groups["rest"],
                _spec_of(patches[-1]["patch"]) if patches else {},
            )


def _namespace_before(logs: Logs, refusal: LogMatch) -> str:
    name = refusal.groups["name"]
    earlier = [
        each
        for clue in PLACES
        for each in logs.find(clue)
        if each.position < refusal.position and each.groups.get("name", name) == name
    ]
    return max(earlier, key=lambda each: each.position).groups["namespace"] if earlier else ""


def _spec_of(patch: str) -> Json:
    """The whole no longer parses, as cleaning unescaped its annotations. Only the real spec ends with it."""
    for start in re.finditer(r'"spec":\{', patch):
        with suppress(ValueError, RecursionError):
            return dict(json.loads("{" + patch[start.start() :])["spec"])
    return {}
