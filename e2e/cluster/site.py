"""One namespace of a lab cluster: the objects that scenarios put in it, and the commands that they run."""

import base64
import ipaddress
import json

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from e2e.lab import eventually, objects, observe

AT_ONCE = "--min-age=0s"
APPROVED = ("--yes", "--max-risk=disruptive")
HTTP = {"ports": [{"name": "http", "containerPort": 8080}]}
WEBHOOKS = "ValidatingWebhookConfiguration"
METRICS = "v1beta1.metrics.k8s.io"


class Site:
    def __init__(self, cluster, namespace):
        self.cluster, self.api, self.namespace = cluster, cluster.api, namespace

    def create(self, builder, name, *arguments, **options):
        return self.api.create(builder(name, self.namespace, *arguments, **options))

    def get(self, kind, name):
        return self.api.get(kind, name, self.namespace)

    def deploy(self, name, replicas=1, builder=objects.deployment, **options):
        """Create a workload with the port `http`, and return its pods once they are ready."""
        self.create(builder, name, replicas, **{"container": HTTP, **options})
        return self.ready_pods(name, replicas)

    def ready_pods(self, name, count):
        return observe.wait_for_ready_pods(self.cluster, self.namespace, f"app={name}", count)

    def serve(self, name, target=8080, **spec):
        return self.create(
            objects.service, name, ports=[{"name": "http", "port": 80, "targetPort": target}], **spec
        )

    def endpoints(self, name):
        return observe.endpoints(self.cluster, name, self.namespace)

    def ingress(self, name, service, port=80, class_=None):
        backend = {"service": {"name": service, "port": {"number": port}}}
        rule = {
            "host": f"{name}.example.com",
            "http": {"paths": [{"path": "/", "pathType": "Prefix", "backend": backend}]},
        }
        spec = {"ingressClassName": class_, "rules": [rule]}
        return self.api.create(
            objects.manifest("networking.k8s.io/v1", "Ingress", name, self.namespace, spec=spec)
        )

    def ingress_class(self, name):
        spec = {"controller": "example.com/ingress"}
        return self.api.create(objects.manifest("networking.k8s.io/v1", "IngressClass", name, spec=spec))

    def storage_class(self, name, mode="Immediate"):
        fields = {"provisioner": "kubernetes.io/no-provisioner", "volumeBindingMode": mode}
        return self.api.create(objects.manifest("storage.k8s.io/v1", "StorageClass", name, **fields))

    def volume(self, name, class_=None):
        spec = {
            "capacity": {"storage": "1Gi"},
            "accessModes": ["ReadWriteOnce"],
            "storageClassName": class_,
            "hostPath": {"path": f"/srv/{name}"},
        }
        self.api.create(objects.manifest("v1", "PersistentVolume", name, spec=spec))
        self.wait_for_phase("PersistentVolume", name, "Available")

    def release_volume(self, name, claim):
        """Bind a new volume, delete its claim, and make the claim again."""
        self.volume(name)
        self.create(objects.pvc, claim, storageClassName="", volumeName=name)
        self.wait_for_phase("PersistentVolumeClaim", claim, "Bound")
        self.api.delete("PersistentVolumeClaim", claim, self.namespace)
        self.wait_for_phase("PersistentVolume", name, "Released")
        self.create(objects.pvc, claim, storageClassName="", volumeName=name)

    def mount(self, name, claim):
        volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": claim}}]
        self.create(objects.deployment, name, volumes=volumes)
        eventually(lambda: observe.unschedulable_pods(self.cluster, self.namespace, f"app={name}"))

    def wait_for_phase(self, kind, name, phase):
        eventually(lambda: self.get(kind, name)["status"]["phase"] == phase, what=f"{name} to be {phase}")

    def webhook(self, name, resource="pods", **fields):
        """An entry that guards this namespace, and calls its Service of the same name."""
        return {
            "name": f"{name}.example.com",
            "clientConfig": {"service": {"name": name, "namespace": self.namespace, "port": 80}},
            "rules": [
                {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": [resource]}
            ],
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": self.namespace}},
            "sideEffects": "None",
            "admissionReviewVersions": ["v1"],
            **fields,
        }

    def register(self, name, *webhooks):
        """Register webhooks, and wait until they refuse pods."""
        body = objects.manifest("admissionregistration.k8s.io/v1", WEBHOOKS, name, webhooks=list(webhooks))
        made = self.api.create(body)
        eventually(lambda: not self.accepts_pods())
        return made

    def accepts_pods(self):
        try:
            return bool(self.api.create(objects.pod("trial", self.namespace), dryRun="All"))
        except AssertionError:
            return False

    def deploy_refused(self, *names):
        for name in names:
            self.create(objects.deployment, name)
        for name in names:
            eventually(lambda name=name: "ReplicaFailure" in conditions(self.get("Deployment", name)))

    def api_service(self):
        """The API of a metrics-server in this namespace. Returns once it is unavailable."""
        spec = {
            "group": "metrics.k8s.io",
            "version": "v1beta1",
            "service": {"name": "metrics-server", "namespace": self.namespace, "port": 80},
            "insecureSkipTLSVerify": True,
            "groupPriorityMinimum": 100,
            "versionPriority": 100,
        }
        self.api.create(objects.manifest("apiregistration.k8s.io/v1", "APIService", METRICS, spec=spec))
        eventually(lambda: conditions(self.api.get("APIService", METRICS)).get("Available") == "False")

    def request_certificate(self, name, node, address, sender=None):
        """A request for a node's serving certificate, sent as that node or as the user `sender`."""
        subject = x509.Name.from_rfc4514_string(f"CN=system:node:{node},O=system:nodes")
        names = x509.SubjectAlternativeName(
            [x509.DNSName(node), x509.IPAddress(ipaddress.ip_address(address))]
        )
        builder = x509.CertificateSigningRequestBuilder(subject).add_extension(names, critical=False)
        signed = builder.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
        spec = {
            "request": base64.b64encode(signed.public_bytes(serialization.Encoding.PEM)).decode(),
            "signerName": "kubernetes.io/kubelet-serving",
            "usages": ["digital signature", "server auth"],
        }
        body = objects.manifest("certificates.k8s.io/v1", "CertificateSigningRequest", name, spec=spec)
        self.kubectl_with(
            body, "create", "--validate=false", user=sender or self.cluster.ca.node(node)
        ).expect(0)

    def kubectl_with(self, body, *arguments, **options):
        return self.cluster.kubectl(*arguments, "-f", "-", input=json.dumps(body), **options)

    def findings(self, *what, **options):
        return (
            self.cluster.fixit("diagnose", *what, AT_ONCE, "-o", "json", **options)
            .expect(0, 1)
            .json["findings"]
        )

    def finding(self, rule, *what, **options):
        """Wait until this rule's finding is the only one."""

        def only():
            found = self.findings(*what, **options)
            assert [each["rule"] for each in found] == [rule], found
            return found[0]

        return eventually(only, timeout=30, interval=1)

    def apply(self, what, *flags, timeout="60s"):
        return self.cluster.fixit("apply", what, AT_ONCE, *APPROVED, f"--timeout={timeout}", *flags)

    def apply_while_controllers_sleep(self, what):
        """The write succeeds and the fault stays."""
        with self.cluster.controllers.paused():
            return self.apply(what, timeout="1s")

    def undo(self):
        return self.cluster.fixit("undo", *APPROVED)


def conditions(raw):
    return {each["type"]: each["status"] for each in raw.get("status", {}).get("conditions", [])}


def uids(items):
    return sorted(item["metadata"]["uid"] for item in items)
