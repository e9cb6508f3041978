"""Telling which distribution a machine runs."""

from kubectl_fixit.kube.edits.files import Files
from kubectl_fixit.kube.kubelet.layouts.base import Layout
from kubectl_fixit.kube.kubelet.layouts.microk8s import MicroK8s
from kubectl_fixit.kube.kubelet.layouts.openshift import OpenShift3
from kubectl_fixit.kube.kubelet.layouts.rancher import RKE2, K3s
from kubectl_fixit.kube.kubelet.layouts.standalone import Standalone
from kubectl_fixit.kube.machine import unit_state
from kubectl_fixit.kube.systemd.unitfile import is_enabled, is_installed

_LAYOUTS: tuple[type[Layout], ...] = (OpenShift3, K3s, RKE2, MicroK8s, Standalone)


def find_layout(files: Files) -> Layout | None:
    """Of several that are installed, the one in use."""
    found = [kind(files, unit) for kind in _LAYOUTS for unit in kind.UNITS if is_installed(files, unit)]
    if len(found) > 1:
        return max(found, key=_in_use)
    marked = (kind(files, kind.UNITS[0]) for kind in _LAYOUTS if kind.MARK and files.read(kind.MARK))
    return found[0] if found else next(marked, None)


def _in_use(layout: Layout) -> tuple[bool, bool, bool]:
    state = unit_state(layout.files.host, layout.unit).get("ActiveState", "inactive")
    # RKE2 installs both of its units everywhere, and only a server has this folder.
    is_agent = layout.unit == "rke2-agent" and not layout.files.names("/var/lib/rancher/rke2/server")
    return state != "inactive", is_enabled(layout.files, layout.unit), is_agent
