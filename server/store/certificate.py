"""The host's self-signed certificate: made once and kept, because players pin it."""

import hashlib
import os
import ssl
import tempfile
from contextlib import suppress
from pathlib import Path

from stirfry.protocol.refusals import N_
from stirfry.server.failure import HostError
from stirfry.server.store.files import flush_to_drive, open_private

FILE = "host-1.pem"  # The key, then the certificate. The number is the format's version.
_BEGIN = "-----BEGIN CERTIFICATE-----"


def identity(home: Path) -> tuple[ssl.SSLContext, str]:
    """A TLS 1.3 server context, and the SHA-256 of its certificate. Raises HostError."""
    path = home / FILE
    if not os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it never raises.
        pem = _create()
        try:
            _keep(path, pem)
        except OSError:
            return _for_this_run(pem)
    try:
        return _load(path)
    except (OSError, ValueError):
        text = N_("The host's certificate in {file} cannot be read. Delete it to get a new one.")
        raise HostError(text, file=str(path)) from None


def kept(home: Path) -> str | None:
    """The fingerprint that a host started later will have, or None if that cannot be known."""
    with suppress(HostError):
        found = identity(home)[1]
        return found if os.path.exists(home / FILE) else None  # noqa: PTH110
    return None


def _load(path: Path) -> tuple[ssl.SSLContext, str]:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    context.load_cert_chain(path, password="")
    text = path.read_text(encoding="ascii")
    return context, fingerprint(ssl.PEM_cert_to_DER_cert(text[text.index(_BEGIN) :]))


def fingerprint(certificate: bytes) -> str:
    return hashlib.sha256(certificate).hexdigest()


def _keep(path: Path, pem: bytes) -> None:
    """Store a new certificate. If two hosts start at once, both use the first one's file."""
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        with os.fdopen(open_private(draft, os.O_TRUNC), "wb") as file:
            file.write(pem)
            file.flush()
            flush_to_drive(file.fileno())
        try:
            os.link(draft, path)
        except FileExistsError:
            pass
        except OSError:  # A file system without links.
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _for_this_run(pem: bytes) -> tuple[ssl.SSLContext, str]:
    """Load a certificate that cannot be stored. The ssl module can only read it from a file."""
    try:
        if hasattr(os, "memfd_create"):
            with os.fdopen(os.memfd_create(FILE), "wb", buffering=0) as file:
                file.write(pem)
                return _load(Path(f"/proc/self/fd/{file.fileno()}"))
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / FILE).write_bytes(pem)
            return _load(Path(folder) / FILE)
    except OSError as error:
        text = N_("Cannot store the host's certificate: {cause}. Free some disk space.")
        raise HostError(text, cause=error.strerror) from None


def _create() -> bytes:
    from datetime import UTC, datetime

    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "stirfry")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(datetime(2000, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
