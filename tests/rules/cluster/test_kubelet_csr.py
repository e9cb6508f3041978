import base64
import ipaddress

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from kubectl_fixit.model.finding import Risk
from tests.rules.parts import check, only, words
from tests.support import obj

RULE = "kubelet-csr"
OWN = (x509.DNSName("node-1"), x509.IPAddress(ipaddress.ip_address("192.0.2.11")))


def node(name="node-1", addresses=("node-1", "192.0.2.11")):
    return obj("v1", "Node", name, status={"addresses": [{"address": each} for each in addresses]})


def request(
    name="csr-a", *, names=OWN, subject="CN=system:node:node-1,O=system:nodes", age=600, status=None, **spec
):
    builder = x509.CertificateSigningRequestBuilder(x509.Name.from_rfc4514_string(subject))
    builder = builder.add_extension(x509.SubjectAlternativeName(names), critical=False)
    pem = builder.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256()).public_bytes(
        serialization.Encoding.PEM
    )
    spec = {
        "request": base64.b64encode(pem).decode(),
        "signerName": "kubernetes.io/kubelet-serving",
        "username": "system:node:node-1",
        "groups": ["system:nodes"],
        "usages": ["digital signature", "server auth"],
        **spec,
    }
    return obj(
        "certificates.k8s.io/v1", "CertificateSigningRequest", name, age=age, spec=spec, status=status or {}
    )


def test_only_the_requests_that_match_the_node_are_approved():
    finding = only(RULE, node(), request(), request("csr-b", username="mallory"), request("csr-c"))
    approvals = [step for step in finding.fixes[0].steps if getattr(step, "subresource", "") == "approval"]
    assert [step.target.name for step in approvals] == ["csr-a", "csr-c"]
    assert "csr-b is not safe to approve" in words(finding)


@pytest.mark.parametrize(
    ("objects", "said"),
    [
        ([request(username="mallory")], "sent by mallory"),
        ([request(groups=[])], "not by the node"),
        ([request(subject="CN=system:node:node-2,O=system:nodes")], "subject"),
        ([request(subject="CN=system:node:node-1,O=system:masters")], "subject"),
        ([request(usages=["server auth", "client auth"])], "client auth"),
        ([request(names=[*OWN, x509.DNSName("bank.example.com")])], "bank.example.com"),
        ([request(names=[x509.RFC822Name("node-1")])], "nothing else"),
        ([request(), node("node-2", ["192.0.2.11"])], "not this node's alone"),
        (
            [request(names=[x509.DNSName("kubernetes.default")]), node(addresses=["kubernetes.default"])],
            "alone",
        ),
        ([request(request="bm90IGEgcmVxdWVzdA==")], "cannot be read"),
    ],
)
def test_any_other_request_is_left_to_a_person(objects, said):
    finding = only(RULE, node(), *objects)
    assert [fix.risk for fix in finding.fixes] == [Risk.MANUAL]
    assert said in words(finding)


@pytest.mark.parametrize(
    "objects",
    [
        [node(), request(age=5)],
        [node(), request(signerName="example.com/mesh")],
        [node(), request(status={"conditions": [{"type": "Denied"}]})],
        [node(), request(), request("later", age=300, status={"certificate": "issued"})],
        [request()],
    ],
)
def test_look_alikes_are_healthy(objects):
    assert check(RULE, *objects) == []
