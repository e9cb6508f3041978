"""k3s and RKE2, which start the kubelet themselves from their own configuration."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from kubectl_fixit.kube.edits.documents import Document, parse
from kubectl_fixit.kube.edits.files import File
from kubectl_fixit.kube.kubelet.flags import Flag, name_and_value, parse_flags
from kubectl_fixit.kube.kubelet.layouts.base import Layout
from kubectl_fixit.kube.kubelet.layouts.entries import entry_flags

_ARGUMENTS = "kubelet-arg"
_PASSED_ON = ("node-ip", "resolv-conf")  # Their own options, which become the kubelet's flags.


class K3s(Layout):
    UNITS: ClassVar[tuple[str, ...]] = ("k3s", "k3s-agent")
    MARK = "/etc/rancher/k3s/config.yaml"

    @property
    def program(self) -> str:
        return "".join(word.text for word in self.service.command[:1])

    @property
    def is_server(self) -> bool:
        return not self.unit.endswith("agent") and "agent" not in (word.text for word in self.service.command)

    def option(self, name: str) -> list[Flag]:
        """The command line beats the files. A later file beats an earlier, unless its key ends in `+`."""
        found: list[Flag] = []
        for document in self._documents:
            if name in document.data:
                found = list(entry_flags(document, name))
            found += entry_flags(document, f"{name}+")
        return [flag for flag in self._command_line if flag.name == name] or found

    def flags(self) -> Iterator[Flag]:
        for name in _PASSED_ON:
            yield from self.option(name)
        for argument in self.option(_ARGUMENTS):
            name_chars, value_chars = name_and_value(argument.value_chars)
            if name_chars:
                yield replace(argument, name_chars=name_chars, value_chars=value_chars)

    def additions(self, name: str, value: str) -> Iterator[File]:
        if name in _PASSED_ON:
            yield self._documents[0].with_value(name, value)
            return
        for document in reversed(self._documents):
            for key in (f"{_ARGUMENTS}+", _ARGUMENTS):
                if (old := document.get(key)) is not None:
                    yield document.with_value(key, [*_listed(old), f"{name}={value}"])
        yield self._documents[0].with_value(_ARGUMENTS, [f"{name}={value}"])

    def regenerated(self, path: str) -> str:
        if path.endswith((".service", ".service.env")):
            return f"The install script writes {path} again at each upgrade: change its arguments too."
        return ""

    @cached_property
    def _command_line(self) -> list[Flag]:
        return list(parse_flags(self.service.command[1:]))

    @cached_property
    def _documents(self) -> list[Document]:
        named = [flag.value for flag in self._command_line if flag.name in ("config", "c")]
        path = named[-1] if named else self.MARK
        drop_ins = [file for file in self.files.matching(f"{path}.d/*") if _is_yaml(file.path.lower())]
        return [parse(file) for file in (self.files.read(path) or File(path, ""), *drop_ins)]


class RKE2(K3s):
    UNITS = ("rke2-server", "rke2-agent")
    MARK = "/etc/rancher/rke2/config.yaml"
    OWN_FLAGS = ("logtostderr", "alsologtostderr", "stderrthreshold", "log-file", "log-file-max-size")

    def regenerated(self, path: str) -> str:
        if path.endswith("50-rancher.yaml"):
            return f"Rancher writes {path} again: change the cluster's configuration there too."
        return ""


def _is_yaml(path: str) -> bool:
    return path.endswith((".yaml", ".yml"))


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
