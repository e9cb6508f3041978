"""A real control plane: etcd, kube-apiserver, the controller manager and the scheduler."""

import base64
import hashlib
import json
import shutil
import tempfile
from pathlib import Path

import urllib3

from e2e.lab import eventually, flags, objects, seal
from e2e.lab.api import Api
from e2e.lab.binaries import LATEST, binary
from e2e.lab.commands import Commands
from e2e.lab.kubelets import StandInKubelets
from e2e.lab.pki import Authority, KeyPair
from e2e.lab.process import Process, free_port

# Names and groups. The last three have no rights until a test grants some.
USERS = {
    "admin": "system:masters",
    "control-plane": "system:masters",
    "developer": "developers",
    "viewer": "viewers",
    "nobody": "guests",
}


def token(user):
    return f"lab-token-{user}"


class Cluster(Commands):
    """Use as a context manager.

    `controllers` and `scheduler` say whether those start. `node_lifecycle` turns on the controller that
    taints nodes and notices dead kubelets. A `data_dir` keeps etcd and the authority for a later cluster.
    """

    def __init__(
        self,
        version=LATEST,
        *,
        service_range="10.96.0.0/12",
        apiserver_flags=(),
        controller_flags=(),
        controllers=True,
        scheduler=True,
        node_lifecycle=False,
        data_dir=None,
    ):
        seal.require_sealed()
        self.version, self.minor = version, int(version.split(".")[1])
        self.service_range, self.apiserver_flags = service_range, list(apiserver_flags)
        self.has_controllers, self.has_scheduler = controllers, scheduler
        self.node_lifecycle = node_lifecycle
        self.folder = Path(tempfile.mkdtemp(prefix="cluster-"))
        self.data_dir = Path(data_dir or self.folder).absolute()
        self.ca = Authority(self.data_dir / "pki")
        self.port = free_port()
        self.server = f"https://{seal.ADDRESS}:{self.port}"
        self.etcd_url = f"http://127.0.0.1:{free_port()}"
        self.api = Api(self.server, self.ca.cert, token("admin"))
        self.kubelets = StandInKubelets(self.api, version)
        self.add_node, self.remove_node = self.kubelets.add_node, self.kubelets.remove_node
        self.etcd = Process(binary("etcd"), lambda: flags.etcd(self), self.folder)
        self.apiserver = self._process("kube-apiserver", flags.apiserver, self.apiserver_flags)
        self.controllers = self._process(
            "kube-controller-manager", flags.controller_manager, controller_flags
        )
        self.scheduler = self._process("kube-scheduler", flags.scheduler, ())

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kubelets.stop()
        for process in (self.scheduler, self.controllers, self.apiserver):
            process.stop()
        self.etcd.stop(gently=self.data_dir != self.folder)
        shutil.rmtree(self.folder, ignore_errors=True)

    def restart_apiserver(self, service_range=None):
        """Restart on the same etcd and port, and its clients too: they would back off for many seconds."""
        clients = [process for process in (self.controllers, self.scheduler) if process.running]
        for process in (*clients, self.apiserver):
            process.stop()
        self.service_range = service_range or self.service_range
        self._start_apiserver()
        self._start_clients(clients)

    def kubeconfig(self, user="admin", server=None, namespace=None):
        """The path of a self-contained kubeconfig. `user` is a name from USERS, or a pair from `self.ca`."""
        if isinstance(user, KeyPair):
            name = "certificate"
            credentials = {"client-certificate-data": _data(user.cert), "client-key-data": _data(user.key)}
        else:
            name, credentials = user, {"token": token(user)}
        cluster = {"server": server or self.server, "certificate-authority-data": _data(self.ca.cert)}
        context = {"cluster": "lab", "user": name, **({"namespace": namespace} if namespace else {})}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "lab", "cluster": cluster}],
            "users": [{"name": name, "user": credentials}],
            "contexts": [{"name": "lab", "context": context}],
            "current-context": "lab",
        }
        text = json.dumps(config, indent=2)
        path = self.folder / f"kubeconfig-{hashlib.sha256(text.encode()).hexdigest()[:12]}"
        if not path.exists():
            path.touch(mode=0o600)
            path.write_text(text)
        return path

    def create_namespace(self, name, labels=None):
        """Create a namespace, and wait until it accepts pods."""
        self.api.create(objects.namespace(name, labels))
        if self.controllers.running:
            eventually(lambda: self._accepts_pods(name), interval=0.02)
        return name

    def grant(self, user, cluster_role, namespace=None):
        """Bind a user to a ClusterRole, in one namespace or everywhere."""
        return self.api.create(objects.binding(user, cluster_role, namespace))

    def _process(self, name, standard_flags, extra_flags):
        return Process(binary(name, self.version), lambda: [*standard_flags(self), *extra_flags], self.folder)

    def _start(self):
        rows = [f"{token(user)},{user},{user},{group}\n" for user, group in USERS.items()]
        (self.folder / "tokens.csv").write_text("".join(rows))
        self.etcd.start()
        health = f"{self.etcd_url}/health"
        self.etcd.wait_until(lambda: _answers(lambda: urllib3.request("GET", health, retries=False)))
        self._start_apiserver()
        wanted = {self.controllers: self.has_controllers, self.scheduler: self.has_scheduler}
        self._start_clients([process for process, enabled in wanted.items() if enabled])

    def _start_apiserver(self):
        def ready():
            self.api.get("/readyz" if self.minor >= 16 else "/healthz")
            self.api.get("/api/v1/namespaces/kube-system")
            return self.api.get("/api/v1/namespaces/default/services/kubernetes")

        self.apiserver.start()
        self.apiserver.wait_until(lambda: _answers(ready))

    def _start_clients(self, clients):
        for process in clients:
            process.start()
        if self.controllers in clients:
            self.controllers.wait_until(lambda: all(map(self._accepts_pods, ("default", "kube-system"))))

    def _accepts_pods(self, namespace):
        account = self.api.get("ServiceAccount", "default", namespace)
        return self.minor >= 24 or account.get("secrets")


def _data(path):
    return base64.b64encode(path.read_bytes()).decode()


def _answers(request):
    try:
        return request()
    except urllib3.exceptions.HTTPError:
        return None
