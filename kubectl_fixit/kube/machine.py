"""What a machine says of its services and programs."""

import re

from kubectl_fixit.kube.edits.files import Files
from kubectl_fixit.model.host import Host, Probe

SETTLED_SECONDS = 10  # A kubelet that is going to give up does so sooner.

_TICKS_PER_SECOND = 100  # USER_HZ, which the kernel keeps fixed for /proc.
_GIVING_UP = re.compile(
    r"command failed|[Ff]ailed to (run|parse|load|validate|set feature gates|start ContainerManager)"
    r"|unknown (shorthand )?flag|unknown command|level=fatal|^F\d{4} |^panic: "
    r"|Failed (at step|to locate executable)"
)


def unit_state(host: Host, unit: str) -> dict[str, str]:
    """Empty where it cannot be asked."""
    lines = (host.probe(Probe.UNIT_STATE, unit) or "").splitlines()
    return {key: value for key, _, value in (line.partition("=") for line in lines)}


def process_age(host: Host, pid: str) -> float | None:
    stat, uptime = host.read(f"/proc/{pid}/stat"), host.read("/proc/uptime")
    if not stat or not uptime:
        return None
    started = int(stat.rpartition(b")")[2].split()[19])
    return float(uptime.split()[0]) - started / _TICKS_PER_SECOND


def is_up(host: Host, unit: str) -> bool | None:
    """Active, and not merely between two crashes. None where it cannot be asked."""
    state = unit_state(host, unit)
    if "ActiveState" not in state:
        return None
    if state["ActiveState"] != "active":
        return False
    if state.get("NRestarts") == "0":
        return True
    return (process_age(host, state.get("MainPID", "0")) or 0) >= SETTLED_SECONDS


def fatal_line(journal: str) -> str:
    """The newest line in which a program said why it gave up."""
    return next((line.strip() for line in reversed(journal.splitlines()) if _GIVING_UP.search(line)), "")


def program_version(files: Files, program: str, *packages: str) -> str:
    """Text that holds a program's version: its own answer, else its package's. Empty if neither is there."""
    return files.host.probe(Probe.PROGRAM_VERSION, program) or package_version(files, *packages)


def package_version(files: Files, *packages: str) -> str:
    """From dpkg's database. rpm's is binary, and is not read."""
    for entry in re.split(r"\n\s*\n", files.text("/var/lib/dpkg/status")):
        fields = dict(re.findall(r"^\ufeff?(Package|Status|Version): *(.*?)\s*$", entry, re.MULTILINE))
        removed = fields.get("Status", "").endswith(("config-files", "not-installed"))
        if fields.get("Package") in packages and not removed:
            return str(fields.get("Version", "")).rpartition(":")[2]
    return ""
