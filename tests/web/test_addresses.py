"""The guard as a pure function. Nothing here opens a socket."""

import pytest

from doccheck.errors import SettingsError
from doccheck.web.allowed_hosts import AddressGuard
from doccheck.web.reliability import reliability

NOT_PUBLIC = """
    127.0.0.1 127.8.9.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.10.20 100.64.0.1 192.0.0.100
    224.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1
    ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_refused(address):
    assert not AddressGuard().permits(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800::1", "64:ff9b::93.184.216.34"])
def test_a_public_address_is_permitted(address):
    assert AddressGuard().permits(address)


def test_allowing_one_network_allows_no_other():
    guard = AddressGuard(["10.1.0.0/16"])
    assert guard.permits("10.1.2.3")
    assert guard.permits("::ffff:10.1.2.3")
    assert not guard.permits("10.2.0.1")
    assert not guard.permits("::1")


def test_a_misspelt_network_is_named():
    with pytest.raises(SettingsError, match="intranet"):
        AddressGuard(["intranet"])


@pytest.mark.parametrize(
    ("url", "score"),
    [
        ("https://docs.python.org/3/", 0.9),
        ("https://discuss.python.org/t/1", 0.5),
        ("https://python.org.example.org/", 0.5),
        ("https://python.org@example.org/", 0.5),
        ("https://docs.example.org/", 0.7),
        ("http://en.wikipedia.org/wiki/HTTP", 0.6),
        ("https://someone.medium.com/post", 0.3),
    ],
)
def test_reliability_goes_by_the_end_of_the_host(url, score):
    assert reliability(url) == score
