"""For each finding: plan, show, approve, check again, and write."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import msgspec

from kubectl_fixit import __version__
from kubectl_fixit.access.store import new_run_id
from kubectl_fixit.engine.approval import Operator, Policy, Result, approve
from kubectl_fixit.engine.execute import Execution
from kubectl_fixit.engine.guards import check, ensure_unchanged
from kubectl_fixit.engine.preview import Preview, preview
from kubectl_fixit.engine.results import recorded, refused
from kubectl_fixit.engine.select import Selection, examine, objects_of
from kubectl_fixit.engine.session import Session
from kubectl_fixit.model.errors import FixitError, RefusedError
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Severity, manual_fix
from kubectl_fixit.model.run import FixRecord, Outcome, Run
from kubectl_fixit.model.source import utc_now
from kubectl_fixit.model.steps import RUN_ID
from kubectl_fixit.rules import catalogue

FAILED = (Outcome.ROLLED_BACK, Outcome.UNVERIFIED, Outcome.UNFINISHED, Outcome.UNDO_UNFINISHED)


@dataclass(frozen=True)
class Job:
    """One finding to fix, and how."""

    finding: Finding
    strategy: str = ""  # Empty for the finding's default.
    values: Mapping[str, str] = field(default_factory=dict)
    digest: str = ""  # From a plan: only this very change will do.


class GoneError(Exception):
    """The fault is no longer there."""


def jobs_for(
    findings: Sequence[Finding], selection: Selection, strategy: str, values: Mapping[str, str]
) -> tuple[list[Job], list[Finding]]:
    """Also the causes of what was named: naming an effect does not approve the fix of its cause."""
    chosen, causes = [], []
    for finding in sorted(findings, key=lambda each: not catalogue()[each.rule].fixed_first):
        if selection.named and not selection.names(finding.id, objects_of(finding)):
            causes.append(finding)
        elif finding.severity is not Severity.INFO or _note_is_wanted(finding, selection, strategy):
            chosen.append(finding)
    if values and len(chosen) > 1:
        raise FixitError(
            f"--set is for one finding, and {len(chosen)} are selected.", f"Name one, such as {chosen[0].id}."
        )
    return [Job(finding, strategy, values) for finding in chosen], causes


def _note_is_wanted(finding: Finding, selection: Selection, strategy: str) -> bool:
    """A note is fixed only when named, and a --strategy meant for its neighbours passes it by."""
    if finding.id in selection.ids and strategy:
        return True
    offered = [fix for fix in finding.fixes if strategy in ("", fix.strategy)]
    return bool(selection.named and offered and (strategy or offered[0].steps or offered[0].question))


class Applier:
    def __init__(self, session: Session, policy: Policy, operator: Operator, selection: Selection) -> None:
        self._session = session
        self._policy = policy
        self._operator = operator
        self._selection = selection
        self._first_is_current = True
        self._run: Run | None = None
        self.applied: list[tuple[Job, Result]] = []

    def apply(self, jobs: Sequence[Job]) -> list[Result]:
        """One at a time. A failure stops the rest, which were planned for a cluster in a better state."""
        failed = False
        for job in jobs:
            if failed:
                result = Result(_unplanned(job), Outcome.NOT_TRIED, "An earlier fix failed.")
            else:
                job, result = self._apply(job)
            failed |= result.outcome in FAILED
            self._operator.report(result)
            self.applied.append((job, result))
        return [result for _, result in self.applied]

    def _apply(self, job: Job) -> tuple[Job, Result]:
        shown = _unplanned(job)
        try:
            while True:
                shown = self.plan(job)
                if self._policy.dry_run != "client":
                    check(self._session, shown)
                self._operator.show(shown)
                if result := self._without_writing(shown):
                    return job, result
                if shown.fix.question:
                    job = replace(job, values={**job.values, **self._ask(shown.fix.question)})
                elif strategy := approve(self._policy, self._operator, shown):
                    job = replace(job, strategy=strategy)
                else:
                    return job, self._write(job, shown)
        except GoneError:
            return job, Result(shown, Outcome.NOT_NEEDED, "The fault has gone.")
        except FixitError as error:
            return job, refused(shown, error)

    def plan(self, job: Job) -> Preview:
        finding, evidence = self._current(job)
        fix = _chosen(finding, job.strategy)
        shown = preview(finding.id, finding.object, fix, evidence, self._selection.namespace)
        shown.summary = finding.summary
        shown.others = [] if job.digest else [each for each in finding.fixes if each is not fix]
        if job.digest and shown.digest != job.digest:
            raise stale(finding.id)
        return shown

    def _current(self, job: Job) -> tuple[Finding, Evidence]:
        first = self._session.first
        if self._first_is_current and job.values == first.given.values:
            return job.finding, first
        evidence = self._session.fresh(job.values)
        only_this = Selection(ids=frozenset({job.finding.id}), skip=self._selection.skip)
        diagnosis = examine(evidence, only_this)
        for finding in diagnosis.findings:
            if finding.id == job.finding.id:
                return finding, evidence
        if diagnosis.findings:
            raise RefusedError(f"It now follows from {diagnosis.findings[0].id}.", "Fix that instead.")
        if job.finding.rule not in diagnosis.ran or any(
            skip.blocking and "allowed" not in skip.reason for skip in diagnosis.skipped
        ):
            raise RefusedError(f"It could not be checked again: {diagnosis.skipped[0].reason}.")
        raise GoneError

    def _without_writing(self, shown: Preview) -> Result | None:
        fix = shown.fix
        if fix.risk is Risk.MANUAL or (self._policy.dry_run and fix.question):
            return Result(shown, Outcome.MANUAL, to_do=fix.manual)
        if self._policy.dry_run:
            return Result(shown, Outcome.REFUSED if shown.refusal else Outcome.PREVIEWED, shown.refusal)
        return None

    def _ask(self, question: Question) -> dict[str, str]:
        self._first_is_current = False
        if self._policy.yes or not self._operator.present or not (answer := self._operator.answer(question)):
            raise RefusedError(question.text, question.hint)
        return {question.key: answer}

    def _write(self, job: Job, shown: Preview) -> Result:
        with self._session.locked():
            self._first_is_current = False
            ensure_unchanged(self._session, shown)
            if not self._policy.yes:  # A person may have sat at the prompt for any length of time.
                self._confirm_still_right(job, shown)
            run = self._run = self._run or Run(
                id=new_run_id(), started=utc_now(), written_by=__version__, cluster=self._session.cluster
            )
            record = FixRecord(
                shown.title, job.finding.rule, shown.subject, _marked(shown.fix, run.id), shown.digest
            )
            run.fixes.append(record)
            Execution(self._session, run, record).forward()
            if not record.journal:
                run.fixes.pop()
        return recorded(self._session, self._operator, shown, run, record)

    def _confirm_still_right(self, job: Job, shown: Preview) -> None:
        again = self.plan(replace(job, strategy=shown.fix.strategy))
        if again.digest != shown.digest:
            raise RefusedError(
                "Things have changed since the preview.", "Run this again to see the new diff."
            )
        check(self._session, again)
        if again.refusal:
            raise RefusedError(again.refusal)


def cause_elsewhere(cause: Finding, operator: Operator) -> Result:
    to_do = (f"Fix the cause with: {operator.command('apply', cause.id, reading=True)}",)
    return Result(_unplanned(Job(cause)), Outcome.MANUAL, "What you named follows from this.", to_do=to_do)


def stale(finding_id: str) -> RefusedError:
    return RefusedError(
        f"The plan is stale: what {finding_id} relied on has changed since it was saved.",
        "Make a new one with: kubectl fixit apply --dry-run --save-plan FILE",
    )


def _chosen(finding: Finding, strategy: str) -> Fix:
    if not strategy:
        return finding.fixes[0] if finding.fixes else _no_fix(finding)
    for fix in finding.fixes:
        if fix.strategy == strategy:
            return fix
    offered = ", ".join(fix.strategy for fix in finding.fixes) or "none"
    raise RefusedError(f"The strategy {strategy} is not on offer here.", f"On offer: {offered}.")


def _no_fix(finding: Finding) -> Fix:
    return manual_fix("no fix without more evidence", *filter(None, [finding.next_command]))


def _unplanned(job: Job) -> Preview:
    finding = job.finding
    fix = next((fix for fix in finding.fixes if job.strategy in ("", fix.strategy)), _no_fix(finding))
    return Preview(finding.id, finding.object, fix, (), {}, finding.summary)


def _marked(fix: Fix, run_id: str) -> Fix:
    return msgspec.json.decode(msgspec.json.encode(fix).replace(RUN_ID.encode(), run_id.encode()), type=Fix)
