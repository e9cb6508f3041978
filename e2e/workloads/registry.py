"""A registry inside the sealed network that serves the lab's image.

Repositories under `private/` need a password, those under `limited/` are over their rate limit, and only the
tag `1` exists.
"""

import base64
import hashlib
import io
import json
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from e2e.lab import objects, seal
from e2e.lab.machine import image
from e2e.lab.machine.kubelet import CONTAINERD_CONFIG

PASSWORD = "correct-horse"
MANIFEST = "application/vnd.oci.image.manifest.v1+json"


def pull_secret(name, namespace, host, password=PASSWORD):
    config = json.dumps({"auths": {host: {"auth": _login(password)}}})
    return objects.secret(name, namespace, {".dockerconfigjson": config}, "kubernetes.io/dockerconfigjson")


@contextmanager
def registry(machine):
    """Yields its host and port, which the machine's runtime is told to reach without TLS."""
    with ThreadingHTTPServer((seal.ADDRESS, 0), _Handler) as server:
        server.contents = _contents(machine)
        host = f"{seal.ADDRESS}:{server.server_port}"
        settings = (
            '\n[plugins."io.containerd.grpc.v1.cri".registry]\n  config_path = "/etc/containerd/certs.d"\n'
        )
        machine.write(
            f"/etc/containerd/certs.d/{host}/hosts.toml",
            f'server = "http://{host}"\n[host."http://{host}"]\n',
        )
        machine.write(CONTAINERD_CONFIG, machine.read(CONTAINERD_CONFIG) + settings.encode())
        machine.restart("containerd")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        content = self.server.contents.get(self.path.partition("?")[0].rpartition("/")[2])
        if "/limited/" in self.path:
            self._answer(429, b'{"errors": [{"code": "TOOMANYREQUESTS"}]}')
        elif "/private/" in self.path and self.headers["Authorization"] != f"Basic {_login(PASSWORD)}":
            self._answer(401, b"", {"WWW-Authenticate": 'Basic realm="lab"'})
        elif content is None:
            self._answer(404, b"")
        else:
            self._answer(200, content, {"Content-Type": MANIFEST, "Docker-Content-Digest": _digest(content)})

    do_HEAD = do_GET

    def _answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def _contents(machine):
    archive = image.archive(machine.tree / "usr/bin/busybox", [])
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        config, layer = (tar.extractfile(name).read() for name in ("config.json", "layer.tar"))
    manifest = {
        "schemaVersion": 2,
        "mediaType": MANIFEST,
        "config": _descriptor("config.v1+json", config),
        "layers": [_descriptor("layer.v1.tar", layer)],
    }
    encoded = json.dumps(manifest).encode()
    return {"1": encoded} | {_digest(content): content for content in (encoded, config, layer)}


def _descriptor(kind, content):
    return {
        "mediaType": f"application/vnd.oci.image.{kind}",
        "digest": _digest(content),
        "size": len(content),
    }


def _digest(content):
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def _login(password):
    return base64.b64encode(f"robot:{password}".encode()).decode()
