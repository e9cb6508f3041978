"""The calls of webhooks that are known to have failed."""

import re
from collections import defaultdict
from typing import NamedTuple

from kubectl_fixit.kube.namespaces import complaints
from kubectl_fixit.kube.refusals import refused_workloads
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.logs import Clue
from kubectl_fixit.model.records.cluster import Namespace
from kubectl_fixit.model.ref import Ref

_KNOWN_ERRORS = (
    r'service "[^" ]{1,63}" not found|no endpoints available|x509: [a-z ]{1,60}|connection refused'
    r"|context deadline exceeded|i/o timeout|Client\.Timeout exceeded|no route to host|no such host"
)
FAILED_CALL = Clue(
    "dead-webhook",
    r'failed calling (?:admission )?webhook "(?P<webhook>[^" ]{1,253})": '
    rf"(?:(?:(?!failed calling ).){{0,400}}?(?P<error>{_KNOWN_ERRORS}))?",
)
_FAILED_CALL = re.compile(FAILED_CALL.pattern)


class Failure(NamedTuple):
    victim: Ref | None  # None for pasted text, which may be old.
    error: str

    @property
    def says_missing(self) -> bool:
        return self.error.endswith("not found")

    @property
    def is_of_backend(self) -> bool:
        """The objects show whether this is still so, and a controller's last refusal lingers."""
        return self.says_missing or self.error in ("no endpoints available", "connection refused")


def failures_by_webhook(evidence: Evidence) -> dict[str, list[Failure]]:
    """Use as `evidence.derived(failures_by_webhook)`."""
    messages = dict(evidence.derived(refused_workloads))
    messages.update(
        (each.ref, " ".join(complaints(each))) for each in evidence.all(Namespace) if each.deleting
    )
    found: dict[str, list[Failure]] = defaultdict(list)
    for victim, message in messages.items():
        if call := _FAILED_CALL.search(message):
            found[call["webhook"]].append(Failure(victim, (call["error"] or "").strip()))
    for match in reversed(evidence.logs.find(FAILED_CALL)):
        found[match.groups["webhook"]].append(Failure(None, match.groups["error"].strip()))
    return dict(found)


def remedy(error: str) -> str:
    if error.startswith("x509"):
        return "Its certificate and the caBundle disagree or have expired: restart or rerun what issues them."
    if "time" in error.lower() or "deadline" in error or "route" in error:
        return "Let the control plane reach the webhook pod's port: check firewalls, policies and the CNI."
    return "Bring its backend back. Remove the webhook only if the product behind it was uninstalled."
