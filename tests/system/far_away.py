"""Who is let in, by address, between Linux namespaces: `python -m tests.system.far_away`.

The public addresses are those set aside for documentation.
"""

import http.client
import json
import sys
import tempfile
from contextlib import ExitStack, closing

from tests.host_process import STIRFRY, WAIT_LIMIT, Peer
from tests.system import lan

HOST, HOST_6 = "203.0.113.1", "2001:db8:1::1"
NEARBY = ["203.0.113.7", "2001:db8:1::7", "10.9.8.7", "100.101.1.2", "169.254.3.4", "fd7a:115c::7"]
FAR_AWAY = ["198.51.100.7", "2001:db8:2::7", "2002:c633:6407::7"]
ROUTES = "ip route replace default dev wlan0; ip -6 route replace default dev wlan0"


def knock(host):
    """Run on the guest's laptop: print what each port answers."""
    with closing(Peer(18018, host, name="Bo", password="wok", watch=True)) as terminal:
        first = terminal.receive()
    with closing(http.client.HTTPConnection(host, 18080, WAIT_LIMIT)) as browser:
        browser.request("GET", "/")
        page = browser.getresponse()
        text = page.read().decode() if page.status != 200 else ""
    print(json.dumps([first.get("code", first["type"]), first.get("text", ""), page.status, text]))


def answers(guest, address):
    six = ":" in address
    guest.sh("ip address flush dev wlan0 scope global")
    guest.sh(f"ip address add {address} dev wlan0 {'nodad' * six}; {ROUTES}")
    done = guest.run(sys.executable, "-m", "tests.system.far_away", HOST_6 if six else HOST)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def main():
    lan.enter("tests.system.far_away")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        home = lan.Laptop("host", HOST, folder, cleanup)
        guest = lan.Laptop("guest", NEARBY[0], folder, cleanup)
        home.sh(f"ip address add {HOST_6}/64 dev wlan0 nodad; {ROUTES}")
        command = *STIRFRY, "host", "--headless", "--web", "--no-announce", "--password", "wok"

        host = home.start(*command)
        assert host.stdout.readline().startswith("listening on")
        for address in NEARBY:
            assert answers(guest, address) == ["welcome", "", 200, ""], address
        for address in FAR_AWAY:
            code, reason, status, text = answers(guest, address)
            assert (code, status, text.strip()) == ("far_away", 403, reason), address
        doctor = guest.run(*STIRFRY, "doctor", f"[{HOST_6}]")
        assert "only for its own network" in doctor.stdout + doctor.stderr, doctor
        host.terminate()
        host.wait(WAIT_LIMIT)

        assert home.start(*command, "--internet").stdout.readline().startswith("listening on")
        for address in FAR_AWAY[:2]:
            assert answers(guest, address) == ["welcome", "", 200, ""], address
    print("Only those nearby got in, until the table was opened to the internet.")


if __name__ == "__main__":
    knock(sys.argv[1]) if sys.argv[1:] else main()
