"""Reading a list page by page into records, while the next page is already on its way."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any, Generic

import msgspec
from urllib3 import BaseHTTPResponse

from kubectl_fixit.access.transport import ApiError, Query, Transport
from kubectl_fixit.model.records.convert import to_record
from kubectl_fixit.model.records.sharing import Sharing
from kubectl_fixit.model.source import R

PAGE_SIZE = 2000
_RESTARTS = 2
_HEAD_BYTES = 4096
_METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1, application/json"
_EARLY_TOKEN = re.compile(rb'\{"kind":"\w+","apiVersion":"[^"]+","metadata":\{[^{}]*?"continue":"([^"\\]+)"')


class _ListMetadata(msgspec.Struct):
    token: str = msgspec.field(default="", name="continue")


class _Page(msgspec.Struct, Generic[R]):
    items: list[R] | None = None
    metadata: _ListMetadata = msgspec.field(default_factory=_ListMetadata)


class Pager:
    def __init__(self, transport: Transport, compress: bool, on_page: Callable[[str, int], None]) -> None:
        self._transport = transport
        self._compress = compress
        self._on_page = on_page

    def read(self, kind: type[R], path: str, query: Query) -> list[R]:
        """A token expires after some minutes. What follows it would be another snapshot, so start again."""
        for _ in range(_RESTARTS):
            try:
                return self._read(kind, path, {**query, "limit": PAGE_SIZE})
            except ApiError as error:
                if error.status != 410 and error.reason != "Dropped":
                    raise
        return self._read(kind, path, query)

    def _read(self, kind: type[R], path: str, query: Query) -> list[R]:
        records: list[R] = []
        sharing = Sharing()
        for page in self._pages(kind, path, query):
            records += sharing.applied_to(page)
            self._on_page(kind.API.plural, len(records))
        return records

    def _pages(self, kind: type[R], path: str, query: Query) -> Iterator[list[R]]:
        headers = {"Accept-Encoding": "gzip" if self._compress else "identity"}
        if kind.API.metadata_only:
            headers["Accept"] = _METADATA_ONLY

        def ask(token: str) -> BaseHTTPResponse:
            return self._transport.open(
                "GET", path, {**query, "continue": token} if token else query, headers=headers
            )

        with ThreadPoolExecutor(1) as ahead:
            response = ask("")
            while True:
                # The token comes before the items, so the server can work on two pages at once.
                head = self._transport.read(response, _HEAD_BYTES)
                early = _EARLY_TOKEN.match(head)
                following: Future[BaseHTTPResponse] | None = (
                    ahead.submit(ask, early[1].decode()) if early else None
                )
                page = self._decode(kind, head + self._transport.read(response))
                yield page.items or []
                if not page.metadata.token:
                    return
                response = following.result() if following else ask(page.metadata.token)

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


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(_Page[kind])
