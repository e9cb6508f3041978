"""A TLS proxy in front of the API server that records requests and makes chosen ones go wrong.

It passes tokens and all other headers on. It cannot pass client certificates or `exec` streams.
"""

import json
import math
import ssl
import sys
import threading
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import urllib3

from e2e.lab import seal
from e2e.lab.commands import Commands

ALWAYS = math.inf
HOP_HEADERS = {"connection", "content-length", "host", "keep-alive", "transfer-encoding"}
REASONS = {410: "Expired", 500: "InternalError"}


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: urllib3.HTTPHeaderDict = field(repr=False)
    body: bytes = field(repr=False)
    write_number: int = 0  # from 1; 0 for what is not a write
    status: int | None = None  # of the answer, if there was one
    injected: bool = False

    @property
    def is_write(self):
        """Whether it is meant to change the cluster."""
        dry = "dryRun" in self.query or (self.method == "DELETE" and self.json.get("dryRun"))
        dry = dry or self.json.get("deleteOptions", {}).get("dryRun")
        return self.method not in ("GET", "HEAD") and not dry and not self.path.endswith("reviews")

    @property
    def json(self):
        """The body, if it is a JSON object."""
        return json.loads(self.body) if self.body.startswith(b"{") else {}

    @property
    def step(self):
        """What a retry has in common with its first attempt."""
        return self.method, self.path, self.json.get("metadata", {}).get("name")


def _status(outcome, code):
    return {"apiVersion": "v1", "kind": "Status", "metadata": {}, "status": outcome, "code": code}


def kill_before(exchange):
    exchange.kill_client()


def kill_after(exchange):
    exchange.forward().drain_conn()
    exchange.kill_client()


def drop_reply(exchange):
    exchange.forward().drain_conn()
    exchange.hang_up()


def refuse(code, message="injected by the lab's proxy"):
    """Answer with this error, as the API server would, without forwarding."""
    reason = REASONS.get(code) or HTTPStatus(code).phrase.replace(" ", "")
    body = {**_status("Failure", code), "reason": reason, "message": message}
    headers = {"Retry-After": "1"} if code == 429 else {}
    return lambda exchange: exchange.answer(code, body, headers)


def swallow(exchange):
    """Answer 200 without forwarding: the write seems to work, and changes nothing."""
    request = exchange.seen
    if request.method == "PATCH":
        body = exchange.proxy.cluster.api.get(request.path)
    else:
        body = _status("Success", 200) if request.method == "DELETE" else request.json
    exchange.answer(200, body)


def first(callback):
    """Call `callback()`, then forward as usual."""

    def action(exchange):
        callback()
        exchange.relay()

    return action


# The ways in which one write can go wrong, for tests that try them all.
FAILURES = {
    "killed-before": kill_before,
    "killed-after": kill_after,
    "reply-lost": drop_reply,
    **{str(code): refuse(code) for code in (409, 429, 500)},
}


class Proxy(Commands):
    """Use as a context manager. Its `fixit`, `terminal` and `kubectl` go through the proxy."""

    def __init__(self, cluster):
        self.cluster = cluster
        self.requests = []
        self.upstream = urllib3.PoolManager(ca_certs=str(cluster.ca.cert), maxsize=16, retries=False)
        self._faults = []
        self._lock = threading.Lock()
        self._listener = _Listener(self)
        self.server = f"https://{seal.ADDRESS}:{self._listener.server_port}"

    def __enter__(self):
        threading.Thread(target=self._listener.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown()
        self._listener.server_close()
        self.upstream.clear()
        if self._listener.errors:
            raise self._listener.errors[0]

    def kubeconfig(self, user="admin", namespace=None):
        return self.cluster.kubeconfig(user, self.server, namespace)

    @property
    def writes(self):
        return [request for request in self.requests if request.write_number]

    @property
    def injected(self):
        """The requests that met a fault. Assert on it: a fault that never struck proves nothing."""
        return [request for request in self.requests if request.injected]

    def on(self, matches, action, times=1):
        """Do `action` in place of forwarding a request for which `matches(request)` holds."""
        self._faults.append(_Fault(matches, action, times))

    def on_write(self, number, action, times=1):
        """The same for the write with this number (from 1) and, if `times` allows, for its retries."""

        def matches(request):
            return request.write_number >= number and request.step == self.writes[number - 1].step

        self.on(matches, action, times)

    def reset(self):
        """Forget the faults and the requests; writes count from 1 again."""
        with self._lock:
            self._faults, self.requests = [], []

    def record(self, request):
        """Note a request, and return the action that it meets, if any."""
        with self._lock:
            if request.is_write:
                request.write_number = len(self.writes) + 1
            self.requests.append(request)
            for fault in self._faults:
                if fault.times > 0 and fault.matches(request):
                    fault.times -= 1
                    request.injected = True
                    return fault.action
        return None


@dataclass
class _Fault:
    matches: object
    action: object
    times: float


class _Listener(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, proxy):
        self.proxy, self.errors = proxy, []
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(*proxy.cluster.ca.server(seal.ADDRESS))
        super().__init__((seal.ADDRESS, 0), _Exchange)

    def finish_request(self, request, client_address):
        with self._tls.wrap_socket(request, server_side=True) as connection:
            super().finish_request(connection, client_address)

    def handle_error(self, request, client_address):
        """Either side may vanish. Any other error is a test's, and fails it when the proxy closes."""
        error = sys.exc_info()[1]
        if not isinstance(error, OSError | urllib3.exceptions.HTTPError):
            self.errors.append(error)


class _Exchange(BaseHTTPRequestHandler):
    """One client connection. An action gets it with the current request in `seen`."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _serve(self):
        self.proxy, url = self.server.proxy, urlsplit(self.path)
        headers = urllib3.HTTPHeaderDict(_end_to_end(self.headers))
        self.seen = Request(self.command, url.path, dict(parse_qsl(url.query)), headers, self._body())
        action = self.proxy.record(self.seen) or _Exchange.relay
        action(self)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _serve

    def forward(self):
        response = self.proxy.upstream.urlopen(
            self.command,
            self.proxy.cluster.server + self.path,
            body=self.seen.body or None,
            headers=self.seen.headers,
            preload_content=False,
            decode_content=False,
        )
        self.seen.status = response.status
        return response

    def relay(self):
        response = self.forward()
        self._send_head(response.status, [*_end_to_end(response.headers), ("Transfer-Encoding", "chunked")])
        for chunk in filter(None, response.stream(decode_content=False)):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    def answer(self, code, body, headers=None):
        self.seen.status, data = code, json.dumps(body).encode()
        standard = {"Content-Type": "application/json", "Content-Length": len(data)}
        self._send_head(code, {**standard, **(headers or {})}.items())
        self.wfile.write(data)

    def hang_up(self):
        self.close_connection = True

    def kill_client(self):
        self.proxy.kill_last_started()
        self.hang_up()

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while chunk := self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2]:
            body += chunk
        return body

    def _send_head(self, code, headers):
        self.send_response_only(code)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()


def _end_to_end(headers):
    return [(name, value) for name, value in headers.items() if name.lower() not in HOP_HEADERS]
