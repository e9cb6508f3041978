"""A live cluster as a source of evidence. What it cannot read is unknown, never absent."""

from collections.abc import Callable, Sequence
from datetime import datetime
from urllib.parse import quote

from kubectl_fixit.access.api import Api, ApiError
from kubectl_fixit.access.pages import Pager
from kubectl_fixit.model.records.convert import without_secret_values
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.source import ABSENT, UNKNOWN, Listing, Missing, R, Source, utc_now

_LOG_LIMITS: dict[str, str | int] = {"tailLines": 40, "limitBytes": 32 * 1024}
_KUBELET_SECONDS = 5.0  # These reads go through a kubelet, which may be the thing that is down.
_MOST_CUSTOM_OBJECTS = 500


class ClusterSource(Source):
    live = True

    def __init__(
        self, api: Api, own_namespace: str, on_progress: Callable[[int], None] = lambda total: None
    ) -> None:
        """`own_namespace` is read instead where the whole cluster may not be."""
        self.api = api
        self.version = api.version
        self._own_namespace = own_namespace
        self._pager = Pager(api.transport, on_progress)

    def now(self) -> datetime:
        return utc_now() + self.api.clock_offset

    def list(self, kind: type[R], namespace: str = "", labels: str = "", fields: str = "") -> Listing[R]:
        plural = kind.API.plural
        try:
            return Listing(self._read(kind, namespace, labels, fields), read=True, complete=True)
        except ApiError as error:
            if error.status != 403:
                return Listing(problem=f"cannot list {plural}: {error.message}")
        if kind.API.namespaced and not namespace:
            own = self.list(kind, self._own_namespace, labels, fields)
            if own.complete:
                problem = f"not allowed to list {plural} outside namespace {self._own_namespace}"
                return Listing(own.items, True, namespaces=frozenset({self._own_namespace}), problem=problem)
        return Listing(problem=f"not allowed to list {plural}")

    def _read(self, kind: type[R], namespace: str, labels: str, fields: str) -> Sequence[R]:
        served = self.api.served(kind)
        selectors = {"labelSelector": labels, "fieldSelector": fields or kind.API.field_selector}
        query = {name: value for name, value in selectors.items() if value}
        try:
            return self._pager.read(kind, served.path(namespace), query) if served else []
        except ApiError as error:
            if error.status == 404:  # The server has no such kind.
                return []
            raise

    def fetch(self, ref: Ref) -> Json | Missing:
        try:
            raw = self.api.get(ref)
        except ApiError:
            return UNKNOWN
        if raw is None:
            return ABSENT
        return without_secret_values(raw) if ref.kind == "Secret" else raw

    def list_custom(self, resource: str, namespace: str) -> Sequence[Json] | None:
        plural, _, group = resource.partition(".")
        try:
            served = None if (plural, group) == ("secrets", "") else self.api.served_custom(group, plural)
            if served is None:
                return None
            page = self.api.transport.json("GET", served.path(namespace), {"limit": _MOST_CUSTOM_OBJECTS})
        except ApiError:
            return None
        return [
            {"apiVersion": served.api_version, "kind": served.kind} | raw for raw in page.get("items") or ()
        ]

    def pod_log(self, pod: Ref, container: str, previous: bool) -> str | None:
        query = {"container": container, "previous": str(previous).lower(), **_LOG_LIMITS}
        transport = self.api.transport
        try:
            path = self.api.locate(pod).path(pod.namespace, pod.name, "log")
            return transport.read(transport.open("GET", path, query, patience=_KUBELET_SECONDS)).decode(
                errors="replace"
            )
        except ApiError:
            return None

    def kubelet_config(self, node: str) -> Json | None:
        path = f"/api/v1/nodes/{quote(node, safe='')}/proxy/configz"
        try:
            return self.api.transport.json("GET", path, patience=_KUBELET_SECONDS).get("kubeletconfig")
        except ApiError:
            return None

    def try_create(self, raw: Json) -> str | Missing | None:
        if not self.api.has_dry_run:
            return UNKNOWN
        try:
            self.api.create(raw, dry_run=True)
        except ApiError as error:
            return None if error.reason == "AlreadyExists" else error.message
        return None
