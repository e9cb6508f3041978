"""Claims, volumes and their classes."""

from msgspec import field

from kubectl_fixit.model.records.base import LabelSelector, ObjectReference, Part, Quantity, Record, Resource
from kubectl_fixit.model.records.pods import Resources


class StoragePhase(Part):
    phase: str = ""


class ClaimSpec(Part):
    storage_class_name: str | None = None  # Unset takes the default class; empty asks for none.
    volume_name: str = ""
    volume_mode: str = "Filesystem"
    access_modes: tuple[str, ...] = ()
    resources: Resources = field(default_factory=Resources)
    selector: LabelSelector | None = None


class PersistentVolumeClaim(Record):
    API = Resource("persistentvolumeclaims", ("v1",), aliases=("pvc",))

    spec: ClaimSpec = field(default_factory=ClaimSpec)
    status: StoragePhase = field(default_factory=StoragePhase)


class VolumeSpec(Part):
    storage_class_name: str = ""
    volume_mode: str = "Filesystem"
    access_modes: tuple[str, ...] = ()
    capacity: dict[str, Quantity] = {}
    claim_ref: ObjectReference | None = None
    persistent_volume_reclaim_policy: str = ""


class PersistentVolume(Record):
    API = Resource("persistentvolumes", ("v1",), False, aliases=("pv",))

    spec: VolumeSpec = field(default_factory=VolumeSpec)
    status: StoragePhase = field(default_factory=StoragePhase)


class StorageClass(Record):
    API = Resource("storageclasses", ("storage.k8s.io/v1",), False, aliases=("sc",))

    provisioner: str = ""
    volume_binding_mode: str = "Immediate"


class CSIDriver(Record):
    API = Resource("csidrivers", ("storage.k8s.io/v1", "storage.k8s.io/v1beta1"), False)
