"""The tables of removed flags and feature gates, held against real kubelets.

No kubelet starts here: each run ends at a flag that no release has, or at a config file that is not there.
"""

import re
import subprocess
from functools import cache

import pytest

from e2e.lab import binaries, seal
from kubectl_fixit.access.logs import scan_text
from kubectl_fixit.kube.kubelet.removed_flags import LABELS_RESTRICTED, REMOVED_FLAGS
from kubectl_fixit.kube.kubelet.removed_gates import GATES
from kubectl_fixit.kube.kubelet.verdict import LOCKED_GATE, RESERVED_LABEL, UNKNOWN_FLAG, UNKNOWN_GATE

SLOW = True
VERSIONS = {int(version.split(".")[1]): version for version in binaries.KUBELETS}
RELEASES = sorted(VERSIONS)
NO_CONFIG = "--config=/no/such/config"
# Linked into 1.9 from other components' libraries: no one passed these to a kubelet.
STRAYS = re.compile(
    r"ir-.*|loglevel|default-.*-toleration-seconds|allow-verification-with-non-compliant-keys"
)


def kubelet(release, *arguments):
    seal.require_sealed()
    program = binaries.binary("kubelet", VERSIONS[release])
    done = subprocess.run([program, *arguments], capture_output=True, text=True, timeout=60)
    return done.stdout + done.stderr


@cache
def usage(release):
    return kubelet(release, "--help")


def listed_flags(release):
    return {name.replace("_", "-") for name in re.findall(r"^\s+(?:-\w, )?--([\w-]+)", usage(release), re.M)}


def listed_gates(release):
    return set(re.findall(r"(\w+)=true\|false", usage(release)))


def knows_flag(release, name):
    """The usage text hides some flags that still work."""
    if name in listed_flags(release):
        return True
    output = kubelet(release, "--version", f"--{name}=1", "--no-such-flag")
    return not re.search(rf"unknown flag: --{name}(?![\w-])", output)


def refused_gates(release, values):
    """Each refused gate, with the name of the clue that its error matches."""
    refused = {}
    while rest := [f"{name}={str(value).lower()}" for name, value in values.items() if name not in refused]:
        output = kubelet(release, NO_CONFIG, f"--feature-gates={','.join(rest)}")
        clues = (UNKNOWN_GATE, LOCKED_GATE)
        named = {found["name"]: clue.name for clue in clues for found in re.finditer(clue.pattern, output)}
        if not named:
            assert "/no/such/config" in output
            break
        refused |= named
    return refused


def is_first_from(release, event):
    """Whether `release` is the oldest kubelet here that comes at or after `event`."""
    return event is not None and release == next((each for each in RELEASES if each >= event), None)


def is_last_before(release, event):
    return event is not None and release == max((each for each in RELEASES if each < event), default=None)


@pytest.mark.parametrize("release", RELEASES)
def test_a_flag_is_refused_from_the_release_in_the_table(release):
    gone = [name for name, removal in REMOVED_FLAGS.items() if is_first_from(release, removal.release)]
    last = [name for name, removal in REMOVED_FLAGS.items() if is_last_before(release, removal.release)]

    assert [name for name in gone if knows_flag(release, name)] == []
    assert [name for name in last if not knows_flag(release, name)] == []


def test_every_flag_that_left_is_in_the_table():
    ever = set().union(*map(listed_flags, RELEASES))
    unlisted = [name for name in ever - set(REMOVED_FLAGS) if not STRAYS.fullmatch(name)]

    assert [name for name in unlisted if not knows_flag(RELEASES[-1], name)] == []


def test_a_renamed_flag_has_its_new_name_when_the_old_one_goes():
    renamed = [removal for removal in REMOVED_FLAGS.values() if removal.renamed_to]

    for removal in renamed:
        release = next(each for each in RELEASES if each >= removal.release)
        assert knows_flag(release, removal.renamed_to), removal
    assert renamed


@pytest.mark.parametrize("release", RELEASES[1:])  # 1.9 has no --config to stop at.
def test_a_gate_is_locked_and_removed_from_the_releases_in_the_table(release):
    def exists(gate):
        return gate.removed is None or release < gate.removed

    gone = {name: gate.final for name, gate in GATES.items() if is_first_from(release, gate.removed)}
    locked = {
        name: not gate.final
        for name, gate in GATES.items()
        if is_first_from(release, gate.locked) and exists(gate)
    }
    # Some gates came and went between two of the kubelets here.
    known = {name: gate for name, gate in GATES.items() if gate.default_from <= release and exists(gate)}
    still_there = {name: gate.final for name, gate in known.items()}
    still_free = {
        name: not gate.final for name, gate in known.items() if is_last_before(release, gate.locked)
    }

    assert refused_gates(release, gone) == dict.fromkeys(gone, UNKNOWN_GATE.name)
    assert refused_gates(release, locked) == dict.fromkeys(locked, LOCKED_GATE.name)
    assert refused_gates(release, still_there) == {}
    assert refused_gates(release, still_free) == {}


def test_every_gate_that_left_is_in_the_table():
    ever = set().union(*map(listed_gates, RELEASES))
    unlisted = ever - set(GATES) - listed_gates(RELEASES[-1])

    assert UNKNOWN_GATE.name not in refused_gates(RELEASES[-1], dict.fromkeys(unlisted, True)).values()


@pytest.mark.parametrize("release", RELEASES[1:])
def test_the_kubelets_own_errors_are_recognised(release):
    def named(clue, *arguments):
        return {match.groups["name"] for match in scan_text(kubelet(release, *arguments), [clue]).find(clue)}

    label = "node-role.kubernetes.io/worker"
    refused_labels = named(RESERVED_LABEL, NO_CONFIG, f"--node-labels={label}=")

    assert named(UNKNOWN_FLAG, "--version", "--no-such-flag") == {"no-such-flag"}
    assert refused_labels == ({label} if release >= LABELS_RESTRICTED else set())
