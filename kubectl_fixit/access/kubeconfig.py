"""Choosing the cluster and user as kubectl does.

The Python client takes the last file's current-context where kubectl takes the first, so the merge is ours.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import yaml

from kubectl_fixit.kube.spelling import suggestion
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.ref import Json

_PATH_KEYS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")
_MEND = "Mend it until `kubectl config view` reads it."


class _Variable(msgspec.Struct):
    name: str
    value: object


class _Plugin(msgspec.Struct):
    command: str
    args: list[str | int] | None = None
    env: list[_Variable] | None = None


class _Entry(msgspec.Struct, rename="kebab"):
    """The types of the fields that we read ourselves, from a context, a cluster or a user."""

    server: str = ""
    namespace: str = ""
    token: str = ""
    as_groups: list[str] = []
    as_user_extra: dict[str, list[str]] = {}
    exec: _Plugin | None = None


@dataclass(frozen=True)
class ConnectionFlags:
    kubeconfig: str = ""
    context: str = ""
    cluster: str = ""
    user: str = ""
    server: str = ""
    token: str = field(default="", repr=False)
    as_user: str = ""
    as_groups: Sequence[str] | None = None
    as_uid: str = ""
    certificate_authority: str = ""
    client_certificate: str = ""
    client_key: str = ""
    tls_server_name: str = ""
    insecure: bool = False
    request_timeout: float | None = None


@dataclass(frozen=True)
class Context:
    """One context, with the flags laid over it. No `server` in `cluster` means that none is configured."""

    name: str
    cluster: Json
    user: Json = field(repr=False)
    namespace: str


@dataclass
class Kubeconfig:
    current: str = ""
    entries: dict[str, dict[str, Json]] = field(
        default_factory=lambda: {"context": {}, "cluster": {}, "user": {}}
    )

    def entry(self, section: str, name: str) -> Json:
        if name and name not in self.entries[section]:
            raise FixitError(
                f'The kubeconfig has no {section} "{name}".',
                suggestion(name, self.entries[section]) or f"List them with: kubectl config get-{section}s",
            )
        return dict(self.entries[section].get(name, {}))


def load_kubeconfig(explicit: str) -> Kubeconfig:
    if explicit:
        paths = [Path(explicit).expanduser()]
    else:
        listed = os.environ.get("KUBECONFIG") or "~/.kube/config"
        candidates = (Path(each).expanduser() for each in listed.split(os.pathsep) if each)
        paths = [path for path in candidates if os.path.exists(path)]  # noqa: PTH110 (it never raises)
    merged = Kubeconfig()
    for path in paths:
        try:
            _merge(merged, yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)), path)
        except OSError as error:
            raise FixitError(
                f"Cannot read the kubeconfig {path}: {error.strerror}.", "Check --kubeconfig and KUBECONFIG."
            ) from error
        except msgspec.ValidationError as error:
            raise FixitError(f"{path} is not a valid kubeconfig: {error}.", _MEND) from error
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
            # The parser's own text quotes the line, which may hold a credential.
            mark = getattr(error, "problem_mark", None)
            where = f" (line {mark.line + 1})" if mark else ""
            raise FixitError(f"{path} is not a valid kubeconfig{where}.", _MEND) from error
    return merged


def _merge(merged: Kubeconfig, content: Json | None, path: Path) -> None:
    content = content or {}
    merged.current = merged.current or str(content.get("current-context") or "")
    for section, named in merged.entries.items():
        for item in content.get(f"{section}s") or ():
            named.setdefault(str(item["name"]), _anchored(item.get(section) or {}, path.absolute().parent))


def _anchored(entry: Json, folder: Path) -> Json:
    """Relative paths start at the folder of the file that holds them."""
    entry = {key: value for key, value in entry.items() if value not in (None, "")}
    msgspec.convert(entry, _Entry)
    for key in _PATH_KEYS:
        if key in entry:
            entry[key] = str(folder / entry[key])
    if "exec" in entry and os.sep in entry["exec"]["command"]:
        entry["exec"] = entry["exec"] | {"command": str(folder / entry["exec"]["command"])}
    return entry


def choose_context(flags: ConnectionFlags) -> Context:
    config = load_kubeconfig(flags.kubeconfig)
    name = flags.context or config.current
    context = config.entry("context", name)
    cluster_name = flags.cluster or str(context.get("cluster", ""))
    cluster = config.entry("cluster", cluster_name)
    if cluster_name and "server" not in cluster and not flags.server:  # Or a pod would use its own cluster.
        raise FixitError(
            f'The kubeconfig\'s cluster "{cluster_name}" has no server.', "Add one, or pass --server."
        )
    user_name = str(context.get("user", ""))
    user = config.entry("user", flags.user) if flags.user else dict(config.entries["user"].get(user_name, {}))
    _override_cluster(cluster, flags)
    _override_user(user, flags)
    return Context(name, cluster, user, str(context.get("namespace", "")))


def _override_cluster(cluster: Json, flags: ConnectionFlags) -> None:
    if flags.server:
        cluster["server"] = flags.server
        cluster.pop("tls-server-name", None)
    if flags.tls_server_name:
        cluster["tls-server-name"] = flags.tls_server_name
    if flags.insecure or flags.certificate_authority:
        cluster.pop("certificate-authority", None)
        cluster.pop("certificate-authority-data", None)
        cluster["insecure-skip-tls-verify"] = flags.insecure
    if flags.certificate_authority:
        cluster["certificate-authority"] = flags.certificate_authority
    if "server" in cluster and "://" not in str(cluster["server"]):
        cluster["server"] = f"https://{cluster['server']}"


def _override_user(user: Json, flags: ConnectionFlags) -> None:
    given = {
        "token": flags.token,
        "as": flags.as_user,
        "as-groups": list(flags.as_groups or ()),
        "as-uid": flags.as_uid,
        "client-certificate": flags.client_certificate,
        "client-key": flags.client_key,
    }
    for key, value in given.items():
        if value:
            user[key] = value
            user.pop(f"{key}-data", None)
    if flags.token:
        user.pop("auth-provider", None)
        user.pop("tokenFile", None)
    if (user.get("as-groups") or user.get("as-uid")) and not user.get("as"):
        raise FixitError("A group or uid can be impersonated only together with a user.", "Add --as USER.")
