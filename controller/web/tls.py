"""The certificate that a server presents: its owner's, or one that it makes and keeps."""

import hashlib
import ssl
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from controller.system.errors import UserError
from controller.system.outputs import replacing

OWN_FILE = "certificate.pem"


class Tls(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str = ""  # SHA-256, of a certificate that no phone can check by itself.


def supplied_tls(certificate: Path, key: Path) -> Tls:
    try:
        return Tls(_context(certificate, key))
    except ssl.SSLError:
        problem = "they must be PEM files that belong together, and the key must have no password"
    except OSError as error:
        problem = str(error.strerror).lower()
    files = " and ".join(dict.fromkeys([str(certificate), str(key)]))
    raise UserError(f"the certificate and key in {files} cannot be used: {problem}")


def own_tls(folder: Path) -> Tls:
    """It is kept, so that phones that have accepted it come back unasked after a restart."""
    try:
        return _kept_or_made(folder / OWN_FILE)
    except (OSError, subprocess.CalledProcessError) as error:
        raise UserError(f"the table cannot make or read its certificate: {error}") from None


def _kept_or_made(path: Path) -> Tls:
    try:
        context = _context(path, path)
    except (FileNotFoundError, ssl.SSLError):
        maker = [sys.executable, "-P", str(Path(__file__).with_name("self_signed.py"))]
        with replacing(path, private=True) as draft:
            draft.write_bytes(subprocess.run(maker, stdout=subprocess.PIPE, check=True).stdout)
        context = _context(path, path)
    text = path.read_text()
    certificate = ssl.PEM_cert_to_DER_cert(text[text.index("-----BEGIN CERTIFICATE") :])
    return Tls(context, hashlib.sha256(certificate).digest().hex(" ").upper())


def _context(certificate: Path, key: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    # With no password given, OpenSSL would ask for one on the console and wait.
    context.load_cert_chain(certificate, key, password="")
    return context
