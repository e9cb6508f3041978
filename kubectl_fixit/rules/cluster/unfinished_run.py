"""What a run that was cut short left in the cluster, seen from any machine."""

from collections.abc import Iterator
from datetime import datetime, timezone

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Severity, manual_fix
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.rule import Rule
from kubectl_fixit.model.steps import RUN_ANNOTATION


def check(evidence: Evidence) -> Iterator[Finding]:
    in_use = {host.machine.name for host in evidence.hosts if host.machine.route == "node"}
    records: tuple[Record, ...] = (*evidence.all(Node), *evidence.all(Service), *evidence.all(Pod))
    for record in records:
        run = record.metadata.annotations.get(RUN_ANNOTATION)
        is_ours = isinstance(record, Pod) and record.spec.node_name in in_use
        if run and not is_ours and not record.deleting and evidence.has_lasted(_started(run, record)):
            yield _left_behind(record, run)


def _started(run: str, record: Record) -> datetime | None:
    try:
        return datetime.strptime(run[:15], "%Y%m%d-%H%M%S").replace(tzinfo=timezone.utc)
    except ValueError:
        return record.metadata.creation_timestamp


def _left_behind(record: Record, run: str) -> Finding:
    name = record.ref.kubectl
    unmark = f"Take the mark off: kubectl annotate {name} {RUN_ANNOTATION}-"
    if isinstance(record, Pod):
        summary, steps = "A pod for reaching a node was left behind.", [f"Delete it: kubectl delete {name}"]
    else:
        cordoned = isinstance(record, Node) and record.spec.unschedulable
        summary = f"Run {run} has not finished with it{', and it is cordoned' if cordoned else ''}."
        steps = ["On the machine that started the run, complete it: kubectl fixit apply"]
        steps += (
            [f"If that machine is lost and the cordon is the run's: kubectl uncordon {name}"]
            if cordoned
            else []
        )
        steps += [f"If that machine is lost, see to the object by hand. {unmark}"]
    return Finding(
        object=record.ref,
        severity=Severity.WARNING,
        summary=summary,
        cause=f"It carries {RUN_ANNOTATION}={run}, which a run takes away before it ends.",
        fixes=[manual_fix("complete the run, or clean up after it", *steps)],
    )


RULE = Rule(
    name="unfinished-run",
    title="A fix was cut short and left a cordon or an object",
    cause="""A run of `kubectl fixit apply` was killed or lost its connection. Its record is on the
    machine that started it, but its cordons and temporary objects carry its id, so they show from
    anywhere.""",
    evidence=f"A Node, Service or Pod has the annotation `{RUN_ANNOTATION}`.",
    healthy="A run that started less than `--min-age` ago.",
    check=check,
    reads=(Node, Service, Pod),
    spans_kinds=True,
)
