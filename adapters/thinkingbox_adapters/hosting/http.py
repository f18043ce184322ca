"""HTTP to a service that the operator runs: a Session Proxy, a Typesense or an MCP server."""

import os
import ssl
from functools import cache

import httpx

from thinkingbox_adapters.addresses import is_this_machine
from thinkingbox_env.errors import UsageError

CA_FILE_VARIABLE = "THINKINGBOX_CA_FILE"
_CONNECT_SECONDS = 10.0


def service_url(url: str, option: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url)
    except (httpx.InvalidURL, TypeError):
        parsed = httpx.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host or (parsed.port or 0) > 65535:
        raise UsageError(f"{option} must be a URL such as http://HOST:PORT.")
    if parsed.userinfo or parsed.query:
        raise UsageError(f"The {option} URL takes no password or query. A key goes in a variable.")
    return parsed


def key_from(variable: str) -> str:
    """Checked here, since an HTTP library would quote a malformed key in its error."""
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise UsageError(f"{variable} may hold only printable ASCII characters.")
    return key


def service_client(url: httpx.URL, headers: dict[str, str], timeout: float) -> httpx.Client:
    """It never repeats a request or follows a redirect."""
    return httpx.Client(
        base_url=url,
        headers=headers,
        timeout=httpx.Timeout(timeout, connect=_CONNECT_SECONDS),
        verify=trusted_certificates(),
        trust_env=not is_this_machine(url.host),
        # A server may close an idle connection just as a write is sent, which cannot be repeated.
        limits=httpx.Limits(max_keepalive_connections=0),
    )


def trusted_certificates() -> ssl.SSLContext:
    return _context(os.environ.get(CA_FILE_VARIABLE, ""))


@cache
def _context(ca_file: str) -> ssl.SSLContext:
    context = httpx.create_ssl_context()
    if ca_file:
        try:
            context.load_verify_locations(ca_file)
        except OSError as error:
            raise UsageError(
                f"{CA_FILE_VARIABLE} must name a PEM file of certificates. {ca_file}: {error}."
            ) from None
    return context
