"""The warnings about one object. They cost a request for each namespace, so ask only about suspects."""

from collections import defaultdict

from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.base import Record
from kubectl_fixit.model.records.cluster import Event

_Index = dict[tuple[str, str], list[Event]]


def warnings_about(evidence: Evidence, record: Record, *reasons: str) -> list[Event]:
    """Newest first, without those about an earlier object of the same name."""
    return [
        event
        for event in evidence.derived_in(record.namespace, _by_object).get((record.ref.kind, record.name), ())
        if (not reasons or event.reason in reasons)
        and (not record.metadata.uid or event.involved_object.uid in ("", record.metadata.uid))
    ]


def _by_object(evidence: Evidence, namespace: str) -> _Index:
    index: _Index = defaultdict(list)
    warnings = [event for event in evidence.within(Event, namespace) if event.type != "Normal"]
    for event in sorted(warnings, key=lambda each: (each.last_seen or evidence.now, each.name), reverse=True):
        index[event.involved_object.kind, event.involved_object.name].append(event)
    return index
