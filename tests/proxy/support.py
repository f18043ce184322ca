import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.dataset.support import MINI

KEY = "open-sesame"
TBENV = [sys.executable, "-m", "thinkingbox_adapters.cli"]


@contextmanager
def running_proxy(*flags, dataset=MINI, **popen):
    """The URL and the process of a `tbenv proxy` on the small checkout."""
    command = [*TBENV, "proxy", *(["--dataset", dataset] if dataset else []), "--port", "0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **popen) as process:
        try:
            yield re.search(r"https?://\S+", process.stderr.readline())[0], process
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


def post(url, route, **body):
    """The status and the value of the reply."""
    headers = {"Authorization": f"Bearer {KEY}"}
    response = httpx.post(f"{url}/{route}", json=body, headers=headers, timeout=60, trust_env=False)
    reply = response.json()
    assert reply["success"] == (response.status_code == 200)
    return response.status_code, reply["content"]["value"]


def create(url, session_id, *tools, **options):
    options |= {"server_config": {"desk": {"branch": "quay"}}, "available_tools": tools}
    return post(url, "session_create", session_id=session_id, **options)


def sweep(url):
    """Destroy the sessions that are left, and give their ids."""
    return post(url, "garbage_collect", inactivity_minutes=0)[1]["session_ids"]


def write_certificate(path):
    """A self-signed certificate for 127.0.0.1, with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=proxy")
    day = timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path
