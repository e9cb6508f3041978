"""A container that keeps exiting, for a reason that no other rule knows."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from kubectl_fixit.fixes.rollback import ROLLBACK, with_rollback
from kubectl_fixit.fixes.template import TEMPLATE_GRANTS
from kubectl_fixit.kube.containers import Instance, is_looping, last_lines, steady_seconds
from kubectl_fixit.kube.events import warnings_about
from kubectl_fixit.kube.failing import FAILING_KINDS, Failing, failing_containers
from kubectl_fixit.kube.prose import count, shorten
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.finding import Finding, Symptom, manual_fix
from kubectl_fixit.model.records.pods import Pod, Terminated
from kubectl_fixit.model.rule import Grant, Rule

_MOST_LOGS = 20  # Each goes through a kubelet, which may be slow to answer just now.
_LINES_SHOWN = 5
_KILLER = re.compile(r"(Liveness|Startup) probe failed")
_EXIT_CODES = {
    126: "its command cannot be executed",
    127: "its command was not found",
    132: "an illegal instruction, so the program may need another processor",
    134: "the program aborted",
    137: "it was killed, and no lack of memory was reported",
    139: "a segmentation fault",
    143: "it was told to stop",
}


def check(evidence: Evidence) -> Iterator[Finding]:
    looping = list(failing_containers(evidence, lambda instance: is_looping(evidence, instance)))
    logs = evidence.each(lambda found: last_lines(evidence, found[1]), looping[:_MOST_LOGS])
    pairs = zip_longest(looping, logs)
    yield from evidence.each(lambda pair: _finding(pair[0][0], pair[0][1], pair[1]), pairs)


def _finding(failing: Failing, instance: Instance, log: list[str] | None) -> Finding:
    end, pod = instance.last_end, instance.pod
    lines = (log or (end.message.splitlines() if end and not _never_started(end) else []))[-_LINES_SHOWN:]
    cause, advice = _cause(failing.evidence, instance, lines)
    read_log = f"Read the log: kubectl logs {pod.name} -n {pod.namespace} -c {instance.name} --previous"
    keep = "Do not delete the pod first: its log goes with it."
    describe = f"Its log is empty. See its command and events: kubectl describe {pod.ref.kubectl}"
    manual = manual_fix(advice, describe) if log == [] else manual_fix(advice, read_log, keep)
    return failing.finding(
        symptom=Symptom.CRASHING,
        summary=f"Container {instance.name} keeps crashing in {failing.how_many} "
        f"({count(instance.status.restart_count, 'restart')}).",
        cause=cause + (f" Its last line: {shorten(lines[-1])}" if lines else ""),
        facts=[f"Log: {shorten(line)}" for line in lines if len(lines) > 1],
        fixes=with_rollback(failing, manual, steady_seconds=steady_seconds(instance)),
    )


def _cause(evidence: Evidence, instance: Instance, lines: list[str]) -> tuple[str, str]:
    """Why it ends, and what to do about it."""
    end = instance.last_end
    if end is None:
        return "The kubelet has not said how it ends.", "find out why the program stops"
    if "exec format error" in " ".join((end.message, *lines)):
        return (
            f"{instance.spec.image} cannot run on the processor of {instance.pod.spec.node_name}, "
            "or its start script has no #! line.",
            "use an image built for the node's architecture",
        )
    if _never_started(end):
        words = end.message.rpartition("container process")[2].lstrip(": ")
        return f"It cannot be started: {shorten(words)}", "correct the command, or the image"
    if end.exit_code in (0, 137, 143) and (probe := _failed_probe(evidence, instance)):
        return f"The kubelet stops it. {probe}", "correct the probe, or give the program longer to start"
    after = f" after {instance.lifetime:.0f}s" if instance.lifetime >= 1 else ""
    if end.exit_code == 0:
        return (
            f"It exits with code 0{after}, and this kind of pod always restarts it.",
            "keep the program in the foreground, or run one-off work as a Job",
        )
    meaning = "out of memory" if end.reason == "OOMKilled" else _EXIT_CODES.get(end.exit_code)
    return (
        f"It exits with code {end.exit_code}{after}" + (f": {meaning}." if meaning else "."),
        "correct what makes the program stop",
    )


def _never_started(end: Terminated) -> bool:
    return end.reason in ("StartError", "ContainerCannotRun")


def _failed_probe(evidence: Evidence, instance: Instance) -> str:
    events = warnings_about(evidence, instance.pod, "Unhealthy")
    return next((shorten(event.message) for event in events if _KILLER.match(event.message)), "")


RULE = Rule(
    name="crash-loop",
    title="A container keeps exiting",
    cause="The program ends soon after each start, and the kubelet waits ever longer before it tries again. "
    "Where another rule knows why, such as `oom-killed` or `probe-port`, only that rule reports it.",
    evidence="A container in `CrashLoopBackOff`, or caught between two back-offs. The finding gives the exit "
    "code, a probe that kills it, and the last lines of the failed run's log. One log is read for each "
    f"workload, for at most {_MOST_LOGS} workloads.",
    healthy="Old restarts on a pod that has run well since, a single restart, finished Jobs, and pods that a "
    "rollout is already replacing.",
    strategies={"rollback": ROLLBACK},
    check=check,
    reads=(Pod,),
    consults=FAILING_KINDS,
    spans_kinds=True,
    reads_also=(Grant("", "pods/log", "get"),),
    writes=TEMPLATE_GRANTS,
)
