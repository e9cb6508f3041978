"""An Ingress's backends, in the shape of any API version."""

from collections.abc import Iterator
from typing import NamedTuple

from kubectl_fixit.kube.objects import value_at
from kubectl_fixit.model.records.network import Ingress


class Backend(NamedTuple):
    path: str  # A JSON pointer to the backend.
    service: str
    port: int | str | None
    old_shape: bool  # serviceName and servicePort, as before networking.k8s.io/v1.


def service_backends(ingress: Ingress) -> Iterator[Backend]:
    paths = ["/defaultBackend", "/backend"]
    for rule, content in enumerate(ingress.spec.get("rules") or ()):
        routes = value_at(content, "/http/paths") or ()
        paths += [f"/rules/{rule}/http/paths/{route}/backend" for route in range(len(routes))]
    for path in paths:
        backend = value_at(ingress.spec, path)
        if not isinstance(backend, dict):
            continue
        if name := backend.get("serviceName"):
            yield Backend(f"/spec{path}", name, backend.get("servicePort"), True)
        elif name := value_at(backend, "/service/name"):
            port = value_at(backend, "/service/port/number") or value_at(backend, "/service/port/name")
            yield Backend(f"/spec{path}", name, port, False)
