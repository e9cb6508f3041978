"""Credentials, TLS and the connection pool, through the `kubernetes` package."""

import os
import ssl
import threading
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import urllib3

from kubectl_fixit import __version__
from kubectl_fixit.access.exec_plugin import run_plugin
from kubectl_fixit.access.kubeconfig import ConnectionFlags, Context, choose_context
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.ref import Json
from kubectl_fixit.model.source import utc_now

_SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
_OWN_CREDENTIALS = {"token", "tokenFile", "client-certificate", "client-certificate-data"}
_POOL_SIZE = 8
_LOOPBACK = "localhost,127.0.0.0/8,::1"  # kubectl never sends these through a proxy from the environment.


class Connection:
    """`configuration` is the `kubernetes` package's; it and `pool` are replaced when credentials are."""

    def __init__(self, flags: ConnectionFlags) -> None:
        context = choose_context(flags)
        self.context = context if "server" in context.cluster else _in_cluster(context)
        self.server: str = self.context.cluster["server"].rstrip("/")
        self._expiry: datetime | None = None
        self._lock = threading.Lock()
        self._log_in()

    @property
    def namespace(self) -> str:
        return self.context.namespace or "default"

    def headers(self) -> urllib3.HTTPHeaderDict:
        with self._lock:
            if self._expiry and self._expiry <= utc_now():
                self._log_in()
        headers = urllib3.HTTPHeaderDict({"User-Agent": f"kubectl-fixit/{__version__}"})
        if authorization := self.configuration.api_key.get("BearerToken"):
            headers["Authorization"] = authorization.strip()
        # The Python client ignores impersonation, and would act with the caller's own rights.
        user = self.context.user
        for key, header in (("as", "Impersonate-User"), ("as-uid", "Impersonate-Uid")):
            if user.get(key):
                headers[header] = str(user[key])
        for group in user.get("as-groups") or ():
            headers.add("Impersonate-Group", group)
        for key, values in (user.get("as-user-extra") or {}).items():
            for value in values:
                headers.add(f"Impersonate-Extra-{quote(key, safe='')}", value)
        return headers

    def renew(self) -> bool:
        """After a 401: fetch the credential again, if it is of a kind that changes."""
        if not {"exec", "tokenFile"} & self.context.user.keys():
            return False
        with self._lock:
            self._log_in()
        return True

    def _log_in(self) -> None:
        # Like kubectl, never send a credential in clear text.
        user = dict(self.context.user) if self.server.startswith("https:") else {}
        plugin = user.pop("exec", None)
        if "tokenFile" in user and os.access(user["tokenFile"], os.R_OK):  # It is the one that rotates.
            user.pop("token", None)
        if plugin and not _OWN_CREDENTIALS & user.keys():
            credential = run_plugin(plugin, self.context.cluster)
            user |= credential.as_user()
            self._expiry = credential.expiration_timestamp
        try:
            self.configuration = _configuration(self.context.cluster, user)
            self.pool = _pool(self.configuration)
        except Exception as error:  # The loader and its OIDC libraries share no base class.
            raise FixitError(
                f"Cannot use the credentials or certificates for {self.server}: {error}",
                "Check the kubeconfig's user and cluster with: kubectl config view --minify",
            ) from error


def _in_cluster(context: Context) -> Context:
    from kubernetes.client import Configuration
    from kubernetes.config import ConfigException, load_incluster_config

    configuration = Configuration()
    try:
        load_incluster_config(configuration)
    except (ConfigException, OSError) as error:
        raise FixitError(
            "No cluster is configured: there is no kubeconfig with a current context.",
            "Set KUBECONFIG, pass --kubeconfig, --context or --server, or read a dump with -f.",
        ) from error
    namespace = _SERVICE_ACCOUNT / "namespace"
    own_namespace = namespace.read_text().strip() if namespace.exists() else ""
    return Context(
        "in-cluster",
        {"server": configuration.host, "certificate-authority": configuration.ssl_ca_cert} | context.cluster,
        ({} if "token" in context.user else {"tokenFile": str(_SERVICE_ACCOUNT / "token")}) | context.user,
        context.namespace or os.environ.get("POD_NAMESPACE") or own_namespace,
    )


def _configuration(cluster: Json, user: Json) -> Any:
    from kubernetes.client import Configuration
    from kubernetes.config.kube_config import KubeConfigLoader

    single = {
        "current-context": "it",
        "contexts": [{"name": "it", "context": {"cluster": "it", "user": "it"}}],
        "clusters": [{"name": "it", "cluster": cluster}],
        "users": [{"name": "it", "user": user}],
    }
    configuration = Configuration()
    KubeConfigLoader(single).load_and_set(configuration)
    configuration.connection_pool_maxsize = _POOL_SIZE
    configuration.no_proxy = ""
    if "proxy-url" not in cluster:
        configuration.proxy = _from_environment(f"{urlsplit(cluster['server']).scheme}_proxy") or None
        configuration.no_proxy = f"{_from_environment('no_proxy')},{_LOOPBACK}"
    return configuration


def _from_environment(name: str) -> str:
    return os.environ.get(name.upper()) or os.environ.get(name, "")


def _pool(configuration: Any) -> urllib3.PoolManager:
    from kubernetes.client.rest import RESTClientObject

    pool: urllib3.PoolManager = RESTClientObject(configuration).pool_manager
    pool.connection_pool_kw.update(
        ssl_context=_tls(configuration), ca_certs=None, cert_file=None, key_file=None
    )
    return pool


def _tls(configuration: Any) -> ssl.SSLContext:
    """Verifies as Go does. Python's strict mode, the default from 3.13, refuses many older cluster CAs."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    if not configuration.verify_ssl:
        urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    elif configuration.ssl_ca_cert:
        context.load_verify_locations(configuration.ssl_ca_cert)
    else:
        context.load_default_certs()
        if not any(ssl.get_default_verify_paths()[:2]):  # The bundle's OpenSSL looks where it was built.
            import certifi

            context.load_verify_locations(certifi.where())
    if configuration.cert_file:
        context.load_cert_chain(configuration.cert_file, configuration.key_file, password="")
    return context
