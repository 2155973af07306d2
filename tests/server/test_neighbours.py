"""Which peers a host admits."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from stirfry.server.net.neighbours import is_nearby, networks_of

OWN = networks_of([("203.0.113.5", 24), ("2001:db8:1::5", 128), ("192.0.2.1", 0)])


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "::1", "192.168.1.9", "10.1.2.3", "172.31.0.1", "169.254.7.7"),
        *("fe80::1%en0", "100.101.1.2", "fd7a:115c:a1e0::1", "203.0.113.200", "2001:db8:1::ab:cd"),
    ],
)
def test_private_ranges_and_the_hosts_own_networks_are_nearby(address):
    assert is_nearby(address, OWN)


@pytest.mark.parametrize(
    "address",
    ["198.51.100.7", "172.32.0.1", "100.128.0.1", "2001:db8:2::5", "2002:c633:6407::1", "2001::1"],
)
def test_any_other_address_is_far_away(address):
    assert not is_nearby(address, OWN)


def can_make_namespaces():
    command = ["unshare", "--map-root-user", "--net", "true"]
    return all(map(shutil.which, ("unshare", "nsenter", "ip"))) and not subprocess.call(command)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's network namespaces")
def test_a_peer_from_another_network_is_refused_on_both_ports():
    if not os.environ.get("CI") and not can_make_namespaces():
        pytest.skip("needs unshare, nsenter, ip and user namespaces")
    script = [sys.executable, "-m", "tests.system.far_away"]
    root = Path(__file__).parents[2]
    done = subprocess.run(
        script, cwd=root, capture_output=True, text=True, timeout=170, check=False
    )
    assert done.stdout.startswith("Only those nearby"), done.stderr
