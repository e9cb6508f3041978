"""Which of the recorded runs belong to the cluster and the machines of this command."""

from kubectl_fixit.engine.session import Session
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.host import Machine
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.run import FixRecord, Run, machines_of


def unfinished(session: Session) -> list[tuple[Run, FixRecord]]:
    return [
        (run, record)
        for run in session.store.runs()
        for record in run.fixes
        if record.outcome.is_open and _is_here(session, run, record)
    ]


def newest_run(session: Session, server: str) -> Run:
    """`server` is the kubeconfig's, which tells a cluster's runs while it cannot be reached.

    No run that may be the one meant is passed over, even if it changed nothing: else a second undo,
    or one after a failed apply, would take back an older fix that works.
    """
    for run in session.store.runs():
        if session.first.hosts:
            sure = any(reached_as(session, machine) for machine in run.machines)
            possible = not run.machines and session.is_at(run.cluster)
        else:
            sure = _is_of_this_cluster(session, run) or (session.api is None and was_at(run, server))
            possible = run.cluster is None
        if sure:
            return run
        if possible:
            where = ", ".join(machine.flag for machine in run.machines) or run.cluster
            raise FixitError(
                f"The newest run, {run.id}, was made on {where}, which may not be what you mean.",
                "Name the run to undo. List them with: kubectl fixit history",
            )
    raise FixitError(
        f"No run for this target is recorded in {session.store.folder}.",
        "Name a run, or give the node flag that it had. List them with: kubectl fixit history",
    )


def was_at(run: Run, server: str) -> bool:
    return run.cluster is None or server in ("", run.cluster.server)


def reached_as(session: Session, machine: Machine) -> Machine | None:
    """Clones share a machine id, a reinstalled node keeps its address, and a name depends on the cluster."""
    for host in session.first.hosts:
        ours = host.machine
        if ours.identity == machine.identity or (ours.flag, ours.machine_id) == (
            machine.flag,
            machine.machine_id,
        ):
            return ours
    return None


def _is_here(session: Session, run: Run, record: FixRecord) -> bool:
    machines = machines_of(record.fix)
    if machines and session.first.hosts:
        return any(reached_as(session, machine) for machine in machines)
    return _is_of_this_cluster(session, run)


def _is_of_this_cluster(session: Session, run: Run) -> bool:
    """A run made while the cluster was down does not name it, but its machines may be Nodes of it."""
    if run.cluster:
        return session.is_at(run.cluster)
    return session.api is None or any(
        _is_node(machine, node) for machine in run.machines for node in session.first.all(Node)
    )


def _is_node(machine: Machine, node: Node) -> bool:
    ids = {machine.machine_id, node.status.node_info.machine_id} - {""}
    return len(ids) < 2 and machine.name.partition(".")[0] == node.name.partition(".")[0]
