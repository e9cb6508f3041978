"""Reading a list page by page into records, while the next page is already on its way."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import cache, partial
from typing import Any, Generic

import msgspec
from urllib3 import BaseHTTPResponse

from kubectl_fixit.access.transport import ApiError, Query, Transport
from kubectl_fixit.model.background import in_background
from kubectl_fixit.model.records.convert import to_record
from kubectl_fixit.model.records.sharing import Sharing
from kubectl_fixit.model.source import R

PAGE_SIZE = 1000
_RETRIES = 2
_HEAD_BYTES = 4096
_METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1, application/json"
_EARLY_TOKEN = re.compile(rb'\{"kind":"\w+","apiVersion":"[^"]+","metadata":\{[^{}]*?"continue":"([^"\\]+)"')


class _ListMetadata(msgspec.Struct):
    token: str = msgspec.field(default="", name="continue")


class _Page(msgspec.Struct, Generic[R]):
    items: list[R] | None = None
    metadata: _ListMetadata = msgspec.field(default_factory=_ListMetadata)


class Pager:
    def __init__(self, transport: Transport, on_progress: Callable[[int], None]) -> None:
        """`on_progress` is told how many objects have been read so far, of all kinds."""
        self._transport = transport
        self._on_progress = on_progress
        self._counts: dict[str, int] = {}

    def read(self, kind: type[R], path: str, query: Query) -> list[R]:
        """A token expires after some minutes. What follows it would be another snapshot, so start again."""
        for _ in range(_RETRIES):
            try:
                return self._read(kind, path, {**query, "limit": PAGE_SIZE})
            except ApiError as error:
                if error.status != 410:
                    raise
        return self._read(kind, path, query)

    def _read(self, kind: type[R], path: str, query: Query) -> list[R]:
        records: list[R] = []
        sharing = Sharing()
        for page in self._pages(kind, partial(self._ask, kind, path, query)):
            records += sharing.applied_to(page)
            self._counts[path] = len(records)
            self._on_progress(sum(self._counts.copy().values()))
        return records

    def _pages(self, kind: type[R], ask: Callable[[str], BaseHTTPResponse]) -> Iterator[list[R]]:
        ahead: dict[str, Future[BaseHTTPResponse]] = {}

        def download(token: str) -> bytes:
            response = ahead.pop(token).result() if token in ahead else ask(token)
            head = self._transport.read(response, _HEAD_BYTES)
            # The next token comes before the items, so the server can work on two pages at once.
            if (early := _EARLY_TOKEN.match(head)) and (following := early[1].decode()) not in ahead:
                ahead[following] = in_background(partial(ask, following))
            return head + self._transport.read(response)

        token = ""
        while True:
            page = self._decode(kind, _despite_drops(partial(download, token)))
            yield page.items or []
            if not (token := page.metadata.token):
                return

    def _ask(self, kind: type[R], path: str, query: Query, token: str) -> BaseHTTPResponse:
        # gzip loses no time even on loopback (docs/speed.md), so only the kubeconfig turns it off.
        plain = self._transport.connection.context.cluster.get("disable-compression")
        headers = {"Accept-Encoding": "identity" if plain else "gzip"}
        if kind.API.metadata_only:
            headers["Accept"] = _METADATA_ONLY
        page = {**query, "continue": token} if token else query
        return self._transport.open("GET", path, page, headers=headers)

    def _decode(self, kind: type[R], body: bytes) -> _Page[R]:
        try:
            try:
                page: _Page[R] = _decoder(kind).decode(body)
            except msgspec.ValidationError:  # Old servers write null for an empty list.
                whole = msgspec.json.decode(body)
                items = [to_record(kind, raw) for raw in whole.get("items") or ()]
                page = _Page(items, _ListMetadata(whole.get("metadata", {}).get("continue", "")))
        except msgspec.DecodeError as error:
            raise ApiError(0, f"the server's list of {kind.API.plural} is not valid: {error}") from error
        return page


def _despite_drops(download: Callable[[], bytes]) -> bytes:
    for _ in range(_RETRIES):
        try:
            return download()
        except ApiError as error:
            if error.reason != "Dropped":
                raise
    return download()


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(_Page[kind])
