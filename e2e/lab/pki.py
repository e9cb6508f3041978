"""A throwaway certificate authority."""

import ipaddress
import itertools
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

YEAR = timedelta(days=365)


class KeyPair(NamedTuple):
    cert: Path
    key: Path


class Authority:
    """Keeps its files in `folder`, and takes up the authority that is already there."""

    def __init__(self, folder):
        self._folder = folder
        self._serial = itertools.count()
        self.cert, self.key = folder / "ca.crt", folder / "ca.key"
        folder.mkdir(parents=True, exist_ok=True)
        if not self.cert.exists():
            self._create()
        self._key = serialization.load_pem_private_key(self.key.read_bytes(), None)
        self._name = x509.load_pem_x509_certificate(self.cert.read_bytes()).subject

    def client(self, user, groups=(), expires_in=YEAR):
        """A client certificate. A negative `expires_in` gives one that has expired."""
        builder = _builder(_name(user, groups), expires_in)
        return self._issue(builder, ExtendedKeyUsageOID.CLIENT_AUTH)

    def node(self, name, expires_in=YEAR):
        """The client certificate of a kubelet."""
        return self.client(f"system:node:{name}", ["system:nodes"], expires_in)

    def server(self, *hosts):
        """A serving certificate for these names and addresses."""
        names = x509.SubjectAlternativeName([_alternative_name(host) for host in hosts])
        builder = _builder(_name(hosts[0]), YEAR).add_extension(names, critical=False)
        return self._issue(builder, ExtendedKeyUsageOID.SERVER_AUTH)

    def _create(self):
        key, name = _write_key(self.key), _name("lab-ca")
        usage = x509.KeyUsage(True, False, False, False, False, True, True, False, False)  # signing only
        builder = (
            _builder(name, 10 * YEAR)
            .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
            .add_extension(usage, critical=True)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        )
        _write_certificate(self.cert, builder.issuer_name(name).public_key(key.public_key()), key)

    def _issue(self, builder, purpose):
        stem = self._folder / f"issued-{next(self._serial)}"
        pair = KeyPair(stem.with_suffix(".crt"), stem.with_suffix(".key"))
        issuer = x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key())
        builder = (
            builder.issuer_name(self._name)
            .public_key(_write_key(pair.key).public_key())
            .add_extension(x509.ExtendedKeyUsage([purpose]), critical=False)
            .add_extension(issuer, critical=False)
        )
        _write_certificate(pair.cert, builder, self._key)
        return pair


def _name(common_name, groups=()):
    organizations = [x509.NameAttribute(NameOID.ORGANIZATION_NAME, group) for group in groups]
    return x509.Name([*organizations, x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _alternative_name(host):
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _builder(subject, expires_in):
    now = datetime.now(timezone.utc)
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .serial_number(x509.random_serial_number())
        .not_valid_before(min(now, now + expires_in) - timedelta(days=1))
        .not_valid_after(now + expires_in)
    )


def _write_key(path):
    key = ec.generate_private_key(ec.SECP256R1())
    form = serialization.PrivateFormat.TraditionalOpenSSL
    path.touch(mode=0o600)
    path.write_bytes(key.private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption()))
    return key


def _write_certificate(path, builder, signer):
    path.write_bytes(builder.sign(signer, hashes.SHA256()).public_bytes(serialization.Encoding.PEM))
