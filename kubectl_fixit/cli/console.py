"""The operator of apply and undo: shows previews, asks, and prints the outcome."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

from kubectl_fixit.cli import exit_codes
from kubectl_fixit.cli.context import context_reminder, incomplete, next_command, target_line, unfinished_note
from kubectl_fixit.cli.inputs import Request
from kubectl_fixit.cli.options import Approval
from kubectl_fixit.cli.terminal import Terminal
from kubectl_fixit.engine.approval import Policy, Result
from kubectl_fixit.engine.diagnose import Diagnosis
from kubectl_fixit.engine.past_runs import unfinished
from kubectl_fixit.engine.preview import Preview
from kubectl_fixit.engine.session import Session
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.finding import Question, Risk
from kubectl_fixit.model.run import FixRecord, Outcome, Run, machines_of, writes_objects
from kubectl_fixit.render import documents
from kubectl_fixit.render.junit import junit, result_cases
from kubectl_fixit.render.previews import closing_text, preview_text, result_text
from kubectl_fixit.render.text import Style, one_line

_EXIT_CODES = {
    Outcome.MANUAL: exit_codes.FINDINGS,
    Outcome.REFUSED: exit_codes.REFUSED,
    Outcome.ROLLED_BACK: exit_codes.ROLLED_BACK,
    Outcome.UNVERIFIED: exit_codes.INCOMPLETE_FIX,
    Outcome.UNFINISHED: exit_codes.INCOMPLETE_FIX,
    Outcome.UNDO_UNFINISHED: exit_codes.INCOMPLETE_FIX,
}


def policy_of(approval: Approval) -> Policy:
    dry_run = "" if approval.dry_run == "none" else approval.dry_run
    return Policy(dry_run, approval.yes, Risk(approval.max_risk), approval.override_owner)


class Console:
    def __init__(self, request: Request, session: Session, terminal: Terminal, policy: Policy) -> None:
        self._request = request
        self._session = session
        self._terminal = terminal
        self._policy = policy
        self._for_people = request.output in ("table", "wide")
        # Whoever is asked must see the diff, even when stdout goes to a file.
        unseen = terminal.present and not (policy.yes or policy.dry_run or sys.stdout.isatty())
        self._stream: TextIO = sys.stdout if self._for_people and not unseen else sys.stderr
        self._style = Style.of(self._stream)

    @property
    def present(self) -> bool:
        return self._terminal.present

    def show(self, preview: Preview) -> None:
        if self._for_people or not self._policy.dry_run:
            self._terminal.say(preview_text(preview, self._style), self._stream)

    def choose(self, preview: Preview) -> bool | str:
        others = [fix.strategy for fix in preview.others]
        switch = f", or another fix: {', '.join(others)}" if others else ""
        self._terminal.say("")
        yes: tuple[str, ...]
        if preview.refusal:
            self._terminal.note(preview.refusal)
            prompt, yes = f"Skip it [Enter]{switch}:", ()
        elif preview.fix.risk is Risk.IRREVERSIBLE:
            self._terminal.say(
                self._terminal.style.prose(f"This cannot be undone on {self._where(preview)}.")
            )
            prompt, yes = f"To go on, type {preview.subject.name}{switch}:", (preview.subject.name,)
        else:
            prompt, yes = (
                f"Go ahead on {self._where(preview)}? [y/N{switch}]",
                ("y", "yes", "Y", "Yes", "YES"),
            )
        answer = self._terminal.ask(prompt)
        return answer in yes or (answer if answer in others else False)

    def answer(self, question: Question) -> str:
        return self._terminal.ask(
            f"{question.key} [{', '.join(question.choices) or 'type it'}; Enter to skip]:"
        )

    def report(self, result: Result) -> None:
        if text := result_text(result, self._style):
            self._terminal.say(f"\n{text}", self._stream)
        if reminder := context_reminder(self._request, "\n".join((result.message, *result.to_do))):
            self._terminal.say(self._style.prose(reminder, "  "), self._stream)

    def command(self, *words: str, reading: bool = False) -> str:
        return next_command(self._request, *words, reading=reading)

    def note_unfinished(self, run: Run, record: FixRecord) -> None:
        self._terminal.note(unfinished_note(self._request, self._session, run, record))

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """After Ctrl-C, name what was left half done."""
        try:
            yield
        except KeyboardInterrupt:
            with suppress(FixitError):
                for run, record in unfinished(self._session):
                    self._terminal.say("")
                    self.note_unfinished(run, record)
            raise

    def conclude(self, results: Sequence[Result], diagnosis: Diagnosis) -> int:
        request, dry_run = self._request, bool(self._policy.dry_run)
        codes = [
            _EXIT_CODES.get(each.outcome, exit_codes.OK)
            for each in results
            if not (dry_run and each.outcome is Outcome.MANUAL)
        ]
        if not diagnosis.complete and not request.scope.allow_incomplete:
            error = incomplete([skip for skip in diagnosis.skipped if skip.blocking])
            self._terminal.note(f"{error.message} {error.hint}")
            codes.append(exit_codes.ERROR)
        code = max(codes, default=exit_codes.OK)
        self._terminal.end_progress()
        if request.output in ("json", "yaml"):
            print(
                documents.encoded(
                    documents.result(results, diagnosis, self._session, dry_run, code), request.output
                )
            )
        elif request.output == "junit":
            print(junit({target_line(request, self._session): list(result_cases(results, diagnosis))}))
        elif request.output == "name":
            print("".join(f"{one_line(each.preview.title)}\n" for each in results), end="")
        elif not results:
            print("\nNothing to fix." if diagnosis.complete else "\nNothing to fix in what could be read.")
        elif closing := closing_text(results, dry_run, lambda run: self.command("undo", run)):
            print(f"\n{Style.of(sys.stdout).prose(closing)}")
        return code

    def _where(self, preview: Preview) -> str:
        cluster = self._session.cluster
        names = [machine.name for machine in machines_of(preview.fix)]
        if cluster and (writes_objects(preview.fix) or not names):
            names.insert(0, cluster.context or cluster.server)
        return " and ".join(names)
