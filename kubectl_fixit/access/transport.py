"""One request to the API server: timeouts, retries that are safe, and errors that a person can act on."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

import urllib3
from urllib3.exceptions import HTTPError, NewConnectionError, SSLError
from urllib3.exceptions import TimeoutError as TransportTimeoutError

from kubectl_fixit.access.connection import Connection
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.ref import Json

_CONNECT_SECONDS = 5.0
_READ_SECONDS = 70.0  # A server gives up on a request after 60.
_ATTEMPTS = 6
_LONGEST_PAUSE = 10.0

Query = Mapping[str, str | int]


class ApiError(FixitError):
    """`status` is 0 where no answer came: a write may then have happened or not."""

    def __init__(self, status: int, message: str, hint: str = "", reason: str = "") -> None:
        super().__init__(message, hint)
        self.status = status
        self.reason = reason


class Transport:
    def __init__(self, connection: Connection, timeout: float | None) -> None:
        self.connection = connection
        self._timeout = timeout  # None for our defaults; 0, as in kubectl, for no limit.

    def json(
        self, method: str, path: str, query: Query | None = None, body: Any = None, **options: Any
    ) -> Json:
        data = self.read(self.open(method, path, query, body, **options))
        try:
            answer = json.loads(data)
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise self.not_an_api_server()
        return answer

    def open(
        self,
        method: str,
        path: str,
        query: Query | None = None,
        body: Any = None,
        headers: Mapping[str, str] | None = None,
        patience: float = _READ_SECONDS,
    ) -> urllib3.BaseHTTPResponse:
        """A successful response whose body is still to be read."""
        url = self.connection.server + path + (f"?{urlencode(query)}" if query else "")
        attempt = 0
        while True:
            attempt += 1
            try:
                response = self._send(method, url, body, headers or {}, patience)
            except ApiError as error:
                if method == "GET" and attempt < 3 and error.reason == "Dropped":
                    continue
                raise
            if response.status < 300:
                return response
            refusal = self._refusal(response)
            if response.status == 401 and attempt == 1 and self.connection.renew():
                continue
            pause = _pause(method, response, refusal, attempt)
            if pause is None:
                raise refusal
            time.sleep(pause)

    def read(self, response: urllib3.BaseHTTPResponse, amount: int | None = None) -> bytes:
        with self._translating():
            return response.read(amount, decode_content=True)

    def not_an_api_server(self) -> ApiError:
        return ApiError(
            0, f"{self.connection.server} does not answer as a Kubernetes API server.", "Check the address."
        )

    def _send(
        self, method: str, url: str, body: Any, extra: Mapping[str, str], patience: float
    ) -> urllib3.BaseHTTPResponse:
        headers = self.connection.headers()
        headers["Accept"] = "application/json, */*"
        if body is not None:
            headers["Content-Type"] = "application/json"
        headers.update(extra)
        limit = self._timeout
        timeout = urllib3.Timeout(
            connect=limit or _CONNECT_SECONDS, read=patience if limit is None else limit or None
        )
        with self._translating():
            # No retries here: urllib3 would repeat a DELETE whose reply was lost.
            return self.connection.pool.urlopen(
                method,
                url,
                body=None if body is None else json.dumps(body).encode(),
                headers=headers,
                timeout=timeout,
                retries=False,
                redirect=False,
                preload_content=False,
            )

    @contextmanager
    def _translating(self) -> Iterator[None]:
        server = self.connection.server
        try:
            yield
        except SSLError as error:
            detail = getattr(error.args[0], "verify_message", None) or error.args[0]
            hint = "Check the kubeconfig's certificates, or pass --certificate-authority."
            raise ApiError(0, f"TLS to {server} failed: {detail}", hint) from error
        except NewConnectionError as error:
            detail = getattr(error.__cause__, "strerror", None) or error
            hint = "Check the context, your network or VPN, and that the API server is up."
            raise ApiError(0, f"Cannot reach {server}: {detail}.", hint) from error
        except TransportTimeoutError as error:
            hint = "Check your network or VPN, or allow longer with --request-timeout."
            raise ApiError(0, f"{server} did not answer in time.", hint) from error
        except (HTTPError, OSError, ValueError) as error:
            hint = "Check the address, your network and any proxy, then try again."
            message = f"The connection to {server} failed ({type(error).__name__})."
            raise ApiError(0, message, hint, "Dropped") from error

    def _refusal(self, response: urllib3.BaseHTTPResponse) -> ApiError:
        text = self.read(response).decode(errors="replace")
        if response.status == 401:
            message = f"{self.connection.server} did not accept the credentials (401 Unauthorized)."
            return ApiError(401, message, "Log in again, or check --context, --user and --token.")
        try:
            status = json.loads(text)
            return ApiError(response.status, str(status["message"]), reason=str(status.get("reason", "")))
        except (ValueError, KeyError, TypeError):
            return ApiError(response.status, f"HTTP {response.status}: {' '.join(text.split())[:200]}")


def _pause(method: str, response: urllib3.BaseHTTPResponse, refusal: ApiError, attempt: int) -> float | None:
    """How long to wait before asking again; None not to. A throttled request was not carried out."""
    asked = response.headers.get("Retry-After", "")
    throttled = response.status == 429 and "disruption budget" not in refusal.message
    if attempt < _ATTEMPTS and (throttled or (method == "GET" and response.status >= 500 and asked)):
        return min(float(asked) if asked.isdigit() else 0.25 * 2**attempt, _LONGEST_PAUSE)
    return None
