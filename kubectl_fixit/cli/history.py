"""kubectl fixit history"""

from pathlib import Path

from kubectl_fixit.access.store import Store
from kubectl_fixit.cli.terminal import Terminal
from kubectl_fixit.model.run import FixRecord, Run, machines_of
from kubectl_fixit.render import documents
from kubectl_fixit.render.tables import table
from kubectl_fixit.render.text import one_line


def show_history(state_dir: Path | None, output: str) -> None:
    store, terminal = Store(state_dir), Terminal()
    runs = store.runs()
    for error in store.unreadable:
        terminal.note(error.message)
    if output in ("json", "yaml"):
        print(documents.encoded(documents.history(runs), output))
    elif not runs:
        terminal.say(f"No runs are recorded in {store.folder}.")
    elif output == "name":
        print("\n".join(one_line(run.id) for run in runs))
    else:
        headers = ("RUN", "TARGET", "OUTCOME", "FINDING", "STRATEGY", "RECORD")[
            : None if output == "wide" else 4
        ]
        rows = [_row(store, run, record)[: len(headers)] for run in runs for record in run.fixes]
        print(table(headers, rows))


def _row(store: Store, run: Run, record: FixRecord) -> list[str]:
    cluster = (run.cluster.context or run.cluster.server) if run.cluster else ""
    target = ",".join(machine.name for machine in machines_of(record.fix)) or cluster
    cells = (
        run.id,
        target,
        record.outcome.value,
        record.finding,
        record.fix.strategy,
        str(store.path(run.id)),
    )
    return [one_line(cell) for cell in cells]
