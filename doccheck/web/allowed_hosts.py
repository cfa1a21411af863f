"""Decides which addresses a page may be fetched from."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from doccheck.errors import SettingsError

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Python counts most of the first as public. The second is a cloud's own host agent.
_NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))


class AddressGuard:
    """Permits public addresses, and those in the networks that the user allowed."""

    def __init__(self, allowed: Iterable[str] = ()) -> None:
        try:
            self.allowed = tuple(ip_network(network, strict=False) for network in allowed)
        except ValueError as error:
            raise SettingsError(f"allowed networks: {error}") from error

    def permits(self, text: str) -> bool:
        address = _unwrapped(ip_address(text))
        return _is_public(address) or any(address in network for network in self.allowed)


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 address only stands for, if it does."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        return address.is_global and address in _GLOBAL_UNICAST
    is_special = address.is_multicast or any(address in network for network in _NOT_PUBLIC)
    return address.is_global and not is_special
