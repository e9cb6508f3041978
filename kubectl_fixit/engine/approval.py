"""Who says yes to a fix: a person at a prompt, or the flags."""

from dataclasses import dataclass
from typing import Protocol

from kubectl_fixit.engine.preview import Preview
from kubectl_fixit.kube.prose import some
from kubectl_fixit.model.errors import RefusedError
from kubectl_fixit.model.finding import Question, Risk
from kubectl_fixit.model.run import Outcome

DECLINED = "You declined it."


@dataclass(frozen=True)
class Policy:
    dry_run: str = ""  # "client", "server", or empty for a real run.
    yes: bool = False
    max_risk: Risk = Risk.SAFE
    override_owner: bool = False
    everything: bool = False  # --all


@dataclass(frozen=True)
class Result:
    """What became of one fix."""

    preview: Preview
    outcome: Outcome
    message: str = ""
    run: str = ""
    to_do: tuple[str, ...] = ()  # What is left for a person.


class Operator(Protocol):
    @property
    def present(self) -> bool:
        """Whether there is a terminal to ask at."""

    def show(self, preview: Preview) -> None: ...

    def choose(self, preview: Preview) -> bool | str:
        """Yes, no, or the name of another strategy."""

    def answer(self, question: Question) -> str:
        """Empty to decline."""

    def report(self, result: Result) -> None: ...

    def command(self, *words: str, reading: bool = False) -> str:
        """One to run next, on the same target. With `reading`, also from the same inputs."""


def approve(policy: Policy, operator: Operator, preview: Preview) -> str:
    """Empty for yes, or the strategy to switch to. Raises RefusedError for no."""
    if operator.present and not policy.yes and (preview.others or not preview.refusal):
        choice = operator.choose(preview)
        if isinstance(choice, str):
            return choice
        if not choice:
            raise RefusedError(preview.refusal or DECLINED)
    if preview.refusal:
        raise RefusedError(preview.refusal)
    if policy.yes:
        _approve_unattended(policy, operator, preview)
    elif not operator.present:
        risk = preview.fix.risk
        flags = "--yes" if risk is Risk.SAFE else f"--yes --max-risk {risk.value}"
        raise RefusedError("There is no terminal to confirm at.", f"Run it from one, or add {flags}.")
    return ""


def _approve_unattended(policy: Policy, operator: Operator, preview: Preview) -> None:
    risk = preview.fix.risk
    if risk is Risk.IRREVERSIBLE and policy.everything:
        words = (
            "apply",
            preview.title,
            "--strategy",
            preview.fix.strategy,
            "--yes",
            "--max-risk",
            risk.value,
        )
        raise RefusedError(
            "--all never includes an irreversible fix.",
            f"To allow it: {operator.command(*words, reading=True)}",
        )
    if risk.rank > policy.max_risk.rank:
        raise RefusedError(
            f"It is {risk.value}, and --max-risk is {policy.max_risk.value}.",
            f"To allow it: --max-risk {risk.value}",
        )
    if preview.outside:
        raise RefusedError(
            f"It writes outside the namespace of -n: {some(preview.outside)}.",
            "Confirm it at a prompt, or name the finding by its id without -n.",
        )
    for target, owner in preview.owners:
        if owner.reconciles and not policy.override_owner:
            raise RefusedError(
                f"{owner.name} reconciles {target}.", "Change it there, or add --override-owner."
            )
