"""Which hosts are this machine."""

from ipaddress import IPv4Address, IPv6Address, ip_address

LOOPBACK = "127.0.0.1"


def as_address(host: str) -> IPv4Address | IPv6Address | None:
    """None for a name."""
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    """Whether a server that listens here is out of other machines' reach."""
    address = as_address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def is_this_machine(host: str) -> bool:
    """Whether a request to it stays here, as one to 0.0.0.0 does. No HTTP_PROXY can take it."""
    address = as_address(host)
    return is_loopback(host) or (address is not None and address.is_unspecified)
