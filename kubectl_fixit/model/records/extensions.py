"""Admission webhooks and aggregated APIs: the Services that the API server itself calls."""

from msgspec import field

from kubectl_fixit.model.records.base import Conditioned, LabelSelector, Part, Record, Resource
from kubectl_fixit.model.ref import Json

_ADMISSION = ("admissionregistration.k8s.io/v1", "admissionregistration.k8s.io/v1beta1")


class ServiceReference(Part):
    name: str = ""
    namespace: str = ""
    port: int = 443


class WebhookClient(Part):
    service: ServiceReference | None = None
    url: str = ""


class Webhook(Part):
    name: str = ""
    client_config: WebhookClient = field(default_factory=WebhookClient)
    failure_policy: str = ""
    rules: tuple[Json, ...] = ()
    namespace_selector: LabelSelector | None = None
    object_selector: LabelSelector | None = None


class WebhookConfiguration(Record):
    webhooks: tuple[Webhook, ...] = ()


class ValidatingWebhookConfiguration(WebhookConfiguration):
    API = Resource("validatingwebhookconfigurations", _ADMISSION, False)


class MutatingWebhookConfiguration(WebhookConfiguration):
    API = Resource("mutatingwebhookconfigurations", _ADMISSION, False)


class APIServiceSpec(Part):
    service: ServiceReference | None = None
    group: str = ""
    version: str = ""


class APIService(Record):
    API = Resource("apiservices", ("apiregistration.k8s.io/v1", "apiregistration.k8s.io/v1beta1"), False)

    spec: APIServiceSpec = field(default_factory=APIServiceSpec)
    status: Conditioned = field(default_factory=Conditioned)
