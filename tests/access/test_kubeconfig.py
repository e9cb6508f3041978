import json

import pytest

from kubectl_fixit.access.connection import Connection
from kubectl_fixit.access.kubeconfig import ConnectionFlags, choose_context
from kubectl_fixit.model.errors import FixitError

SERVER = "https://a.example.com"


def kubeconfig(path, name="a", current=True, cluster=None, user=None):
    content = {
        "current-context": name if current else "",
        "contexts": [{"name": name, "context": {"cluster": name, "user": "me", "namespace": name}}],
        "clusters": [{"name": name, "cluster": cluster or {"server": f"https://{name}.example.com"}}],
        "users": [{"name": "me", "user": user or {"token": f"token-{name}"}}],
    }
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content))
    return str(path)


def test_the_first_file_to_set_something_wins(tmp_path, monkeypatch):
    (tmp_path / "empty").touch()
    files = [kubeconfig(tmp_path / name, name, current=name != "a") for name in "abc"]
    monkeypatch.setenv("KUBECONFIG", ":".join([f"{tmp_path}/missing", "", f"{tmp_path}/empty", *files]))
    chosen = choose_context(ConnectionFlags())
    assert (chosen.name, chosen.cluster["server"], chosen.namespace) == ("b", "https://b.example.com", "b")
    assert chosen.user == {"token": "token-a"}
    assert choose_context(ConnectionFlags(kubeconfig=files[2])).user == {"token": "token-c"}


def test_paths_start_at_the_file_that_holds_them(tmp_path):
    user = {"tokenFile": "token", "client-key": "/keys/me", "exec": {"command": "./login"}}
    path = kubeconfig(tmp_path / "sub" / "config", user=user)
    assert choose_context(ConnectionFlags(path)).user == {
        "tokenFile": f"{tmp_path}/sub/token",
        "client-key": "/keys/me",
        "exec": {"command": f"{tmp_path}/sub/login"},
    }


def test_flags_replace_what_would_contradict_them(tmp_path):
    cluster = {"server": SERVER, "certificate-authority-data": "eA==", "tls-server-name": "inner"}
    path = kubeconfig(tmp_path / "config", cluster=cluster, user={"tokenFile": "token"})
    chosen = choose_context(ConnectionFlags(path, server="b.example.com:6443", insecure=True, token="mine"))
    assert chosen.cluster == {"server": "https://b.example.com:6443", "insecure-skip-tls-verify": True}
    assert chosen.user == {"token": "mine"}


@pytest.mark.parametrize(("scheme", "sent"), [("https", "Bearer token-a"), ("http", None)])
def test_a_token_is_never_sent_in_clear_text(scheme, sent, tmp_path):
    path = kubeconfig(tmp_path / "config", cluster={"server": f"{scheme}://a.example.com"})
    assert Connection(ConnectionFlags(path)).headers().get("Authorization") == sent


@pytest.mark.parametrize(
    ("content", "flags", "said"),
    [
        ({}, {"context": "aa"}, 'no context "aa"'),
        ({}, {"user": "you"}, 'no user "you"'),
        ({}, {"as_groups": ["admins"]}, "together with a user"),
        ({"cluster": {"proxy-url": SERVER}}, {}, "has no server"),
        ({"cluster": {"server": 6443}}, {}, "server"),
        ({"cluster": {"server": SERVER, "certificate-authority": "gone.crt"}}, {}, "gone.crt"),
        ({"user": {"as": "x", "as-groups": "admins"}}, {}, "as-groups"),
        ({"user": {"tokenFile": "gone"}}, {}, "gone"),
        ({"user": {"exec": {"command": "login", "env": ["A=b"]}}}, {}, "env"),
        ({"user": {"client-certificate-data": "eA==", "client-key-data": "eA=="}}, {}, "certificates"),
    ],
)
def test_a_bad_entry_is_named(content, flags, said, tmp_path):
    with pytest.raises(FixitError, match=said):
        Connection(ConnectionFlags(kubeconfig(tmp_path / "config", **content), **flags))


@pytest.mark.parametrize(
    "text", ["users:\n- name: me\n  user: {token: s3cr3t", "- s3cr3t", "users: [s3cr3t]"]
)
def test_a_malformed_file_is_named_and_never_quoted(text, tmp_path):
    (tmp_path / "config").write_text(text)
    with pytest.raises(FixitError, match="config is not a valid kubeconfig") as raised:
        choose_context(ConnectionFlags(str(tmp_path / "config")))
    assert "s3cr3t" not in raised.value.message
