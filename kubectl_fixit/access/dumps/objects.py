"""Finds the objects in a document, and decodes each straight into its record."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct, field

from kubectl_fixit.access.dumps.documents import HOW_TO_DUMP, SAVE_AGAIN, Document
from kubectl_fixit.access.dumps.old_versions import modernise, needs_modernising
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.records import KINDS, group_of, kind_of
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.convert import to_record, without_secret_values
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.version import Version, parse_version


class Stored(Struct, gc=False):
    """One object: its record, if its kind has one, and its JSON, which is decoded only on demand."""

    ref: Ref
    api_version: str
    revision: int  # Its resourceVersion; -1 for a manifest that no server has seen.
    json: Raw
    record: Record | None = None

    def whole(self) -> Json:
        raw: Json = _without_nulls(msgspec.json.decode(self.json))
        raw.update(apiVersion=self.api_version, kind=self.ref.kind)
        metadata = raw.setdefault("metadata", {})
        metadata["name"] = self.ref.name
        metadata.pop("namespace", None)
        if self.ref.namespace:
            metadata["namespace"] = self.ref.namespace
        return raw


class Listed(NamedTuple):
    """A list was seen, perhaps an empty one."""

    kind: type[Record] | None


class _Identity(Struct, rename="camel", gc=False):
    name: str | int | None = None
    generate_name: str | None = None
    namespace: str | int | None = None
    uid: str | int | None = None
    resource_version: str | int | None = None


class _Outline(Struct, rename="camel", gc=False):
    """Just enough to tell what a document is. Other files' fields of these names may hold anything."""

    kind: Any = None
    api_version: Any = None
    metadata: Raw = field(default_factory=Raw)
    items: Raw = field(default_factory=Raw)
    server_version: Any = None
    message: Any = None


_DOCUMENT: msgspec.json.Decoder[Any] = msgspec.json.Decoder(_Outline | list[Raw] | str | float | bool | None)
_ITEMS: msgspec.json.Decoder[list[Raw] | None] = msgspec.json.Decoder(list[Raw] | None)
_IDENTITY: msgspec.json.Decoder[_Identity | None] = msgspec.json.Decoder(_Identity | None)
_KINDS_IN_LOWER_CASE = {kind.lower(): kind for kind in KINDS}

Found = Stored | Listed | Version


def objects_in(document: Document, default_namespace: str) -> Iterator[Found]:
    try:
        yield from _Reader(document, default_namespace).read(document.json)
    except RecursionError as error:
        raise FixitError(f"{document.place()}: nested too deeply", HOW_TO_DUMP) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise FixitError(f"{document.place()}: not a Kubernetes object: {error}", HOW_TO_DUMP) from error


class _Reader(NamedTuple):
    document: Document
    default_namespace: str

    def read(self, json: Raw, item_kind: str = "", item_version: str = "") -> Iterator[Found]:
        outline = _DOCUMENT.decode(json)
        if isinstance(outline, list):
            for item in outline:
                yield from self.read(item)
        if not isinstance(outline, _Outline):
            return
        kind, api_version = _text(outline.kind) or item_kind, _text(outline.api_version) or item_version
        if outline.items and (kind.endswith("List") or not kind):
            yield from self._read_list(outline, kind, api_version)
        elif isinstance(outline.server_version, dict):
            yield from filter(None, [parse_version(str(outline.server_version.get("gitVersion")))])
        elif (kind, api_version) == ("Status", "v1") and outline.message:
            raise self._error(f"this is the server's error, not objects: {outline.message}", HOW_TO_DUMP)
        elif kind and (stored := self._read_object(json, outline, kind, api_version)):
            yield stored

    def _read_list(self, outline: _Outline, kind: str, api_version: str) -> Iterator[Found]:
        if api_version and not kind:  # kubectl writes a List's kind after its items.
            raise self._error("the list that starts here is cut short: it has no `kind`", SAVE_AGAIN)
        item_kind = kind.removesuffix("List")
        if kind:
            yield Listed(kind_of(item_kind, api_version))
        for item in _ITEMS.decode(outline.items) or ():
            yield from self.read(item, item_kind, api_version if item_kind else "")

    def _read_object(self, json: Raw, outline: _Outline, kind: str, api_version: str) -> Stored | None:
        is_event = kind == "Event" and group_of(api_version) == "events.k8s.io"
        known = kind_of(kind, "v1" if is_event else api_version)
        meant = _KINDS_IN_LOWER_CASE.get(kind.lower(), kind)
        if meant != kind and kind_of(meant, api_version):
            raise self._error(f"there is no kind {kind}", f"Write it as {meant}.")
        if not known and kind in KINDS and not group_of(api_version):
            hint = f"Write its apiVersion as {KINDS[kind].API.versions[0]}."
            raise self._error(f"there is no kind {kind} in apiVersion {api_version}", hint)
        identity = (_IDENTITY.decode(outline.metadata) if outline.metadata else None) or _Identity()
        name = str(identity.name or identity.generate_name or "")
        if known and not name:
            raise self._error(
                f"a {kind} has no metadata.name", "Add one. If the file is cut short, save it again."
            )
        if not name or not (known or api_version):
            return None  # Configuration, such as a kubeconfig or a Kustomization.
        namespace = str(identity.namespace or "")
        if not known:
            return Stored(
                Ref(kind, name, namespace, group_of(api_version)), api_version, _revision(identity), json
            )
        ref = Ref(kind, name, (namespace or self.default_namespace) if known.API.namespaced else "")
        stored = Stored(ref, api_version or known.API.versions[0], _revision(identity), json)
        try:
            stored.record = _decode(stored, known)
        except (msgspec.ValidationError, TypeError, AttributeError) as error:
            cause = (
                str(error).replace("`$.", "`")
                if isinstance(error, msgspec.ValidationError)
                else "wrong shape"
            )
            raise self._error(f"{ref} is not valid: {cause}", "Correct it, or leave it out.") from error
        return stored

    def _error(self, cause: str, hint: str) -> FixitError:
        return FixitError(f"{self.document.place()}: {cause}", hint)


def _decode(stored: Stored, kind: type[Record]) -> Record:
    """An object that has to be altered is stored again as altered."""
    is_secret = stored.ref.kind == "Secret"
    if not is_secret and not needs_modernising(stored.api_version):
        try:
            record = _decoder(kind).decode(stored.json)
        except msgspec.ValidationError:
            return to_record(kind, stored.whole())
        record.api_version = stored.api_version
        record.metadata.name, record.metadata.namespace = stored.ref.name, stored.ref.namespace
        return record
    raw = without_secret_values(stored.whole()) if is_secret else modernise(stored.whole())
    stored.json = Raw(msgspec.json.encode(raw))
    return to_record(kind, raw)


@cache
def _decoder(kind: type[Record]) -> msgspec.json.Decoder[Record]:
    return msgspec.json.Decoder(kind)


def _revision(identity: _Identity) -> int:
    version = str(identity.resource_version)
    if version.isdecimal() and len(version) < 30:
        return int(version)
    return 0 if identity.uid else -1


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_without_nulls(item) for item in value if item is not None]
    return value
