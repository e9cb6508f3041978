"""A command's input and output in a pod, over the API server's WebSocket.

The `kubernetes` package's own stream client drops the impersonation headers and has no timeout, so this
opens the socket with the library underneath it.
"""

import contextlib
import json
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from kubectl_fixit.access.node.shell import last_line
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.ref import Ref

if TYPE_CHECKING:
    from kubectl_fixit.access.connection import Connection

_CONNECT_SECONDS = 20
_STDIN, _STDOUT, _STDERR, _STATUS = (bytes([number]) for number in range(4))


class ExecChannel:
    _socket: Any  # The library has types for only some of its methods.

    def __init__(self, connection: "Connection", pod: Ref, command: list[str]) -> None:
        import websocket
        from kubernetes.stream.ws_client import V4_CHANNEL_PROTOCOL, get_websocket_url, websocket_proxycare

        configuration = connection.configuration
        query = urlencode(
            {"command": command, "stdin": "true", "stdout": "true", "stderr": "true"}, doseq=True
        )
        path = f"/api/v1/namespaces/{pod.namespace}/pods/{pod.name}/exec?{query}"
        url = get_websocket_url(configuration.host.rstrip("/") + path)
        headers = [f"{name}: {value}" for name, value in connection.headers().items()]
        options = {"header": headers, "subprotocols": [V4_CHANNEL_PROTOCOL]}
        self._complaints = b""
        tls = connection.pool.connection_pool_kw["ssl_context"]
        self._socket = websocket.WebSocket(
            sslopt={"context": tls, "server_hostname": configuration.tls_server_name}
        )
        try:
            self._socket.connect(
                url, timeout=_CONNECT_SECONDS, **websocket_proxycare(options, configuration, url, None)
            )
        except websocket.WebSocketBadStatusException as error:
            reason = _message(error.resp_body or b"") or f"status {error.status_code}"
            if error.status_code in (401, 403):
                raise HostError(f"cannot run a command in {pod}: {reason}", "Use --ssh instead.") from None
            raise EOFError(reason) from None
        except (websocket.WebSocketException, OSError) as error:
            raise EOFError(str(error)) from None

    def send(self, data: bytes) -> None:
        import websocket

        try:
            self._socket.settimeout(_CONNECT_SECONDS)
            self._socket.send_binary(_STDIN + data)
        except (websocket.WebSocketException, OSError) as error:
            raise EOFError(str(error)) from None

    def receive(self, timeout: float) -> bytes:
        import websocket

        try:
            self._socket.settimeout(timeout)
            opcode, frame = self._socket.recv_data()
        except websocket.WebSocketTimeoutException:
            return b""
        except (websocket.WebSocketException, OSError):
            raise self._ended() from None
        stream, data = frame[:1], bytes(frame[1:])
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            raise self._ended()
        if stream == _STDERR:
            self._complaints += data
        elif stream == _STATUS and data:
            raise self._ended(_message(data))
        return data if stream == _STDOUT else b""

    def close(self) -> None:
        self._socket.close(timeout=0)
        with contextlib.suppress(OSError):
            self._socket.shutdown()

    def _ended(self, status: str = "") -> EOFError:
        return EOFError(last_line(self._complaints.decode(errors="replace")) or status or "the stream closed")


def _message(status: bytes) -> str:
    try:
        return str(json.loads(status).get("message", ""))
    except (ValueError, AttributeError):
        return last_line(status.decode(errors="replace"))
