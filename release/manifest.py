"""The krew manifest. It claims a platform only if there is an archive for it."""

import hashlib

import yaml

from kubectl_fixit import __version__

DESCRIPTION = """\
Finds the root cause of a fault in a cluster or on a node, and repairs it.
Every change is shown as a diff, confirmed, backed up and verified, and the
run can be undone. It also reads dumps and logs, with no cluster. Nothing is
installed in the cluster.
"""
CAVEATS = """\
For tab completion (kubectl 1.26 or newer), put its helper on your PATH:
  krew=${KREW_ROOT:-$HOME/.krew}
  cp "$krew"/store/fixit/*/kubectl_complete-fixit "$krew"/bin/
"""


class Dumper(yaml.SafeDumper):
    """Writes text of several lines as a block."""

    def represent_scalar(self, tag, value, style=None):
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def archive_name(system, architecture):
    return f"kubectl-fixit_v{__version__}_{system}_{architecture}.tar.gz"


def describe(archives, url, homepage=None):
    return {
        "apiVersion": "krew.googlecontainertools.github.com/v1alpha2",
        "kind": "Plugin",
        "metadata": {"name": "fixit"},
        "spec": {
            "version": f"v{__version__}",
            **({"homepage": homepage} if homepage else {}),
            "shortDescription": "Find a fault's root cause and repair it, with undo",
            "description": DESCRIPTION,
            "caveats": CAVEATS,
            "platforms": [_platform(archive, url) for archive in archives],
        },
    }


def _platform(archive, url):
    system, architecture = archive.name.removesuffix(".tar.gz").split("_")[-2:]
    return {
        "selector": {"matchLabels": {"os": system, "arch": architecture}},
        "uri": f"{url.rstrip('/')}/{archive.name}",
        "sha256": hashlib.sha256(archive.read_bytes()).hexdigest(),
        "bin": "kubectl-fixit",
    }
