"""The flags that kubelets stopped accepting, through 1.37.

Sources: real kubelets from 1.9 to 1.34, which e2e/test_kubelet_flags.py asks again; and, for the releases
between them and after, cmd/kubelet/app/options and the changelogs of kubernetes/kubernetes. Where only a
range is known, the release given is the first that is known to refuse the flag.
"""

from typing import Literal, NamedTuple

ANY = ".*"
NO = "(?!)"


class Removal(NamedTuple):
    release: int  # The first minor release that refuses these flags.
    names: str
    renamed_to: str = ""
    drop_if: str = ANY  # The values that can simply be dropped.
    needs: Literal["", "cri", "kubeconfig"] = ""  # What else must be in place for that.
    instead: str = ""  # What a person does otherwise.
    note: str = ""  # What dropping it loses, unless its value is idle.
    idle_if: str = NO  # The values that a kubelet which still accepts the flag ignores, or has by default...
    idle_from: int = 0  # ...from this release on.


_CRI = (
    "Docker is no longer built in: install containerd, CRI-O or cri-dockerd, name its socket in "
    "--container-runtime-endpoint, then remove the flag."
)
_CONTROL = "was a security control: use Pod Security admission in its place."
_GONE = "belongs to a feature that is gone."

# fmt: off
REMOVALS = (
    Removal(8, "api-servers", drop_if=NO,
            instead="Name the server in a --kubeconfig file, or the kubelet runs with no cluster."),
    Removal(9, "network-plugin-dir", drop_if=NO, instead="Use --cni-conf-dir and --cni-bin-dir instead."),
    Removal(9, "babysit-daemons configure-cbr0 reconcile-cidr outofdisk-transition-frequency "
               "low-diskspace-threshold-mb docker-exec-handler enable-cri", note=_GONE),
    Removal(10, "require-kubeconfig", needs="kubeconfig", instead="Pass --kubeconfig, then remove the flag.",
            idle_if=ANY),
    Removal(10, "init-config-dir", drop_if=NO, instead="Name the config file in that folder with --config."),
    Removal(11, "experimental-allowed-unsafe-sysctls", renamed_to="allowed-unsafe-sysctls"),
    Removal(11, "experimental-qos-reserved", renamed_to="qos-reserved"),
    Removal(11, "rkt-path rkt-api-endpoint rkt-stage1-image enable-custom-metrics", note=_GONE),
    Removal(12, "cadvisor-port", note="served cAdvisor's page, which is gone.", idle_if="0", idle_from=11),
    Removal(12, "docker-disable-shared-pid", note="became shareProcessNamespace in pods.", idle_if="|true"),
    Removal(13, "google-json-key", drop_if=NO, instead="Give pods a pull secret, then remove the flag."),
    Removal(14, "experimental-fail-swap-on", renamed_to="fail-swap-on", idle_if=ANY),
    Removal(15, "cloud-provider-gce-lb-src-cidrs", idle_if=ANY),
    Removal(15, "allow-privileged", note=_CONTROL, idle_if="|true", idle_from=11),
    Removal(15, "host-network-sources host-pid-sources host-ipc-sources", note=_CONTROL, idle_if=r"\*"),
    Removal(16, "containerized", drop_if="false", idle_if="false",
            instead="Run the kubelet on the host itself, then remove the flag."),
    Removal(19, "bootstrap-checkpoint-path experimental-dockershim", note=_GONE),
    Removal(21, "enable-cadvisor-json-endpoints", note=_GONE, idle_if="false", idle_from=18),
    Removal(22, "chaos-chance redirect-container-streaming", idle_if="0|false", idle_from=12),
    Removal(23, "experimental-bootstrap-kubeconfig", renamed_to="bootstrap-kubeconfig", idle_if=ANY),
    Removal(23, "seccomp-profile-root", drop_if="/var/lib/kubelet/seccomp/?",
            instead="Move the profiles to the folder seccomp under --root-dir, then remove the flag."),
    Removal(24, "network-plugin", drop_if="|cni", needs="cri", instead=_CRI, idle_if=ANY),
    Removal(24, "cni-bin-dir cni-conf-dir cni-cache-dir network-plugin-mtu docker-endpoint "
                "image-pull-progress-deadline experimental-dockershim-root-directory",
            needs="cri", instead=_CRI, idle_if=ANY),
    Removal(24, "docker docker-root docker-only docker-env-metadata-whitelist docker-tls docker-tls-ca "
                "docker-tls-cert docker-tls-key"),
    Removal(24, "dynamic-config-dir", drop_if=NO,
            instead="Copy the configuration in force into the file named by --config, then remove the flag."),
    Removal(24, "non-masquerade-cidr", note="set which traffic is masqueraded: check the network plugin's."),
    Removal(24, "really-crash-for-testing experimental-check-node-capabilities-before-mount "
                "experimental-logging-sanitization", idle_if="false"),
    Removal(25, "experimental-kernel-memcg-notification", renamed_to="kernel-memcg-notification",
            idle_if=ANY, idle_from=19),
    Removal(26, "logtostderr", note="kept the log out of the journal.", idle_if="|true"),
    Removal(26, "log-dir log-file log-file-max-size", note="wrote log files: use the journal now."),
    Removal(26, "alsologtostderr add-dir-header one-output skip-headers skip-log-headers", idle_if="false"),
    Removal(26, "log-backtrace-at stderrthreshold"),
    Removal(27, "container-runtime", drop_if="remote", instead=_CRI, idle_if="remote", idle_from=24),
    Removal(27, "master-service-namespace", idle_if="default"),
    Removal(30, "azure-container-registry-config", drop_if=NO,
            instead="Set up the ACR credential provider for private images, then remove the flag."),
    Removal(31, "keep-terminated-pod-volumes", note=_GONE, idle_if="false"),
    Removal(31, "iptables-drop-bit iptables-masquerade-bit", idle_if=ANY, idle_from=28),
    Removal(34, "cloud-config", idle_if=ANY, idle_from=31),
    Removal(34, "register-schedulable", drop_if="|true", idle_if="|true",
            instead="Use registerWithTaints in its place, then remove the flag."),
    Removal(35, "pod-infra-container-image", idle_if=ANY, idle_from=30,
            note="named the pause image: only the container runtime's own setting counts now."),
    Removal(37, "containerd containerd-namespace", note="led cAdvisor to containerd: check pod metrics.",
            idle_if=r"/run/containerd/containerd\.sock|k8s\.io"),
    Removal(37, "application-metrics-count-limit boot-id-file container-hints enable-load-reader "
                "event-storage-age-limit event-storage-event-limit global-housekeeping-interval "
                "log-cadvisor-usage machine-id-file storage-driver-user storage-driver-password "
                "storage-driver-host storage-driver-db storage-driver-table storage-driver-secure "
                "storage-driver-buffer-duration"),
)
# fmt: on

REMOVED_FLAGS = {name: removal for removal in REMOVALS for name in removal.names.split()}
DOCKER_REMOVED = 24
DOCKER_ADVICE = _CRI
LABELS_RESTRICTED = 16
NEWEST_RELEASE = 37
