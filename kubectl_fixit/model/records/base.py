"""What every record shares."""

from datetime import datetime
from typing import ClassVar, NamedTuple

from msgspec import Struct, field

from kubectl_fixit.model.ref import Ref

Labels = dict[str, str]
Quantity = str | int | float


class Part(Struct, rename="camel", gc=False):
    """A slim view of part of an object. Records hold no cycles, so the collector can ignore them."""


class Resource(NamedTuple):
    """Where the API serves a kind."""

    plural: str
    versions: tuple[str, ...]  # Newest first; the first that the server has is used.
    namespaced: bool = True
    aliases: tuple[str, ...] = ()
    metadata_only: bool = False
    field_selector: str = ""


class OwnerReference(Part):
    kind: str = ""
    name: str = ""
    uid: str = ""
    api_version: str = ""
    controller: bool = False


class Metadata(Part):
    name: str = ""
    namespace: str = ""
    uid: str = ""  # Empty in a plain manifest, which describes nothing that runs.
    generation: int = 0
    labels: Labels = {}
    annotations: Labels = {}
    owner_references: tuple[OwnerReference, ...] = ()
    finalizers: tuple[str, ...] = ()
    creation_timestamp: datetime | None = None
    deletion_timestamp: datetime | None = None
    deletion_grace_period_seconds: int = 0


class ObjectReference(Part):
    kind: str = ""
    name: str = ""
    namespace: str = ""
    uid: str = ""


class StatusCondition(Part):
    type: str = ""
    status: str = ""
    reason: str = ""
    message: str = ""
    last_transition_time: datetime | None = None


class Conditioned(Part):
    conditions: tuple[StatusCondition, ...] = ()

    def condition(self, type_: str) -> StatusCondition | None:
        for condition in self.conditions:
            if condition.type == type_:
                return condition
        return None

    def is_true(self, type_: str) -> bool:
        condition = self.condition(type_)
        return condition is not None and condition.status == "True"


class Requirement(Part):
    key: str = ""
    operator: str = ""
    values: tuple[str, ...] = ()


class LabelSelector(Part):
    match_labels: Labels = {}
    match_expressions: tuple[Requirement, ...] = ()


class Record(Part):
    """One object, with only the fields that rules read. The class is named for its kind."""

    API: ClassVar[Resource]

    api_version: str = ""  # As written in a dump; a server's lists leave it out.
    metadata: Metadata = field(default_factory=Metadata)

    @property
    def name(self) -> str:
        return self.metadata.name

    @property
    def namespace(self) -> str:
        return self.metadata.namespace

    @property
    def ref(self) -> Ref:
        return Ref(type(self).__name__, self.metadata.name, self.metadata.namespace)

    @property
    def deleting(self) -> bool:
        return self.metadata.deletion_timestamp is not None

    @property
    def controller(self) -> OwnerReference | None:
        for owner in self.metadata.owner_references:
            if owner.controller:
                return owner
        return None
