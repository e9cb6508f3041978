"""Keeping what a dry run showed: --save-plan and --export."""

from collections.abc import Sequence
from pathlib import Path

from kubectl_fixit.cli.terminal import Terminal
from kubectl_fixit.engine import plans
from kubectl_fixit.engine.apply import Job
from kubectl_fixit.engine.approval import Result
from kubectl_fixit.engine.select import Selection
from kubectl_fixit.engine.session import Session
from kubectl_fixit.kube.prose import count, some
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.run import Outcome
from kubectl_fixit.render.diff import whole_diff
from kubectl_fixit.render.export import MASKED, exported


def save_plan(
    path: Path,
    session: Session,
    selection: Selection,
    applied: Sequence[tuple[Job, Result]],
    terminal: Terminal,
) -> None:
    ready = [
        plans.planned(job, each.preview, whole_diff(each.preview))
        for job, each in applied
        if each.outcome is Outcome.PREVIEWED
    ]
    plans.save_plan(path, session, selection, ready)
    terminal.say(f"Saved a plan of {count(len(ready), 'fix', 'fixes')} to {path}.")


def export(folder: Path, applied: Sequence[tuple[Job, Result]], terminal: Terminal) -> None:
    files = dict(file for _, each in applied for file in exported(each.preview))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content.encode(errors="surrogateescape"))
    except OSError as error:
        raise FixitError(
            f"Cannot write to {folder}: {error.strerror}.", "Choose another folder for --export."
        ) from error
    terminal.say(f"Wrote {count(len(files), 'patch file')} to {folder}.")
    if masked := [name for name in files if name.endswith(MASKED)]:
        terminal.note(f"Credentials are hidden in {some(masked)}: make that change by hand.")
