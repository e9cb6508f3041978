"""A node's files in a folder: a mounted disk or an unpacked report. Nothing in it is ever run."""

import contextlib
import errno
import fcntl
import os
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path

from kubectl_fixit.access.node.base import MAX_FILE_BYTES, TOO_LARGE, WritableHost
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.host import Machine, Probe

_MAX_LINKS = 40  # As in Linux.
# Dangling links to these are ordinary: a disk has no /run, and a report holds few programs and units.
_SYSTEM_FOLDERS = ("/dev/", "/run/", "/proc/", "/sys/", "/lib/", "/usr/", "/snap/")


class TreeHost(WritableHost):
    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise HostError(
                f"--node-root {root} is not a folder", "Name the folder that holds the node's etc/."
            )
        self._root = root
        self.machine = Machine("node-root", str(root), root.name, running=False)

    def read(self, path: str) -> bytes | None:
        with self._reporting("read", path):
            file = self._resolve(path)
            if file == self._root / "dev/null":
                return b""
            if not file.is_file():
                return None
            if file.stat().st_size > MAX_FILE_BYTES:
                raise self._failure("read", path, TOO_LARGE)
            return file.read_bytes()

    def list_dir(self, path: str) -> list[str]:
        with self._reporting("read", path):
            folder = self._resolve(path)
            return sorted(entry.name for entry in folder.iterdir()) if folder.is_dir() else []

    def probe(self, probe: Probe, argument: str = "") -> str | None:
        return None

    def check_writable(self, path: str) -> None:
        with self._reporting("write", path):
            file = self._writable_file(path)
            folder = next(parent for parent in file.parents if parent.is_dir())
            if os.statvfs(folder).f_flag & os.ST_RDONLY:
                raise self._failure("write", path, os.strerror(errno.EROFS))
            if not os.access(folder, os.W_OK):
                raise self._failure("write", path, os.strerror(errno.EACCES))

    def write(self, path: str, before: bytes | None, after: bytes | None) -> None:
        with self._reporting("write", path):
            file = self._writable_file(path)
            file.parent.mkdir(mode=0o755, parents=True, exist_ok=True)
            with _locked(file.parent):
                if self.read(path) != before:
                    raise self._changed(path)
                if after is None:
                    file.unlink(missing_ok=True)
                else:
                    _replace(file, after)

    def _writable_file(self, path: str) -> Path:
        file = self._resolve(path)
        if file == self._root / "dev/null" or (file.exists() and not file.is_file()):
            raise self._failure("write", path, "it is not a regular file")
        return file

    def _resolve(self, path: str) -> Path:
        """Follow links as the node would, with the tree as its root."""
        reached: list[str] = []
        ahead = path.split("/")
        for _ in range(_MAX_LINKS):
            link = self._walk(reached, ahead, path)
            if link is None:
                return self._root.joinpath(*reached)
            if link.startswith("/"):
                self._refuse_if_only_outside(path, link)
                reached.clear()
            ahead[:0] = link.split("/")
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))

    def _walk(self, reached: list[str], ahead: list[str], path: str) -> str | None:
        """Move names from `ahead` to `reached` up to the next link, and return what that link holds."""
        while ahead:
            name = ahead.pop(0)
            if name == "..":
                if not reached:
                    raise self._leads_out(path)
                reached.pop()
            elif name not in ("", "."):
                if (entry := self._root.joinpath(*reached, name)).is_symlink():
                    return str(entry.readlink())
                reached.append(name)
        return None

    def _refuse_if_only_outside(self, path: str, link: str) -> None:
        """A link to a place that the tree lacks is not "no such file": what it holds is unknown."""
        if not link.startswith(_SYSTEM_FOLDERS) and not os.path.lexists(self._root / link.lstrip("/")):
            raise self._leads_out(path)

    def _leads_out(self, path: str) -> HostError:
        return HostError(
            f"{path} leads by a link out of the tree {self._root}, so it was not followed",
            "Copy or mount what it points to inside the tree, or use --ssh.",
        )

    @contextlib.contextmanager
    def _reporting(self, verb: str, path: str) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:  # ValueError: a NUL in the path.
            raise self._failure(verb, path, getattr(error, "strerror", None) or str(error)) from None


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep another run from writing between our comparison and our rename."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # Some network file systems have no locks.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _replace(file: Path, content: bytes) -> None:
    descriptor, name = tempfile.mkstemp(prefix=".kubectl-fixit.", dir=file.parent)
    try:
        with os.fdopen(descriptor, "wb") as temporary:
            temporary.write(content)
            temporary.flush()
            _copy_attributes(file, descriptor)
            os.fsync(descriptor)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)


def _copy_attributes(file: Path, descriptor: int) -> None:
    """Owner, mode and extended attributes, among them the SELinux label and the ACL."""
    if not file.exists():
        os.fchmod(descriptor, 0o644)
        return
    old = file.stat()
    os.fchown(descriptor, old.st_uid, old.st_gid)
    os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
    for name in _attribute_names(file):
        os.setxattr(descriptor, name, os.getxattr(file, name))


def _attribute_names(file: Path) -> list[str]:
    try:
        return os.listxattr(file)
    except (AttributeError, OSError):  # macOS, or a file system with none.
        return []
