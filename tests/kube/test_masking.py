import pytest

from kubectl_fixit.kube.masking import mask, mask_text
from kubectl_fixit.rules import catalogue

HIDDEN = {
    "token: s3cr3t  # Keep this.\nnode-ip: 192.0.2.7": "token: ***  # Keep this.\nnode-ip: 192.0.2.7",
    "+agent-token: s3, cr3t": "+agent-token: ***",
    "password: the long phrase\r\n": "password: ***\r\n",
    'etcd-s3-secret-key: "s3 cr3t"': 'etcd-s3-secret-key: "***"',
    "token: |\n  s3\n  cr3t\nnode-ip: x": "token: |\n  ***\nnode-ip: x",
    "vpn-auth: name=tailscale,joinKey=s3cr3t": "vpn-auth: name=tailscale,joinKey=***",
    "K3S_TOKEN='s3cr3t'": "K3S_TOKEN='***'",
    "SECRET_KEY_BASE=s3cr3t PORT=80": "SECRET_KEY_BASE=*** PORT=80",
    'ARGS="--token=s3cr3t --v=2"': 'ARGS="--token=*** --v=2"',
    "k3s agent \\\n\t'--token' \\\n\t's3cr3t' \\": "k3s agent \\\n\t'--token' \\\n\t'***' \\",
    "kubeadm join --certificate-key s3cr3t": "kubeadm join --certificate-key ***",
    f"joining with K10{'a' * 64}::server:s3cr3t now": f"joining with K10{'a' * 64}::*** now",
    "dial mysql://app:s3@cr3t@db:3306/shop": "dial mysql://app:***@db:3306/shop",
    "login failed, password: s3cr3t for app": "login failed, password: *** for app",
    r"{\"client_secret\":\"s3cr3t\"}": r"{\"client_secret\":\"***\"}",
    '{"auths":{"example.com":{"auth":"s3cr3t"}}}': '{"auths":{"example.com":{"auth":"***"}}}',
    "Authorization: Bearer s3cr3ts3cr3ts3cr3t": "Authorization: Bearer ***",
    "got eyJhbGciOiJub25l.eyJzdWIiOiJ4In0.c2ln here": "got *** here",
    "    client-key-data: czNjcjN0": "    client-key-data: ***",
    "-----BEGIN EC PRIVATE KEY-----\nczNj\ncjN0\n-----END": "-----BEGIN EC PRIVATE KEY-----\n***-----END",
}


@pytest.mark.parametrize(("text", "masked"), HIDDEN.items())
def test_a_credential_is_hidden_and_the_rest_is_kept(text, masked):
    assert mask_text(text) == masked == mask_text(masked)


@pytest.mark.parametrize(
    "text",
    [
        'secret "db-password" not found',
        "Secret shop/db-password: not found",
        "secretName: registry-credentials",
        "secret: tls-cert",
        "key: password",
        "automountServiceAccountToken: false",
        "failed to fetch anonymous token: unexpected status: 401",
        "getting credentials: exec: executable aws not found",
        "pull access denied: no basic auth credentials",
        "--token-auth-file=/etc/tokens.csv --authentication-token-webhook=true",
        "DB_PASSWORD_FILE=/run/db TOKEN_TTL=60",
        "Check --context, --user and --token.",
        "https://192.0.2.1:6443/api",
        "image: registry.example.com:5000/app@sha256:0123",
    ],
)
def test_names_and_prose_stay_readable(text):
    assert mask_text(text) == text


def test_no_rules_explanation_is_masked():
    for rule in catalogue().values():
        text = "\n".join([rule.cause, rule.evidence, rule.healthy, *rule.strategies.values()])
        assert mask_text(text) == text


def test_in_an_object_values_go_and_references_stay():
    def container(secret):
        reference = {"secretKeyRef": {"name": "db-password", "key": "password"}}
        return {
            "args": ["--password", secret, "--port", "80"],
            "env": [
                {"name": "STRIPE_KEY", "value": secret},
                {"name": "DB_PASSWORD_PROD", "value": secret},
                {"name": "DB_PASSWORD", "valueFrom": reference},
                {"name": "DB_SECRET_NAME", "value": "db"},
            ],
            "annotations": {"kubectl.kubernetes.io/last-applied-configuration": secret, "api-token": secret},
        }

    assert mask(container("s3cr3t")) == container("***")


@pytest.mark.parametrize("piece", ["eyJ-", "-", " ", "://a:", "--token", "TOKEN_", "token \t", "-----BEGIN "])
def test_a_long_near_miss_is_left_alone_without_backtracking_for_ever(piece):
    text = "key " + piece * (100_000 // len(piece))
    assert mask_text(text) == text
