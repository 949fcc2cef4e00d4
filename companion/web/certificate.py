"""The certificate for HTTPS, over which every phone is served."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import trustme

from companion.errors import CompanionError

FILE = "certificate.pem"
_OWNER = "Tabletop Companion"
_LIFETIME = timedelta(days=397)  # browsers call a longer one invalid
_RENEWED_AFTER = timedelta(days=360)


def tls_context(folder: Path) -> ssl.SSLContext:
    """With the certificate kept in the data folder, so that a phone which has accepted it is not warned again."""
    path, context = folder / FILE, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError):  # missing or damaged
        if datetime.now(UTC) - datetime.fromtimestamp(path.stat().st_mtime, UTC) < _RENEWED_AFTER:
            context.load_cert_chain(path)
            return context
    try:
        _write_new(path)
    except OSError as error:
        raise CompanionError(f"The certificate for phones cannot be saved in {folder} ({error.strerror}).") from error
    context.load_cert_chain(path)
    return context


def _write_new(path: Path) -> None:
    """The key that signs it is thrown away, so it can vouch for nothing else.

    It names no address: a phone warns of an unknown signer anyway, and the certificate outlives a change of network.
    """
    signer = trustme.CA(organization_name=_OWNER, organization_unit_name="Made on this computer")
    starts = datetime.now(UTC) - timedelta(days=1)  # a phone's clock may be behind
    certificate = signer.issue_cert(
        "localhost",
        organization_name=_OWNER,
        organization_unit_name="Phones",
        not_before=starts,
        not_after=starts + _LIFETIME,
    )
    path.touch(mode=0o600)
    path.write_bytes(certificate.private_key_and_cert_chain_pem.bytes())
