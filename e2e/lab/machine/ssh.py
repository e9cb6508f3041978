"""The lab's ssh settings. ssh finds ~/.ssh whatever HOME says, so a wrapper on PATH names another file."""

import atexit
import contextlib
import functools
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

SUDO_USER = "ops"
PASSWORD_USER = "intern"  # may use sudo, but only with a password


@functools.cache
def folder() -> Path:
    """Create the key, the settings and the wrapper, and put the wrapper first on this process's PATH."""
    home = Path(tempfile.mkdtemp(prefix="lab-ssh-"))
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home / "key"], check=True)
    (home / "config").write_text(
        f"Include {home}/*.host\nUser {SUDO_USER}\nIdentityFile {home}/key\nIdentityAgent none\n"
        "StrictHostKeyChecking no\nUserKnownHostsFile /dev/null\nLogLevel ERROR\n"
        "KexAlgorithms curve25519-sha256\n"
    )
    wrapper = home / "ssh"
    wrapper.write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} -F {home}/config "$@"\n')
    wrapper.chmod(0o755)
    os.environ["PATH"] = f"{home}{os.pathsep}{os.environ['PATH']}"
    return home


def public_key() -> str:
    return (folder() / "key.pub").read_text()


@contextlib.contextmanager
def alias(name: str, address: str) -> Iterator[None]:
    """Let `ssh NAME` reach the address."""
    entry = folder() / f"{name}.host"
    earlier = entry.read_text() if entry.exists() else ""
    entry.write_text(f"Host {name}\n  HostName {address}\n")
    try:
        yield
    finally:
        entry.write_text(earlier)
