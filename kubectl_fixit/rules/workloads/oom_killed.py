"""A container that the kernel kills at its memory limit."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import dropwhile

from kubectl_fixit.fixes.rollback import ROLLBACK, with_rollback
from kubectl_fixit.fixes.template import TEMPLATE_GRANTS, change_pod_spec
from kubectl_fixit.kube.containers import Instance, container_in, instances, is_looping, steady_seconds
from kubectl_fixit.kube.failing import FAILING_KINDS, Failing, failing_containers
from kubectl_fixit.kube.memory import CEILING_KINDS, MEBIBYTE, ceilings, limit_of, request_follows
from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.kube.pods import by_top_owner, top_owner
from kubectl_fixit.kube.prose import count
from kubectl_fixit.kube.quantities import milli, show
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Fix, Risk, Severity, Symptom, manual_fix
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import Job
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.rule import Rule

_SHORT_RUN = 3600
_RECENT = timedelta(days=1)  # Failed pods linger, and an old one is history.
_WORTH_TRYING = 1.1  # A smaller rise would restart every pod for next to nothing.


def check(evidence: Evidence) -> Iterator[Finding]:
    for failing, instance in failing_containers(evidence, lambda each: _keeps_running_out(evidence, each)):
        looping = is_looping(evidence, instance)
        yield failing.finding(
            *([Symptom.CRASHING] if looping else []),
            severity=Severity.CRITICAL if looping else Severity.WARNING,
            summary=f"Container {instance.name} runs out of memory in {failing.how_many} "
            f"({count(instance.status.restart_count, 'restart')}).",
            cause=_cause(instance),
            facts=[f"Its last run ended as OOMKilled after {instance.lifetime:.0f}s"],
            # Pods that work between kills are left for their controller to replace, one by one.
            fixes=_fixes(failing if looping else Failing(evidence, failing.owner), instance),
        )
    yield from _failed_jobs(evidence)


def _cause(instance: Instance) -> str:
    if limit := limit_of(instance):
        return f"It needs more than its limit of {show('memory', limit)}, or it leaks."
    node = instance.pod.spec.node_name
    return f"It has no memory limit of its own, so its pod's limit or node {node} ran out."


def _failed_jobs(evidence: Evidence) -> Iterator[Finding]:
    """With restartPolicy Never nothing restarts: each kill leaves a failed pod."""
    killed = [
        pod for pod in evidence.all(Pod) if pod.status.phase == "Failed" and _recent_kill(evidence, pod)
    ]
    for owner, pods in sorted(by_top_owner(evidence, killed).items()):
        last = max(pods, key=lambda pod: pod.metadata.creation_timestamp or evidence.now)
        if (instance := _recent_kill(evidence, last)) and _is_failing(evidence, owner, last, len(pods)):
            failing = Failing(evidence, owner, pods)
            yield failing.finding(
                severity=Severity.WARNING,
                summary=f"Container {instance.name} ran out of memory in {failing.how_many}, which failed.",
                cause=_cause(instance),
                facts=[f"Its last run ended as OOMKilled after {instance.lifetime:.0f}s"],
                fixes=_fixes(Failing(evidence, owner), instance),
            )


def _recent_kill(evidence: Evidence, pod: Pod) -> Instance | None:
    for instance in instances(pod) if pod.controller and pod.controller.kind == "Job" else ():
        end = instance.status.state.terminated
        if end and end.reason == "OOMKilled" and evidence.now - (end.finished_at or evidence.now) < _RECENT:
            return instance
    return None


def _is_failing(evidence: Evidence, owner: Ref, last: Pod, kills: int) -> bool:
    """Whether it has given up or keeps being killed, with no success since."""
    jobs = evidence.derived_in(owner.namespace, _jobs_by_owner).get(owner, [])
    since = list(dropwhile(lambda job: last.controller and job.name != last.controller.name, jobs))
    if not since:  # A dump without Jobs cannot show how one kill ended.
        return kills > 1 and not evidence.source.live
    if any(job.status.is_true("Complete") for job in since):
        return False
    return kills > 1 or since[0].status.is_true("Failed")


def _jobs_by_owner(evidence: Evidence, namespace: str) -> dict[Ref, list[Job]]:
    """Oldest first."""
    jobs: dict[Ref, list[Job]] = {}
    listed = evidence.within(Job, namespace)
    for job in sorted(listed, key=lambda each: each.metadata.creation_timestamp or evidence.now):
        jobs.setdefault(top_owner(evidence, job), []).append(job)
    return jobs


def _keeps_running_out(evidence: Evidence, instance: Instance) -> bool:
    end = instance.last_end
    if end is None or end.reason != "OOMKilled":
        return False
    if is_looping(evidence, instance):
        return True
    # Killed every so often, it is up most of the time: judge it until it outlives its last run.
    if instance.status.restart_count < 3 or end.finished_at is None:
        return False
    return (evidence.now - end.finished_at).total_seconds() < instance.lifetime < _SHORT_RUN


def _fixes(failing: Failing, instance: Instance) -> list[Fix]:
    if not limit_of(instance):
        return [
            manual_fix(
                "give the container a memory request that covers its use",
                f"See who uses the memory: kubectl describe node {instance.pod.spec.node_name}",
                "With a request, the scheduler reserves that much, and the kernel kills others first.",
            )
        ]
    raised = _raise_limit(failing, instance)
    others = with_rollback(failing, raised, steady_seconds=steady_seconds(instance)) if failing.pods else []
    return [raised, *(fix for fix in others if fix is not raised)]


def _raise_limit(failing: Failing, instance: Instance) -> Fix:
    limit = limit_of(instance)
    ceiling = min(ceilings(failing.evidence, failing.workload, instance), default=None)
    given = failing.evidence.given.values.get("memory")
    wanted = 2 * limit if given is None else milli(given)
    capped = ceiling is not None and ceiling.amount < wanted
    amount = (ceiling.amount if ceiling and capped else wanted) // MEBIBYTE * MEBIBYTE
    refusal = ""
    if given is not None and wanted // MEBIBYTE * MEBIBYTE <= limit:
        refusal = f"--set memory={given} is no quantity above the limit of {show('memory', limit)}."
    elif ceiling and capped and (given is not None or amount < limit * _WORTH_TRYING):
        refusal = f"There is no room for {show('memory', wanted)}: {ceiling.reason}."
    if refusal:
        return Fix(strategy="raise-limit", risk=Risk.DISRUPTIVE, summary="raise the limit", refusal=refusal)
    notes = [f"It cannot be doubled: {ceiling.reason}."] if ceiling and capped else []
    if given is None:
        notes.append(
            "The amount is a guess, and a leak will only take longer. Choose with --set memory=SIZE."
        )
    if request_follows(instance):
        notes.append("The request rises with the limit, as the two are equal now.")
    text = _quantity(amount)
    summary = f"raise the memory limit of {instance.name} from {show('memory', limit)} to {text}"
    values = _values(failing, instance, text)
    return change_pod_spec(failing, "raise-limit", summary, values, notes, steady_seconds(instance))


def _values(failing: Failing, instance: Instance, limit: str) -> dict[str, object]:
    path, container = container_in(failing.template_spec(), instance.name)
    if not container:
        return {}
    values: dict[str, object] = {f"{path}/resources/limits/memory": limit}
    stated = value_at(container, "/resources/requests/memory") is not None
    if request_follows(instance) and stated:
        values[f"{path}/resources/requests/memory"] = limit
    elif not request_follows(instance) and not stated:
        # It came from a LimitRange, whose default yields to a stated limit.
        values[f"{path}/resources/requests/memory"] = instance.spec.resources.requests["memory"]
    return values


def _quantity(amount: int) -> str:
    """As the server will store it, so that the written field compares equal."""
    size = amount // MEBIBYTE
    for unit in ("Mi", "Gi"):
        if size % 1024:
            return f"{size}{unit}"
        size //= 1024
    return f"{size}Ti"


RULE = Rule(
    name="oom-killed",
    title="A container keeps running out of memory",
    cause="The kernel kills a container that uses more memory than its limit. Kubernetes cannot tell a limit "
    "that is too low from a leak.",
    evidence="A container whose last run ended as `OOMKilled`, and that is in a crash loop (critical) or has "
    "restarted three times and has not yet outlived a last run of under an hour (warning). A Job that "
    "failed that way in the last day, with no success since, is a warning too.",
    healthy="One kill, or old ones, on a pod that has run well since. Exit code 137 alone, which is any "
    "`SIGKILL`.",
    strategies={
        "raise-limit": "Doubles the limit, or raises it as far as quotas, LimitRanges and the nodes allow "
        "(disruptive). `--set memory=SIZE` chooses the amount. The limit is never removed.",
        "rollback": ROLLBACK,
    },
    check=check,
    reads=(Pod,),
    consults=(*FAILING_KINDS, *CEILING_KINDS),
    spans_kinds=True,
    writes=TEMPLATE_GRANTS,
)
