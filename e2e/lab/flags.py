"""The command lines of a cluster's programs, from Kubernetes 1.9 on."""

import ipaddress

from e2e.lab.process import free_port
from e2e.lab.seal import ADDRESS

ADMISSION_IN_1_9 = "NamespaceLifecycle,LimitRanger,DefaultStorageClass,DefaultTolerationSeconds,ResourceQuota"


def etcd(cluster):
    peer = f"http://127.0.0.1:{free_port()}"
    return [
        f"--data-dir={cluster.data_dir / 'etcd'}",
        f"--listen-client-urls={cluster.etcd_url}",
        f"--advertise-client-urls={cluster.etcd_url}",
        f"--listen-peer-urls={peer}",
        f"--initial-advertise-peer-urls={peer}",
        f"--initial-cluster=default={peer}",
        "--heartbeat-interval=20",
        "--election-timeout=100",
        "--quota-backend-bytes=8589934592",
        "--unsafe-no-fsync",
    ]


def apiserver(cluster):
    first_address = str(ipaddress.ip_network(cluster.service_range.split(",")[0])[1])
    serving = cluster.ca.server(ADDRESS, "127.0.0.1", "localhost", "kubernetes.default.svc", first_address)
    kubelet_client = cluster.ca.client("kube-apiserver-kubelet-client", ["system:masters"])
    flags = [
        f"--etcd-servers={cluster.etcd_url}",
        f"--advertise-address={ADDRESS}",
        f"--secure-port={cluster.port}",
        f"--tls-cert-file={serving.cert}",
        f"--tls-private-key-file={serving.key}",
        f"--client-ca-file={cluster.ca.cert}",
        f"--token-auth-file={cluster.folder / 'tokens.csv'}",
        "--authorization-mode=Node,RBAC",
        f"--service-account-key-file={cluster.ca.key}",
        f"--service-cluster-ip-range={cluster.service_range}",
        f"--kubelet-client-certificate={kubelet_client.cert}",
        f"--kubelet-client-key={kubelet_client.key}",
        "--kubelet-preferred-address-types=InternalIP",
        "--allow-privileged=true",
        *_admission(cluster),
    ]
    if cluster.minor < 20:
        return [*flags, "--insecure-port=0"]
    issuer = "--service-account-issuer=https://kubernetes.default.svc"
    return [*flags, issuer, f"--service-account-signing-key-file={cluster.ca.key}"]


def controller_manager(cluster):
    lifecycle = "node" if cluster.minor < 10 else "nodelifecycle"
    return [
        *_client(cluster),
        "--controllers=*" if cluster.node_lifecycle else f"--controllers=*,-{lifecycle}",
        f"--root-ca-file={cluster.ca.cert}",
        f"--service-account-private-key-file={cluster.ca.key}",
        f"--cluster-signing-cert-file={cluster.ca.cert}",
        f"--cluster-signing-key-file={cluster.ca.key}",
        f"--flex-volume-plugin-dir={cluster.folder / 'volume-plugins'}",
    ]


def scheduler(cluster):
    return _client(cluster)


def _admission(cluster):
    """Leave out the plugins that wait for a controller which is not running."""
    if cluster.minor < 10:
        accounts = "ServiceAccount," if cluster.has_controllers else ""
        return [f"--admission-control={accounts}{ADMISSION_IN_1_9}"]
    wanted = {"ServiceAccount": cluster.has_controllers, "TaintNodesByCondition": cluster.node_lifecycle}
    disabled = [plugin for plugin, enabled in wanted.items() if not enabled]
    return [f"--disable-admission-plugins={','.join(disabled)}"] if disabled else []


def _client(cluster):
    flags = [
        f"--kubeconfig={cluster.kubeconfig('control-plane')}",
        "--leader-elect=false",
        "--kube-api-qps=500",
        "--kube-api-burst=1000",
    ]
    if cluster.minor < 20:
        flags += [f"--port={free_port()}", "--address=127.0.0.1"]
    return flags if cluster.minor < 10 else [*flags, "--secure-port=0"]
