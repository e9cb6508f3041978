"""The API server's objects as JSON, at whichever API version this server has."""

import threading
from datetime import timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import quote

from kubectl_fixit.access.connection import Connection
from kubectl_fixit.access.kubeconfig import ConnectionFlags
from kubectl_fixit.access.transport import ApiError, Query, Transport
from kubectl_fixit.model.records import KINDS, group_of, ref_of
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.source import utc_now
from kubectl_fixit.model.version import Version, parse_version

__all__ = ["Api", "ApiError", "Served"]

_FIRST_ANSWER_SECONDS = 15.0
_CLOCK_TOLERANCE = timedelta(seconds=2)  # The Date header has no fractions.


class Served(NamedTuple):
    api_version: str
    plural: str
    kind: str

    def path(self, namespace: str = "", name: str = "", subresource: str = "") -> str:
        parts = ("namespaces" if namespace else "", namespace, self.plural, name, subresource)
        return "/".join((_root(self.api_version), *(quote(part, safe=":") for part in parts if part)))


class Api:
    """Making one asks the server for its version, so a bad address or credential fails at once."""

    def __init__(self, flags: ConnectionFlags) -> None:
        self.connection = Connection(flags)
        self.transport = Transport(self.connection, flags.request_timeout)
        self.clock_offset = timedelta()
        self.version = self._ask_version()
        self._discovered: dict[str, list[Json]] = {}
        self._lock = threading.Lock()

    @property
    def has_dry_run(self) -> bool:
        """Older servers ignore `dryRun` and really write."""
        return self.version is not None and self.version >= (1, 13)

    def served(self, kind: type[Record]) -> Served | None:
        versions = kind.API.versions
        for version in versions:
            if len(versions) == 1 or any(
                each["name"] == kind.API.plural for each in self._resources(version)
            ):
                return Served(version, kind.API.plural, kind.__name__)
        return None

    def served_custom(self, group: str, name: str) -> Served | None:
        """Any resource, by its kind or its plural."""
        versions = ["v1"]
        if group:
            listing = self._get_or_none(f"/apis/{quote(group, safe='')}") or {}
            offered = (listing.get("preferredVersion"), *listing.get("versions", ()))
            versions = [each["groupVersion"] for each in offered if each]
        for version in versions:
            for each in self._resources(version):
                if name in (each["kind"], each["name"]) and "/" not in each["name"]:
                    return Served(version, each["name"], each["kind"])
        return None

    def locate(self, ref: Ref) -> Served:
        served = self._served_for(ref)
        if served is None:
            raise ApiError(404, f"this server has no {ref.kind} objects")
        return served

    def get(self, ref: Ref) -> Json | None:
        served = self._served_for(ref)
        return self._get_or_none(served.path(ref.namespace, ref.name)) if served else None

    def create(self, raw: Json, dry_run: bool = False) -> Json:
        ref = ref_of(raw)
        served = self.locate(ref)
        body = raw | {"apiVersion": served.api_version}
        return self.transport.json("POST", served.path(ref.namespace), self._query(dry_run), body)

    def patch(self, ref: Ref, operations: list[Json], subresource: str = "", dry_run: bool = False) -> Json:
        headers = {"Content-Type": "application/json-patch+json"}
        path = self._path(ref, subresource)
        return self.transport.json("PATCH", path, self._query(dry_run), operations, headers=headers)

    def replace(self, raw: Json, subresource: str = "", dry_run: bool = False) -> Json:
        return self.transport.json("PUT", self._path(ref_of(raw), subresource), self._query(dry_run), raw)

    def delete(
        self,
        ref: Ref,
        uid: str = "",
        resource_version: str = "",
        propagation: str = "Background",
        grace_seconds: int | None = None,
        dry_run: bool = False,
    ) -> None:
        options = self._delete_options(uid, resource_version, dry_run) | {"propagationPolicy": propagation}
        if grace_seconds is not None:
            options["gracePeriodSeconds"] = grace_seconds
        self.transport.json("DELETE", self._path(ref), self._query(dry_run), options)

    def evict(self, pod: Ref, uid: str, dry_run: bool = False) -> None:
        offered = next((each for each in self._resources("v1") if each["name"] == "pods/eviction"), {})
        eviction = {
            "apiVersion": f"policy/{offered.get('version', 'v1beta1')}",
            "kind": "Eviction",
            "metadata": {"name": pod.name, "namespace": pod.namespace},
            "deleteOptions": self._delete_options(uid, "", dry_run),
        }
        self.transport.json("POST", self._path(pod, "eviction"), self._query(dry_run), eviction)

    def allows(self, verb: str, ref: Ref, subresource: str = "") -> bool | None:
        """Whether our user may do this; None if the server will not say. A review stores nothing."""
        served = self.locate(ref)
        attributes = {
            "verb": verb,
            "group": group_of(served.api_version),
            "resource": served.plural,
            "subresource": subresource,
            "namespace": ref.name if ref.kind == "Namespace" else ref.namespace,
            "name": "" if verb == "create" and not subresource else ref.name,
        }
        review = {
            "apiVersion": "authorization.k8s.io/v1",
            "kind": "SelfSubjectAccessReview",
            "spec": {"resourceAttributes": attributes},
        }
        try:
            answer = self.transport.json(
                "POST", "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", body=review
            )
        except ApiError as error:
            if error.status in (0, 401):
                raise
            return None
        return bool(answer.get("status", {}).get("allowed"))

    def _served_for(self, ref: Ref) -> Served | None:
        known = None if ref.group else KINDS.get(ref.kind)
        return self.served(known) if known else self.served_custom(ref.group, ref.kind)

    def _path(self, ref: Ref, subresource: str = "") -> str:
        return self.locate(ref).path(ref.namespace, ref.name, subresource)

    def _query(self, dry_run: bool) -> Query:
        if dry_run and not self.has_dry_run:
            raise RuntimeError("a dry run was about to be sent to a server that would carry it out")
        return {"dryRun": "All"} if dry_run else {}

    def _delete_options(self, uid: str, resource_version: str, dry_run: bool) -> Json:
        preconditions = {
            key: value for key, value in (("uid", uid), ("resourceVersion", resource_version)) if value
        }
        # With a body, the server reads dryRun from it and ignores the query.
        dry = {"dryRun": ["All"]} if dry_run else {}
        return {"apiVersion": "v1", "kind": "DeleteOptions", "preconditions": preconditions, **dry}

    def _resources(self, api_version: str) -> list[Json]:
        with self._lock:
            if api_version not in self._discovered:
                self._discovered[api_version] = (self._get_or_none(_root(api_version)) or {}).get(
                    "resources"
                ) or []
            return self._discovered[api_version]

    def _get_or_none(self, path: str) -> Json | None:
        try:
            return self.transport.json("GET", path)
        except ApiError as error:
            if error.status == 404:
                return None
            raise

    def _ask_version(self) -> Version | None:
        try:
            response = self.transport.open("GET", "/version", patience=_FIRST_ANSWER_SECONDS)
        except ApiError as error:
            if error.status in (0, 401):
                raise
            if error.status == 403 and "impersonate" not in error.message:
                return None
            message = f"{self.connection.server} refused to give its version: {error.message}"
            raise ApiError(error.status, message, "Check the connection with: kubectl version") from error
        version = parse_version(
            self.transport.read(response).decode(errors="replace").partition('"gitVersion"')[2]
        )
        if version is None:
            raise self.transport.not_an_api_server()
        if date := response.headers.get("Date"):
            offset = parsedate_to_datetime(date) - utc_now()
            self.clock_offset = offset if abs(offset) > _CLOCK_TOLERANCE else timedelta()
        return version


def _root(api_version: str) -> str:
    return f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
