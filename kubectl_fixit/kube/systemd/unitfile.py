"""Finding a unit's file and drop-ins, and reading their settings."""

import re
from collections.abc import Iterator

from kubectl_fixit.kube.edits.files import File, Files
from kubectl_fixit.kube.edits.traced import Traced, plain, standing_for, stripped, trace
from kubectl_fixit.kube.systemd.envfile import NOT_UTF8

ADMIN_FOLDER = "/etc/systemd/system"
VENDOR_FOLDERS = ("/usr/local/lib/systemd/system", "/usr/lib/systemd/system", "/lib/systemd/system")
FOLDERS = (ADMIN_FOLDER, "/run/systemd/system", *VENDOR_FOLDERS)  # The first to hold a name wins.

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\n\r|\r|\n|\Z)")


def is_installed(files: Files, unit: str) -> bool:
    """A partial tree may hold only its drop-ins."""
    return any({f"{unit}.service", f"{unit}.service.d"} & set(files.names(folder)) for folder in FOLDERS)


def is_enabled(files: Files, unit: str) -> bool:
    return f"{unit}.service" in files.names(f"{ADMIN_FOLDER}/multi-user.target.wants")


def unit_files(files: Files, unit: str) -> list[File]:
    """The unit's file, then its drop-ins in the order of their names. Nothing for a masked unit."""
    paths = [f"{folder}/{unit}.service" for folder in FOLDERS if f"{unit}.service" in files.names(folder)]
    main = next(filter(None, map(files.read, paths)), None)
    if main and not main.text:
        return []
    prefixes = [unit[: dash.end()] for dash in re.finditer("-", unit)]
    own = [f"{name}.service.d" for name in (unit, *reversed(prefixes))]
    places = [(folder, name) for folder in FOLDERS for name in own]
    drop_ins: dict[str, File] = {}
    for folder, name in (*places, *((folder, "service.d") for folder in FOLDERS)):
        if name in files.names(folder):
            for file in files.matching(f"{folder}/{name}/*.conf"):
                drop_ins.setdefault(file.path.rpartition("/")[2], file)
    return [*filter(None, [main]), *(drop_ins[name] for name in sorted(drop_ins))]


def service_settings(sources: list[File]) -> dict[str, list[Traced]]:
    """The values of each key of [Service]. An empty value forgets those before it."""
    settings: dict[str, list[Traced]] = {}
    for file in sources:
        section = ""
        for line in _logical_lines(file):
            text = plain(line)
            key, equals, _ = text.partition("=")
            if text.startswith("["):
                section = text
            elif section == "[Service]" and equals and not NOT_UTF8.search(text):
                value = stripped(line[len(key) + 1 :])
                settings[key.strip()] = [*settings.get(key.strip(), []), value] if value else []
    return settings


def _logical_lines(file: File) -> Iterator[Traced]:
    """Continued lines joined up. A comment is skipped even between them."""
    pending: Traced = ()
    for found in _LINE.finditer(file.text, int(file.text.startswith("\ufeff"))):
        text = found[1]
        if text.lstrip(" \t").startswith(("#", ";")):
            continue
        line = pending + trace(file, *found.span(1))
        if (len(text) - len(text.rstrip("\\"))) % 2:
            pending = line[:-1] + standing_for(" ", trace(file, found.end(1) - 1, found.end()))
        else:
            pending = ()
            yield stripped(line)
    yield stripped(pending)
