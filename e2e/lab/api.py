"""A small client for raw JSON. It shares no code with the product, so that it can judge it."""

import json
from typing import NamedTuple

import urllib3

PATCH_TYPES = {
    "merge": "application/merge-patch+json",
    "json": "application/json-patch+json",
    "strategic": "application/strategic-merge-patch+json",
}


class ApiError(AssertionError):
    """A refusal by the server. As an AssertionError, it means "not yet" to `eventually`."""

    def __init__(self, request, status, message):
        super().__init__(f"{request}: {status} {message}")
        self.status, self.message = status, message


class Resource(NamedTuple):
    api_version: str
    kind: str
    plural: str
    namespaced: bool
    verbs: list[str]


class Api:
    """Objects are named by kind, name and namespace. A path such as "/version" can stand for a kind."""

    def __init__(self, server, ca, token):
        self._server = server
        self._headers = {"Authorization": f"Bearer {token}"}
        self._pool = urllib3.PoolManager(ca_certs=str(ca), maxsize=16, retries=False, timeout=120)
        self._discovered = {}
        self._kinds = {}

    def request(self, method, path, body=None, content_type="application/json", **query):
        """Return the decoded answer, or its text if it is not JSON."""
        response = self._open(method, path, body, content_type, query)
        is_json = "json" in response.headers.get("Content-Type", "")
        return json.loads(response.data) if is_json else response.data.decode()

    def get(self, kind, name=None, namespace=None, subresource=None):
        return self.request("GET", self.path(kind, name, namespace, subresource))

    def exists(self, kind, name=None, namespace=None):
        return self.unless_gone(self.get, kind, name, namespace) is not None

    def list(self, kind, namespace=None, **query):
        """The items; `query` takes `labelSelector` and `fieldSelector`."""
        return self.request("GET", self.path(kind, None, namespace), **query)["items"] or []

    def watch(self, kind):
        """Yield (event type, object) for what exists and every later change, until the server hangs up."""
        response = self._open("GET", self.path(kind), None, "application/json", {"watch": "true"}, True)
        try:
            for line in response:
                event = json.loads(line)
                yield event["type"], event["object"]
        finally:
            response.close()

    def create(self, body, namespace=None, **query):
        resource, body = self._adapt(body)
        namespace = namespace or body["metadata"].get("namespace", "default")
        return self.request("POST", _path(resource, None, namespace), body, **query)

    def replace(self, body, subresource=None):
        resource, body = self._adapt(body)
        metadata = body["metadata"]
        path = _path(resource, metadata["name"], metadata.get("namespace"), subresource)
        return self.request("PUT", path, body)

    def patch(self, kind, name=None, namespace=None, body=None, subresource=None, type=None):
        """A dict is a merge patch and a list a JSON patch, unless `type` says "strategic"."""
        content_type = PATCH_TYPES[type or ("merge" if isinstance(body, dict) else "json")]
        return self.request("PATCH", self.path(kind, name, namespace, subresource), body, content_type)

    def delete(self, kind, name=None, namespace=None, **options):
        """`options` are DeleteOptions, such as `gracePeriodSeconds=0`."""
        body = {"apiVersion": "v1", "kind": "DeleteOptions", **options}
        return self.request("DELETE", self.path(kind, name, namespace), body)

    @staticmethod
    def unless_gone(call, *arguments, **options):
        """The result of the call, or None for a 404."""
        try:
            return call(*arguments, **options)
        except ApiError as error:
            if error.status != 404:
                raise
            return None

    def path(self, kind, name=None, namespace=None, subresource=None):
        return kind if kind.startswith("/") else _path(self._resource(kind), name, namespace, subresource)

    def resources(self):
        """Every kind that the server has, each in its most stable version."""
        groups = sorted(self.request("GET", "/apis")["groups"], key=lambda g: g["name"] == "extensions")
        found = {}
        for api_version in ["v1", *(version for group in groups for version in _stable_first(group))]:
            for resource in self._discover(api_version):
                found.setdefault(resource.kind, resource)
        self._kinds = found
        return found

    def _resource(self, kind):
        resource = self._kinds.get(kind) or self.resources().get(kind)
        if not resource:
            self._discovered = {}  # a custom resource may have joined a known group
            resource = self.resources().get(kind)
        assert resource, f"the server has no kind {kind}"
        return resource

    def _adapt(self, body):
        """Where the server lacks the object's apiVersion, use the one that it has."""
        served = (r for r in self._discover(body["apiVersion"]) if r.kind == body["kind"])
        resource = next(served, None) or self._resource(body["kind"])
        return resource, {**body, "apiVersion": resource.api_version}

    def _discover(self, api_version):
        if api_version not in self._discovered:
            try:
                listed = self.request("GET", _prefix(api_version))["resources"]
            except ApiError:
                return []  # not served, or an aggregated API that is down
            self._discovered[api_version] = [
                Resource(api_version, r["kind"], r["name"], r["namespaced"], r["verbs"])
                for r in listed
                if "/" not in r["name"]
            ]
        return self._discovered[api_version]

    def _open(self, method, path, body, content_type, query, stream=False):
        response = self._pool.request_encode_url(
            method,
            self._server + path,
            fields=query,
            body=None if body is None else json.dumps(body),
            headers={**self._headers, "Content-Type": content_type},
            preload_content=not stream,
        )
        if response.status >= 400:
            raise ApiError(f"{method} {path}", response.status, _message(response.data))
        return response


def _message(data):
    try:
        return json.loads(data)["message"]
    except (ValueError, KeyError):
        return data.decode(errors="replace")


def _stable_first(group):
    versions = sorted(group["versions"], key=lambda version: not version["version"][1:].isdigit())
    return [version["groupVersion"] for version in versions]


def _prefix(api_version):
    return f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"


def _path(resource, name, namespace, subresource=None):
    scope = ["namespaces", namespace] if resource.namespaced and namespace else []
    return "/".join(filter(None, [_prefix(resource.api_version), *scope, resource.plural, name, subresource]))
