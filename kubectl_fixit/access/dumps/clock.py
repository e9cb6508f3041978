"""When a dump was taken: no earlier than the last thing that it says has happened."""

from collections.abc import Iterable, Iterator
from datetime import datetime

import msgspec
from msgspec import Raw, Struct


class _Times(Struct, rename="camel", gc=False):
    """Read at every level of an object. Deadlines, such as deletionTimestamp, are not among them."""

    creation_timestamp: datetime | None = None
    last_heartbeat_time: datetime | None = None
    last_transition_time: datetime | None = None
    last_update_time: datetime | None = None
    last_timestamp: datetime | None = None
    last_observed_time: datetime | None = None
    event_time: datetime | None = None
    started_at: datetime | None = None
    finished_at: datetime | None = None

    metadata: "_Times | None" = None
    spec: "_Lease | None" = None
    status: "_Times | str | None" = None  # A condition's is a word.
    series: "_Times | None" = None
    state: "_Times | None" = None
    last_state: "_Times | None" = None
    running: "_Times | None" = None
    terminated: "_Times | None" = None
    conditions: "list[_Times] | None" = None
    container_statuses: "list[_Times] | None" = None
    init_container_statuses: "list[_Times] | None" = None


class _Lease(Struct, rename="camel", gc=False):
    renew_time: datetime | None = None


def newest_time(objects: Iterable[Raw]) -> datetime | None:
    return max(_all_times(objects), default=None)


def _all_times(objects: Iterable[Raw]) -> Iterator[datetime]:
    decoder = msgspec.json.Decoder(_Times)
    for json in objects:
        try:
            parts: list[object] = [decoder.decode(json)]
        except (msgspec.DecodeError, RecursionError):  # A custom resource may use these names otherwise.
            continue
        for part in parts:
            if isinstance(part, datetime):
                if part.tzinfo:
                    yield part
            elif isinstance(part, Struct):
                parts += filter(None, msgspec.structs.astuple(part))
            elif isinstance(part, list):
                parts += part
