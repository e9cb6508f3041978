"""A service's environment and command line."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from kubectl_fixit.kube.edits.files import File, Files
from kubectl_fixit.kube.edits.traced import Traced, plain, standing_for
from kubectl_fixit.kube.machine import program_version
from kubectl_fixit.kube.systemd.envfile import NAME, Variable, variables
from kubectl_fixit.kube.systemd.unitfile import ADMIN_FOLDER, FOLDERS, service_settings, unit_files
from kubectl_fixit.kube.systemd.words import Dialect, Word, split
from kubectl_fixit.model.errors import HostError

_SPECIFIER = re.compile(r"%.")
_REFERENCE = re.compile(r"\$\$|\$\{([^}:]*)\}")
_CONTINUED_COMMENT = re.compile(r"^[ \t]*[#;].*\\\r?$", re.MULTILINE)
_NEIGHBOURS = ("kube", "etcd", "flannel", "containerd", "cri", "docker")
_ALWAYS_SHARED = ("/etc/environment", "/etc/kubernetes/config")  # Even in a tree that lacks the other units.


@dataclass(frozen=True)
class Service:
    files: Files
    unit: str  # Without ".service".

    @cached_property
    def settings(self) -> dict[str, list[Traced]]:
        return service_settings(unit_files(self.files, self.unit))

    @cached_property
    def environment_files(self) -> list[str]:
        """Paths or patterns, whether or not they exist."""
        values = (plain(self._specified(value)) for value in self.settings.get("EnvironmentFile", ()))
        return [path for value in values if (path := value.removeprefix("-")).startswith("/")]

    @cached_property
    def environment(self) -> dict[str, Variable]:
        """A file beats Environment=, whatever the order of the lines."""
        found = list(self._inline_variables())
        for pattern in self.environment_files:
            for file in self.files.matching(pattern):
                found += variables(file, self._comments_continue(file))
        unset = {word.text for word in self._words("UnsetEnvironment")}
        final = {each.name: each for each in found}
        return {
            name: each for name, each in final.items() if not {name, f"{name}={plain(each.value)}"} & unset
        }

    @cached_property
    def exec_start(self) -> list[Word]:
        """As written, before variables are expanded."""
        lines = self.settings.get("ExecStart") or [()]
        words = takewhile(lambda word: plain(word.written) != ";", split(lines[-1], Dialect.COMMAND))
        return [
            word._replace(
                chars=word.chars[1:] if plain(word.written) == r"\;" else self._specified(word.chars)
            )
            for word in words
        ]

    @cached_property
    def command(self) -> list[Word]:
        """The program, then the arguments that it receives."""
        if not self.exec_start:
            return []
        program, *arguments = self.exec_start
        prefix = program.text[: len(program.text) - len(program.text.lstrip("@-:+!"))]
        if ":" not in prefix:
            arguments = [each for word in arguments for each in self._expanded(word)]
        return [program._replace(chars=program.chars[len(prefix) :]), *arguments["@" in prefix :]]

    def shares(self, path: str) -> bool:
        """Whether another service reads this file too."""
        if path in _ALWAYS_SHARED or "/service.d/" in path:
            return True
        others = {
            name.removesuffix(".d").removesuffix(".service")
            for folder in FOLDERS
            for name in self.files.names(folder)
            if name.endswith((".service", ".service.d"))
            and (folder == ADMIN_FOLDER or name.startswith(_NEIGHBOURS))
        }
        return any(Service(self.files, other)._reads(path) for other in sorted(others - {self.unit}))

    def _reads(self, path: str) -> bool:
        with suppress(HostError):  # A unit that links out of a tree is not one that the tree runs.
            return any(
                each == path or ("*" in each and path in (file.path for file in self.files.matching(each)))
                for each in self.environment_files
            )
        return False

    def _words(self, key: str) -> Iterator[Word]:
        for value in self.settings.get(key, ()):
            yield from split(value, Dialect.ASSIGNMENTS)

    def _inline_variables(self) -> Iterator[Variable]:
        for word in self._words("Environment"):
            chars = self._specified(word.chars)
            name, equals, _ = plain(chars).partition("=")
            if equals and NAME.fullmatch(name):
                yield Variable(name, chars[len(name) + 1 :], chars[-1].file, chars[-1].end)

    def _expanded(self, word: Word) -> list[Word]:
        """`$NAME` alone is any number of words; `${NAME}` is always part of one."""
        if word.text.startswith("$") and word.text[1:2] not in ("{", "$"):
            name = word.text[1:]
            return [each._replace(variable=name) for each in split(self._value(name), Dialect.VARIABLE)]

        def meaning(found: re.Match[str], chars: Traced) -> Traced:
            return standing_for("$", chars) if found[0] == "$$" else self._value(found[1])

        names = [name for name in _REFERENCE.findall(word.text) if name]
        return [Word(_substituted(word.chars, _REFERENCE, meaning), word.written, "".join(names[:1]))]

    def _value(self, name: str) -> Traced:
        return self.environment[name].value if name in self.environment else ()

    def _specified(self, chars: Traced) -> Traced:
        def meaning(found: re.Match[str], written: Traced) -> Traced:
            return standing_for(self._specifier(found[0]), written)

        return _substituted(chars, _SPECIFIER, meaning)

    def _specifier(self, written: str) -> str:
        if written in ("%H", "%l"):
            name = (self.files.text("/proc/sys/kernel/hostname") or self.files.text("/etc/hostname")).strip()
            return name if written == "%H" else name.partition(".")[0]
        fixed = {"%%": "%", "%t": "/run", "%S": "/var/lib", "%E": "/etc", "%L": "/var/log", "%h": "/root"}
        names = {"%n": f"{self.unit}.service", "%N": self.unit, "%p": self.unit, "%i": "", "%u": "root"}
        return (fixed | names).get(written, written)

    def _comments_continue(self, file: File) -> bool:
        if not _CONTINUED_COMMENT.search(file.text):
            return False
        release = re.search(r"\d+", program_version(self.files, "systemctl", "systemd"))
        return not release or int(release[0]) < 254


def _substituted(
    chars: Traced, pattern: re.Pattern[str], meaning: Callable[[re.Match[str], Traced], Traced]
) -> Traced:
    result: Traced = ()
    at = 0
    for found in pattern.finditer(plain(chars)):
        result += chars[at : found.start()] + meaning(found, chars[found.start() : found.end()])
        at = found.end()
    return result + chars[at:]
