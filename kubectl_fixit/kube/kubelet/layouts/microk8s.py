"""MicroK8s, which keeps the kubelet's flags in a file, one to a line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kubectl_fixit.kube.edits.files import File
from kubectl_fixit.kube.edits.traced import trace, without_lines
from kubectl_fixit.kube.kubelet.flags import Flag, parse_flags
from kubectl_fixit.kube.kubelet.layouts.base import Layout
from kubectl_fixit.kube.systemd.words import Dialect, split

_SNAP = "/snap/microk8s/current/meta/snap.yaml"
_LINE = re.compile(r"^\ufeff?[ \t]*(-[^\r\n]*)", re.MULTILINE)


class MicroK8s(Layout):
    UNITS = ("snap.microk8s.daemon-kubelite", "snap.microk8s.daemon-kubelet")
    MARK = "/var/snap/microk8s/current/args/kubelet"

    @property
    def packaged_version(self) -> str:
        return "".join(re.findall(r"^version:.*", self.files.text(_SNAP), re.MULTILINE))

    def flags(self) -> Iterator[Flag]:
        file = self._file()
        for line in _LINE.finditer(file.text):
            for flag in parse_flags(list(split(trace(file, *line.span(1)), Dialect.VARIABLE))):
                yield replace(flag, removals=partial(_removals, flag))

    def additions(self, name: str, value: str) -> Iterator[File]:
        yield self._file().with_line(f"--{name}={value}")

    def _file(self) -> File:
        return self.files.read(self.MARK) or File(self.MARK, "")


def _removals(flag: Flag) -> Iterator[File]:
    first = flag.name_chars[0]
    yield without_lines(first.file, first.start, first.end)
    yield from flag.removals()
