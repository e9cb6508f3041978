"""All that a rule or a condition may know. Read-only, and each read is made once."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, TypeVar, cast

from kubectl_fixit.model.background import side_by_side
from kubectl_fixit.model.host import Host
from kubectl_fixit.model.logs import Logs
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.cluster import Event
from kubectl_fixit.model.records.convert import to_record
from kubectl_fixit.model.ref import Json, Ref
from kubectl_fixit.model.source import ABSENT, UNKNOWN, Listing, Missing, Source, utc_now
from kubectl_fixit.model.version import Version

R = TypeVar("R", bound=Record)
T = TypeVar("T")
U = TypeVar("U")

_PARALLEL_READS = 4  # Enough to hide latency, few enough for a server in trouble.


@dataclass(frozen=True)
class Given:
    """What the operator said on the command line."""

    min_age: timedelta = timedelta(seconds=60)
    kubelet_version: Version | None = None
    target_version: Version | None = None
    values: Mapping[str, str] = field(default_factory=dict)  # From --set.


@dataclass(frozen=True)
class Evidence:
    source: Source = field(default_factory=Source)
    logs: Logs = field(default_factory=Logs)
    hosts: Sequence[Host] = ()
    given: Given = field(default_factory=Given)
    _cache: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    _locks: dict[Hashable, threading.Lock] = field(default_factory=dict, repr=False)

    @cached_property
    def now(self) -> datetime:
        if self.source.live or any(host.machine.running for host in self.hosts):
            return (self.source.now() if self.source.live else None) or utc_now()
        return max((time for time in (self.source.now(), self.logs.newest) if time), default=utc_now())

    def has_lasted(self, since: datetime | None) -> bool:
        """Whether a state that began at `since` is too old to pass by itself."""
        return since is None or not self.given.min_age or self.now - since >= self.given.min_age

    def all(self, kind: type[R]) -> Listing[R]:
        return self._once(kind, lambda: self.source.list(kind))

    def within(self, kind: type[R], namespace: str, labels: str = "") -> Listing[R]:
        """One namespace's objects. `labels` is a selector that only saves work: filter them still."""
        if self.source.live and kind not in self._cache:
            return self._once((kind, namespace, labels), lambda: self.source.list(kind, namespace, labels))
        whole = self.all(kind)
        items = self._once((kind, "by namespace"), lambda: _by_namespace(whole)).get(namespace, [])
        return Listing(items, whole.read, whole.covers(namespace), problem=whole.problem)

    def get(self, kind: type[R], name: str, namespace: str = "") -> R | Missing:
        """Present, ABSENT or UNKNOWN. A dump may be partial, so what it lacks is UNKNOWN."""
        if listed := next((key for key in (kind, (kind, namespace, "")) if key in self._cache), None):
            listing: Listing[R] = self._cache[listed]
            index = self._once(
                (listed, "by name"), lambda: {(each.namespace, each.name): each for each in listing}
            )
            if found := index.get((namespace, name)):
                return found
            if listing.covers(namespace):
                return ABSENT
        raw = self.raw(Ref(kind.__name__, name, namespace))
        return raw if isinstance(raw, Missing) else to_record(kind, raw)

    def raw(self, ref: Ref) -> Json | Missing:
        """The whole object, which costs a request: for suspects only. Never change it."""
        return self._once(ref, lambda: self.source.fetch(ref) if ref.name else UNKNOWN)

    def custom(self, resource: str, namespace: str) -> Sequence[Json] | None:
        return self._once(
            ("custom", resource, namespace), lambda: self.source.list_custom(resource, namespace)
        )

    def events_of_reason(self, reason: str, namespace: str) -> Sequence[Event]:
        """Normal events too, which `all` and `within` do not ask a server for."""
        listing = self._once(
            (Event, reason, "in", namespace),
            lambda: self.source.list(Event, namespace, fields=f"reason={reason}"),
        )
        return [event for event in listing if event.reason == reason]

    def pod_log(self, pod: Ref, container: str, previous: bool = True) -> str | None:
        return self._once(
            ("log", pod, container, previous), lambda: self.source.pod_log(pod, container, previous)
        )

    def kubelet_config(self, node: str) -> Json | None:
        return self._once(("configz", node), lambda: self.source.kubelet_config(node))

    def derived(self, build: Callable[["Evidence"], T]) -> T:
        """An index or summary that several rules share, built once."""
        return self._once((build, *(host.machine for host in self.hosts)), lambda: build(self))

    def derived_in(self, namespace: str, build: Callable[["Evidence", str], T]) -> T:
        """Like `derived`, for an index of one namespace."""
        return self._once((build, "in", namespace), lambda: build(self, namespace))

    def each(self, work: Callable[[T], U], items: Iterable[T]) -> list[U]:
        """`work` on every item, in order. With a server, a few at a time, so that their requests overlap."""
        return side_by_side(work, items, _PARALLEL_READS) if self.source.live else list(map(work, items))

    def on(self, host: Host) -> "Evidence":
        """The same evidence, with this one machine."""
        return replace(self, hosts=(host,))

    def _once(self, key: Hashable, load: Callable[[], T]) -> T:
        if key not in self._cache:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._cache:
                    self._cache[key] = load()
        return cast("T", self._cache[key])


def _by_namespace(listing: Listing[R]) -> dict[str, list[R]]:
    groups: dict[str, list[R]] = defaultdict(list)
    for item in listing:
        groups[item.metadata.namespace].append(item)
    return groups
