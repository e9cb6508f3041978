"""The one container image of the lab: a static busybox, under any number of names."""

import hashlib
import io
import json
import platform
import subprocess
import tarfile
from pathlib import Path

from e2e.lab.objects import IMAGE

SANDBOX_IMAGE = "registry.example.com/pause:1"
TAGS = (IMAGE, "registry.example.com/app:2")
IDLE = ["/bin/sh", "-c", "trap 'exit 0' TERM INT; sleep 86400 & wait"]


def archive(busybox: Path, tags: list[str]) -> bytes:
    """An archive as `docker save` writes it."""
    applets = subprocess.run([busybox, "--list"], check=True, capture_output=True, text=True).stdout.split()
    layer = _tar(
        {"bin/busybox": busybox.read_bytes(), "www/index.html": b"ok\n", "tmp/.keep": b""},
        links=[f"bin/{applet}" for applet in applets if applet != "busybox"],
    )
    config = {
        "architecture": {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()],
        "os": "linux",
        "config": {"Env": ["PATH=/bin"], "Cmd": IDLE},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{hashlib.sha256(layer).hexdigest()}"]},
    }
    manifest = [{"Config": "config.json", "RepoTags": tags, "Layers": ["layer.tar"]}]
    documents = {"config.json": json.dumps(config).encode(), "manifest.json": json.dumps(manifest).encode()}
    return _tar({**documents, "layer.tar": layer}, links=[])


def _tar(files: dict[str, bytes], links: list[str]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(content), 0o755
            tar.addfile(entry, io.BytesIO(content))
        for name in links:
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = tarfile.SYMTYPE, "busybox"
            tar.addfile(entry)
    return buffer.getvalue()
