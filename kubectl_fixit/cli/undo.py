"""kubectl fixit undo"""

from dataclasses import replace

from kubectl_fixit.access.kubeconfig import ConnectionFlags, choose_context
from kubectl_fixit.access.store import Store
from kubectl_fixit.cli.console import Console, policy_of
from kubectl_fixit.cli.context import announce
from kubectl_fixit.cli.inputs import Request, open_session
from kubectl_fixit.cli.options import Approval
from kubectl_fixit.engine.diagnose import Diagnosis
from kubectl_fixit.engine.past_runs import newest_run, was_at
from kubectl_fixit.engine.recover import Recovery


def run(request: Request, approval: Approval, name: str) -> int:
    store = Store(request.state_dir)
    named = store.find(name) if name else None
    server = "" if named or request.node_requests else _server(request)
    likely = named or next((each for each in store.runs() if was_at(each, server)), None)
    # Taking back a node's fix may be what brings the cluster back.
    optional = request.nodes.offline or bool(likely and likely.machines)
    request = replace(request, timeout=approval.timeout, cluster_optional=optional)
    terminal, policy = request.terminal(), policy_of(approval)
    with open_session(request, terminal) as session:
        announce(request, session, terminal)
        past = named or newest_run(session, server)
        console = Console(request, session, terminal, policy)
        with console.interruptible():
            results = Recovery(session, policy, console, request.namespace).undo(past)
        return console.conclude(results, Diagnosis())


def _server(request: Request) -> str:
    context = choose_context(ConnectionFlags(**request.kubectl._asdict()))
    return str(context.cluster.get("server", "")).rstrip("/")
