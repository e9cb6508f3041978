"""The archive that krew installs: the program with its own Python, in one folder."""

import gzip
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from release import REPOSITORY
from release.manifest import archive_name

HERE = Path(__file__).parent
ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64", "arm64": "arm64"}


def build(dist):
    """Build for this machine's platform, and return the archive's path."""
    if sys.platform not in ("linux", "darwin") or platform.machine() not in ARCHITECTURES:
        sys.exit("Archives are built on Linux and macOS, on amd64 and arm64. Elsewhere, install with pip.")
    archive = dist / archive_name(sys.platform, ARCHITECTURES[platform.machine()])
    with tempfile.TemporaryDirectory() as scratch:
        folder = _freeze(Path(scratch))
        shutil.copy(REPOSITORY / "LICENSE", folder)
        shutil.copyfile(HERE / "kubectl_complete-fixit", folder / "kubectl_complete-fixit")
        (folder / "kubectl_complete-fixit").chmod(0o755)
        # This command loads every rule, and fails if one was left out.
        subprocess.run([folder / "kubectl-fixit", "rbac"], check=True, stdout=subprocess.DEVNULL)
        dist.mkdir(exist_ok=True)
        pack(folder, archive)
    return archive


def pack(folder, archive):
    """Krew refuses links, so they are stored as copies. Times and owners are left out."""

    def anonymous(member):
        member.uid = member.gid = member.mtime = 0
        member.uname = member.gname = ""
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        return member

    with (
        gzip.GzipFile(archive, "wb", compresslevel=6, mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w", dereference=True) as tar,
    ):
        for path in sorted(folder.iterdir()):
            tar.add(path, path.name, filter=anonymous)


def _freeze(scratch):
    command = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", HERE / "kubectl-fixit.spec"]
    subprocess.run(
        [*command, "--workpath", scratch / "work", "--distpath", scratch],
        cwd=REPOSITORY,
        env=os.environ | {"PYTHONHASHSEED": "0", "PYINSTALLER_CONFIG_DIR": str(scratch / "cache")},
        check=True,
    )
    return scratch / "kubectl-fixit"
