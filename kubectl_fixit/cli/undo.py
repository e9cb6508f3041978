"""kubectl fixit undo"""

from dataclasses import replace

from kubectl_fixit.access.store import Store
from kubectl_fixit.cli.console import Console, policy_of
from kubectl_fixit.cli.context import announce
from kubectl_fixit.cli.inputs import Request, open_session
from kubectl_fixit.cli.options import Approval
from kubectl_fixit.engine.diagnose import Diagnosis
from kubectl_fixit.engine.recover import Recovery, newest_run


def run(request: Request, approval: Approval, name: str) -> int:
    store = Store(request.state_dir)
    named = store.find(name) if name else None
    likely = named or next(iter(store.runs()), None)
    # Taking back a node's fix may be what brings the cluster back.
    request = replace(request, timeout=approval.timeout, cluster_optional=bool(likely and likely.machines))
    terminal, policy = request.terminal(), policy_of(approval)
    with open_session(request, terminal) as session:
        announce(request, session, terminal)
        past = named or newest_run(session)
        console = Console(request, session, terminal, policy)
        with console.interruptible():
            results = Recovery(session, policy, console, request.namespace).undo(past)
        return console.conclude(results, Diagnosis())
