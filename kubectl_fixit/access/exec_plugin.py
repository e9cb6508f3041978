"""Exec credential plugins. The Python client's own runner carries on, anonymous, when one fails."""

import base64
import json
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import msgspec

from kubectl_fixit.access.environment import user_environment
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.ref import Json

_UNATTENDED_SECONDS = 60
_SHARED_CLUSTER_KEYS = ("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url")


class Credential(msgspec.Struct, rename="camel"):
    token: str = ""
    client_certificate_data: str = ""
    client_key_data: str = ""
    expiration_timestamp: datetime | None = None

    def as_user(self) -> Json:
        """The same credential as the fields of a kubeconfig's user."""
        user = {"token": self.token} if self.token else {}
        if self.client_certificate_data:
            user["client-certificate-data"] = _encoded(self.client_certificate_data.encode())
            user["client-key-data"] = _encoded(self.client_key_data.encode())
        return user


class _Answer(msgspec.Struct):
    status: Credential


def run_plugin(plugin: Json, cluster: Json) -> Credential:
    command = plugin["command"]
    interactive = plugin.get("interactiveMode") != "Never" and sys.stdin is not None and sys.stdin.isatty()
    if plugin.get("interactiveMode") == "Always" and not interactive:
        raise FixitError(f"The credential plugin {command} needs a terminal.", "Run this from one.")
    try:
        done = subprocess.run(
            [command, *map(str, plugin.get("args") or ())],
            env=_environment(plugin, cluster, interactive),
            stdin=None if interactive else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            timeout=None if interactive else _UNATTENDED_SECONDS,
            check=True,
        )
        credential = msgspec.json.decode(done.stdout, type=_Answer).status
    except OSError as error:
        hint = plugin.get("installHint") or "Install it, or correct the user's exec entry in the kubeconfig."
        raise FixitError(f"Cannot run the credential plugin {command}: {error.strerror}.", hint) from error
    except subprocess.TimeoutExpired as error:
        raise _failed(command, f"gave no answer in {_UNATTENDED_SECONDS} s") from error
    except subprocess.CalledProcessError as error:
        raise _failed(command, f"failed with exit code {error.returncode}") from error
    except msgspec.DecodeError as error:
        raise _failed(command, "did not print an ExecCredential") from error
    if not credential.token and not (credential.client_certificate_data and credential.client_key_data):
        raise _failed(command, "gave neither a token nor a certificate and key")
    return credential


def _failed(command: str, how: str) -> FixitError:
    return FixitError(f"The credential plugin {command} {how}.", "Log in again, then check: kubectl version")


def _environment(plugin: Json, cluster: Json, interactive: bool) -> dict[str, str]:
    spec: Json = {"interactive": interactive}
    if plugin.get("provideClusterInfo"):
        spec["cluster"] = _cluster_info(cluster)
    request = {"apiVersion": plugin.get("apiVersion"), "kind": "ExecCredential", "spec": spec}
    own = {str(each["name"]): str(each["value"]) for each in plugin.get("env") or ()}
    return user_environment() | own | {"KUBERNETES_EXEC_INFO": json.dumps(request)}


def _cluster_info(cluster: Json) -> Json:
    info = {
        key: cluster[key] for key in (*_SHARED_CLUSTER_KEYS, "certificate-authority-data") if key in cluster
    }
    if "certificate-authority" in cluster:
        info.setdefault(
            "certificate-authority-data", _encoded(Path(cluster["certificate-authority"]).read_bytes())
        )
    for extension in cluster.get("extensions") or ():
        if extension.get("name") == "client.authentication.k8s.io/exec":
            info["config"] = extension.get("extension")
    return info


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()
