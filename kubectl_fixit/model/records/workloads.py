"""The controllers that make pods, and the policies that bound them."""

from msgspec import field

from kubectl_fixit.model.records.base import Conditioned, LabelSelector, Part, Quantity, Record, Resource
from kubectl_fixit.model.records.pods import PodTemplate
from kubectl_fixit.model.ref import Json

_APPS = ("apps/v1", "apps/v1beta2", "extensions/v1beta1")


class RollingUpdate(Part):
    max_surge: int | str | None = None
    max_unavailable: int | str | None = None
    partition: int = 0


class Strategy(Part):
    type: str = ""
    rolling_update: RollingUpdate | None = None


class WorkloadSpec(Part):
    """The union of the workload kinds' specs, so that one rule can serve them all."""

    template: PodTemplate = field(default_factory=PodTemplate)
    selector: LabelSelector | None = None
    replicas: int = 1
    paused: bool = False
    suspend: bool = False
    service_name: str = ""
    strategy: Strategy | None = None
    update_strategy: Strategy | None = None
    progress_deadline_seconds: int = 600


class WorkloadStatus(Conditioned):
    observed_generation: int = 0
    replicas: int = 0
    ready_replicas: int = 0
    updated_replicas: int = 0
    current_revision: str = ""
    update_revision: str = ""
    desired_number_scheduled: int = 0
    current_number_scheduled: int = 0
    updated_number_scheduled: int = 0
    number_ready: int = 0
    succeeded: int = 0
    active: int = 0
    failed: int = 0
    ready: int = 0  # Of a Job.


class Workload(Record):
    spec: WorkloadSpec = field(default_factory=WorkloadSpec)
    status: WorkloadStatus = field(default_factory=WorkloadStatus)


class Deployment(Workload):
    API = Resource("deployments", _APPS, aliases=("deploy",))


class ReplicaSet(Workload):
    API = Resource("replicasets", _APPS, aliases=("rs",))


class DaemonSet(Workload):
    API = Resource("daemonsets", _APPS, aliases=("ds",))


class StatefulSet(Workload):
    API = Resource("statefulsets", ("apps/v1", "apps/v1beta2", "apps/v1beta1"), aliases=("sts",))


class Job(Workload):
    API = Resource("jobs", ("batch/v1",))


class CronJob(Record):
    API = Resource("cronjobs", ("batch/v1", "batch/v1beta1"), aliases=("cj",), metadata_only=True)


class ControllerRevision(Record):
    API = Resource("controllerrevisions", ("apps/v1", "apps/v1beta2"))

    revision: int = 0


class BudgetSpec(Part):
    selector: LabelSelector | None = None
    min_available: int | str | None = None
    max_unavailable: int | str | None = None


class BudgetStatus(Conditioned):
    observed_generation: int = 0
    disruptions_allowed: int = 0
    current_healthy: int = 0
    desired_healthy: int = 0
    expected_pods: int = 0


class PodDisruptionBudget(Record):
    API = Resource("poddisruptionbudgets", ("policy/v1", "policy/v1beta1"), aliases=("pdb",))

    spec: BudgetSpec = field(default_factory=BudgetSpec)
    status: BudgetStatus = field(default_factory=BudgetStatus)


class HorizontalPodAutoscaler(Record):
    API = Resource("horizontalpodautoscalers", ("autoscaling/v1",), aliases=("hpa",))

    spec: Json = {}


class QuotaStatus(Part):
    hard: dict[str, Quantity] = {}
    used: dict[str, Quantity] = {}


class ResourceQuota(Record):
    API = Resource("resourcequotas", ("v1",), aliases=("quota",))

    spec: Json = {}
    status: QuotaStatus = field(default_factory=QuotaStatus)


class LimitRange(Record):
    API = Resource("limitranges", ("v1",), aliases=("limits",))

    spec: Json = {}
