"""The command line that we compute is the one that real systemd passes."""

import io
import tarfile

from e2e.lab import eventually
from e2e.lab.machine import Machine
from e2e.nodes import units
from kubectl_fixit.access.node import Hosts, NodeRequest
from kubectl_fixit.kube.edits.files import Files
from kubectl_fixit.kube.systemd.service import Service

NEEDS = ("machine",)
COUNT = 300
RECORDER = """#!/bin/sh
for word in "$0" "$@"; do printf '%s\\0' "$word"; done >"/run/passed/${0##*/}"
"""


def install(machine, files):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for path, text in files.items():
            entry = tarfile.TarInfo(path.lstrip("/"))
            entry.size, entry.mode = len(text.encode()), 0o755 if text == RECORDER else 0o644
            tar.addfile(entry, io.BytesIO(text.encode()))
    machine.run("tar -x -C /; mkdir /run/passed; systemctl daemon-reload", stdin=archive.getvalue())


def test_generated_units_get_the_arguments_that_we_compute():
    programs = {f"generated{number}": f"/opt/generated{number}" for number in range(COUNT)}
    sources = {name: units.generate(name, program) for name, program in programs.items()}
    everything = {path: text for files in sources.values() for path, text in files.items()}
    with Machine() as machine, Hosts(None, "", list) as hosts:
        install(machine, everything | dict.fromkeys(programs.values(), RECORDER))
        machine.run(f"systemctl start {' '.join(programs)}", check=False)
        eventually(lambda: not machine.run("systemctl list-units --no-legend --state=active 'generated*'"))

        [host], _ = hosts.open([NodeRequest("ssh", machine.name)])
        started, files = host.list_dir("/run/passed"), Files(host)
        assert len(started) > COUNT * 0.9, "systemd refused too many for this to prove much"
        for name in started:
            passed = host.read(f"/run/passed/{name}").decode().split("\0")[:-1]
            assert [word.text for word in Service(files, name).command] == passed, sources[name]
