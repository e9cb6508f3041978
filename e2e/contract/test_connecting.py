"""Reaching the cluster that kubectl would, as the user that kubectl would be."""

import json
import threading
from datetime import datetime, timedelta, timezone

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from e2e.contract.common import AT_ONCE, JSON, entry_for, ids, in_a_pod, one_error, write_kubeconfig
from e2e.lab.cluster import token
from e2e.lab.pki import Authority
from e2e.lab.process import free_port
from e2e.lab.proxy import ALWAYS, refuse
from e2e.lab.seal import ADDRESS

QUICK = ("diagnose", "pv-released")  # It reads little, and nothing that `nobody` may.
ADMIN = {"token": token("admin")}
EXEC_API = "client.authentication.k8s.io/v1"


@pytest.fixture
def config(cluster, tmp_path):
    """The flag for a kubeconfig with this user."""

    def write(user, **entry):
        clusters = {"lab": entry_for(cluster) | entry}
        return f"--kubeconfig={write_kubeconfig(tmp_path / 'config', clusters, user, 'lab')}"

    return write


@pytest.fixture
def plugin(tmp_path):
    """A user whose plugin prints these credentials in turn, then the last one, and logs each call."""

    def write(*credentials):
        answers = [{"apiVersion": EXEC_API, "kind": "ExecCredential", "status": each} for each in credentials]
        (tmp_path / "answers").write_text("".join(f"{json.dumps(each)}\n" for each in answers))
        (tmp_path / "login").write_text(
            '#!/bin/sh\ncd "$FOLDER"\necho "$1 $KUBERNETES_EXEC_INFO" >>calls\n'
            'head -n "$(wc -l <calls)" answers | tail -n 1\n'
        )
        (tmp_path / "login").chmod(0o755)
        return exec_user("./login", "get-token", env=[{"name": "FOLDER", "value": str(tmp_path)}])

    return write


def exec_user(command, *args, **fields):
    return {
        "exec": {
            "apiVersion": EXEC_API,
            "interactiveMode": "Never",
            "command": command,
            "args": args,
            **fields,
        }
    }


def calls(tmp_path):
    return (tmp_path / "calls").read_text().splitlines()


def nowhere():
    return f"https://{ADDRESS}:{free_port()}"


def test_a_new_cluster_has_no_finding_and_is_only_read(proxy):
    report = proxy.fixit("diagnose", AT_ONCE, "--fail-on=info", *JSON).expect(0)
    assert ids(report) == [] and report.json["complete"]
    assert {request.method for request in proxy.requests} == {"GET"}


def test_of_several_kubeconfigs_the_context_is_kubectls(cluster, tmp_path):
    (tmp_path / "empty").touch()
    first = write_kubeconfig(tmp_path / "first", {"lab": entry_for(cluster)}, ADMIN, "lab")
    down = entry_for(cluster, nowhere())
    last = write_kubeconfig(tmp_path / "last", {"lab": down, "other": down}, ADMIN, "other")
    env = {"KUBECONFIG": f"{tmp_path}/missing:{tmp_path}/empty:{first}:{last}"}

    kubectls = cluster.kubectl("config", "view", "--minify", *JSON, env=env).expect(0).json
    ours = cluster.fixit(*QUICK, *JSON, env=env).expect(0).json["target"]
    assert ours["context"] == kubectls["current-context"] == "lab"
    assert ours["server"] == kubectls["clusters"][0]["cluster"]["server"]
    one_error(cluster.fixit("--context", "other", *QUICK, env=env), f"Cannot reach {down['server']}")


def test_flags_alone_connect_from_before_the_command(cluster):
    def run(*flags):
        return cluster.fixit("-s", cluster.server, *flags, *QUICK, env={"KUBECONFIG": None})

    pair = cluster.ca.client("someone", ["system:masters"])
    run("--token", token("admin"), "--certificate-authority", cluster.ca.cert).expect(0)
    unverified = run(
        "--insecure-skip-tls-verify", "--client-certificate", pair.cert, "--client-key", pair.key
    )
    assert unverified.expect(0).stderr == ""
    one_error(run("--token", token("admin")), "--certificate-authority")


def test_client_certificates_work_until_they_expire(cluster):
    cluster.fixit(*QUICK, user=cluster.ca.client("someone", ["system:masters"])).expect(0)
    expired = cluster.ca.client("someone", ["system:masters"], -timedelta(days=1))
    one_error(cluster.fixit(*QUICK, user=expired), "did not accept the credentials")


def test_a_token_file_counts_before_a_stale_token_and_after_the_flag(cluster, config, tmp_path):
    (tmp_path / "token").write_text(f"{token('admin')}\n")
    flag = config({"tokenFile": "token", "token": "rotated-away"})
    cluster.kubectl("get", "nodes", flag).expect(0)
    cluster.fixit(*QUICK, flag).expect(0)

    # kubectl 1.34 lets the file beat even --token. Acting as someone other than who was named is worse.
    refused = cluster.fixit(*QUICK, flag, "--token=wrong-token")
    one_error(refused, "did not accept the credentials")
    assert "wrong-token" not in refused.output


def test_a_plugin_gives_a_token_once(cluster, config, plugin, tmp_path):
    user = plugin(ADMIN)
    user["exec"]["provideClusterInfo"] = True
    cluster.fixit(*QUICK, config(user)).expect(0)
    [call] = calls(tmp_path)
    argument, _, request = call.partition(" ")
    assert (argument, json.loads(request)["spec"]["cluster"]["server"]) == ("get-token", cluster.server)


def test_a_plugin_gives_a_certificate(cluster, config, plugin):
    pair = cluster.ca.client("someone", ["system:masters"])
    user = plugin({"clientCertificateData": pair.cert.read_text(), "clientKeyData": pair.key.read_text()})
    cluster.fixit(*QUICK, config(user)).expect(0)


def test_a_plugin_is_asked_again_when_its_token_expires_or_is_refused(proxy, config, plugin, tmp_path):
    past = (datetime.now(timezone.utc) - timedelta(minutes=1)).strftime("%Y-%m-%dT%H:%M:%SZ")
    user = plugin({"token": "expired", "expirationTimestamp": past}, {"token": "revoked"}, ADMIN)
    proxy.fixit(*QUICK, config(user, server=proxy.server)).expect(0)
    sent = dict.fromkeys(request.headers["Authorization"] for request in proxy.requests)
    assert list(sent) == ["Bearer revoked", f"Bearer {token('admin')}"] and len(calls(tmp_path)) == 3


@pytest.mark.parametrize(
    ("user", "words"),
    [
        (exec_user("false"), "failed with exit code 1"),
        (exec_user("echo", "Please log in"), "did not print an ExecCredential"),
        (exec_user("cloud-login", installHint="Install cloud-login first."), "Install cloud-login first."),
    ],
)
def test_a_broken_plugin_is_an_error_and_nothing_is_sent_anonymously(user, words, proxy, config):
    one_error(proxy.fixit(*QUICK, config(user, server=proxy.server)), words)
    assert proxy.requests == []


def test_impersonation_takes_the_other_users_rights(cluster, config):
    one_error(cluster.fixit(*QUICK, "--as=nobody"), "not allowed to list")
    one_error(cluster.fixit(*QUICK, config(ADMIN | {"as": "nobody"})), "not allowed to list")
    groups = ("--as-group=system:masters", "--as-group=guests")
    assert "as nobody" in cluster.fixit(*QUICK, "--as=nobody", *groups).expect(0).stdout
    cluster.fixit(*QUICK, config(ADMIN | {"as": "nobody", "as-groups": ["guests", "system:masters"]})).expect(
        0
    )
    one_error(cluster.fixit(*QUICK, "--as=admin", user="nobody"), "cannot impersonate")


def test_in_a_pod_the_service_account_is_used_unless_a_kubeconfig_is_given(cluster, namespace):
    with in_a_pod(cluster, namespace, "default") as env:
        denied = cluster.fixit(*QUICK, *JSON, env=env)
        one_error(denied, "not allowed to list")
        assert denied.json["target"]["context"] == "in-cluster"
        cluster.fixit(*QUICK, env=env | {"KUBECONFIG": cluster.kubeconfig()}).expect(0)


def test_a_silent_server_is_given_up_on_at_the_request_timeout(proxy):
    ended = threading.Event()
    proxy.on(lambda request: True, lambda exchange: ended.wait(60), times=ALWAYS)
    result = proxy.fixit(*QUICK, "--request-timeout=300ms", timeout=14)  # Without the flag it waits 15 s.
    ended.set()
    one_error(result, "did not answer in time")


def test_a_failing_list_is_not_a_healthy_cluster(proxy):
    proxy.on(lambda request: request.path == "/api/v1/pods", refuse(500), times=ALWAYS)
    report = proxy.fixit("diagnose", *JSON)
    one_error(report, "cannot list pods")
    assert ids(report) == [] and not report.json["complete"]


def test_an_old_authority_without_key_identifiers_is_trusted_and_another_is_not(cluster, config, tmp_path):
    """Python's default checks refuse such a certificate from 3.13 on. Go's do not."""
    modern = x509.load_pem_x509_certificate(cluster.ca.cert.read_bytes())
    key = serialization.load_pem_private_key(cluster.ca.key.read_bytes(), None)
    validity = (modern.not_valid_before_utc, modern.not_valid_after_utc)
    builder = x509.CertificateBuilder(modern.subject, modern.subject, key.public_key(), 1, *validity)
    old = builder.add_extension(x509.BasicConstraints(True, None), critical=False).sign(key, hashes.SHA256())
    (tmp_path / "old.crt").write_bytes(old.public_bytes(serialization.Encoding.PEM))
    cluster.fixit(*QUICK, config(ADMIN, **{"certificate-authority": "old.crt"})).expect(0)

    other = Authority(tmp_path / "other").cert
    one_error(cluster.fixit(*QUICK, f"--certificate-authority={other}"), "TLS to")


def test_the_name_to_verify_may_differ_from_the_address(cluster, config):
    cluster.fixit(*QUICK, config(ADMIN, **{"tls-server-name": "kubernetes.default.svc"})).expect(0)
    one_error(cluster.fixit(*QUICK, "--tls-server-name=other.example.com"), "other.example.com")


def test_a_malformed_file_is_named(cluster, tmp_path):
    (tmp_path / "broken.yaml").write_text("kind: Pod\nmetadata: {name: [\n")
    one_error(cluster.fixit("diagnose", "-f", tmp_path / "broken.yaml"), "broken.yaml")
    one_error(cluster.fixit("diagnose", "--kubeconfig", tmp_path / "broken.yaml"), "broken.yaml")
