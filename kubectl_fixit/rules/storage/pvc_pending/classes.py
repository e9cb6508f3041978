"""Which StorageClasses can give a claim a volume."""

from kubectl_fixit.kube.claims import NO_PROVISIONER, has_free_volume
from kubectl_fixit.model.evidence import Evidence
from kubectl_fixit.model.records.storage import CSIDriver, PersistentVolumeClaim, StorageClass

_DEFAULT_MARKS = (
    "storageclass.kubernetes.io/is-default-class",
    "storageclass.beta.kubernetes.io/is-default-class",
)
# From these releases on, a built-in provisioner only passes its work to a CSI driver.
_MIGRATED = {
    "kubernetes.io/aws-ebs": ("ebs.csi.aws.com", (1, 23)),
    "kubernetes.io/azure-disk": ("disk.csi.azure.com", (1, 23)),
    "kubernetes.io/azure-file": ("file.csi.azure.com", (1, 24)),
    "kubernetes.io/cinder": ("cinder.csi.openstack.org", (1, 21)),
    "kubernetes.io/gce-pd": ("pd.csi.storage.gke.io", (1, 23)),
    "kubernetes.io/vsphere-volume": ("csi.vsphere.vmware.com", (1, 25)),
}


def is_default(storage_class: StorageClass) -> bool:
    return any(storage_class.metadata.annotations.get(mark) == "true" for mark in _DEFAULT_MARKS)


def obstacle(evidence: Evidence, storage_class: StorageClass, claim: PersistentVolumeClaim) -> str:
    """Why this class cannot serve the claim. Empty if it may: not every provisioner registers itself."""
    if has_free_volume(evidence, claim, storage_class.name):
        return ""
    if storage_class.provisioner == NO_PROVISIONER:
        return f"class {storage_class.name} has no provisioner, and no Available volume of it fits"
    driver, drivers = _driver_of(evidence, storage_class), evidence.all(CSIDriver)
    if driver and drivers.complete and all(each.name != driver for each in drivers):
        return f"class {storage_class.name} needs the CSI driver {driver}, which is not installed"
    return ""


def _driver_of(evidence: Evidence, storage_class: StorageClass) -> str:
    provisioner, version = storage_class.provisioner, evidence.source.version
    if provisioner in _MIGRATED:
        driver, since = _MIGRATED[provisioner]
        return driver if version and version >= since else ""
    return provisioner if "csi" in provisioner.split(".") else ""
