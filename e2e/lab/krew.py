"""What the installation scenarios need from the network: krew, actionlint, and three builds."""

import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from e2e.lab import REPOSITORY, LabUnavailable, binaries

KREW_VERSION = "v0.4.3"
ACTIONLINT = binaries.Package("actionlint", "1.7.12", ("actionlint",))
SOURCES = ("kubectl_fixit", "release", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


def krew():
    return binaries.cache_dir() / f"krew-{KREW_VERSION}" / "krew"


def actionlint():
    return binaries.binary(ACTIONLINT.name, ACTIONLINT.version)


def builds():
    """Holds `source` (a copy, with its archive and manifest), and the environments `wheel` and `git`."""
    return binaries.cache_dir() / "builds"


def prepare():
    with ThreadPoolExecutor() as pool:
        for job in [
            pool.submit(_build_krew),
            pool.submit(binaries.install, [ACTIONLINT]),
            pool.submit(_build),
        ]:
            job.result()


def _build_krew():
    if krew().exists():
        return
    if not shutil.which("go"):
        raise LabUnavailable("`go` is not on PATH, and krew is built with it")
    # Unoptimised code compiles faster.
    command = ["go", "install", "-gcflags=all=-N -l", f"sigs.k8s.io/krew/cmd/krew@{KREW_VERSION}"]
    try:
        _run(*command, GOBIN=str(krew().parent), CGO_ENABLED="0")
    except RuntimeError as error:
        raise LabUnavailable(str(error)) from error


def _build():
    """From a copy of the working tree, which keeps the checkout's own manifest as it is."""
    stamp, wanted = builds() / "stamp", _fingerprint()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("lab: building the archive and the wheel", file=sys.stderr, flush=True)
    shutil.rmtree(builds(), ignore_errors=True)
    source = builds() / "source"
    for path in _source_files():
        (source / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPOSITORY / path, source / path)
    git = ["git", "-C", source, "-c", "user.name=Lab", "-c", "user.email=lab@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "Copy"]):
        _run(*git, *arguments)
    with ThreadPoolExecutor() as pool:
        bundled = pool.submit(_run, sys.executable, "-m", "release", "bundle", cwd=source)
        _install_with_pip(source)
        bundled.result()
    stamp.write_text(wanted)


def _install_with_pip(source):
    """The wheel brings its dependencies. The other environment borrows them, which saves a download."""
    _run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", builds(), source)
    with_dependencies = _install("wheel", *builds().glob("*.whl"))
    without = _install("git", "--no-deps", f"git+{source.as_uri()}")
    (without / "dependencies.pth").write_text(f"{with_dependencies}\n")


def _install(name, *arguments):
    """Install into a new environment, and return its site-packages."""
    environment = builds() / name
    _run(sys.executable, "-m", "venv", "--without-pip", environment)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    _run(*pip, "install", "--no-compile", *arguments)
    return next(environment.glob("lib/python*/site-packages"))


def _source_files():
    found = (path for name in SOURCES for path in [REPOSITORY / name, *(REPOSITORY / name).rglob("*")])
    files = (path.relative_to(REPOSITORY) for path in found if path.is_file())
    return sorted(path for path in files if "__pycache__" not in path.parts)


def _fingerprint():
    digest = hashlib.sha256(sys.version.encode())
    for path in _source_files():
        digest.update(bytes(path) + (REPOSITORY / path).read_bytes())
    return digest.hexdigest()


def _run(*command, cwd=None, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    done = subprocess.run(
        command, cwd=cwd or binaries.cache_dir(), env=environment, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"`{' '.join(map(str, command))}` failed:\n{(done.stdout + done.stderr)[-3000:]}")
