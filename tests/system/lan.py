"""A private network of Linux namespaces. No packet can leave it, and it ends with the script."""

import os
import subprocess
import sys
import time
from pathlib import Path

INSIDE = "STIRFRY_TEST_LAN"


def enter(module):
    """Run this script again in namespaces of its own, and set up the switch there."""
    if os.environ.get(INSIDE) != "1":
        unshare = ["unshare", "--map-root-user", "--net"]
        os.execvpe(
            "unshare",
            [*unshare, sys.executable, "-m", module, *sys.argv[1:]],
            {**os.environ, INSIDE: "1"},
        )
    links = subprocess.check_output(["ip", "-o", "link", "show", "up"], text=True)
    assert not links, "this is not a fresh namespace"
    sh("ip link add name switch up type bridge mcast_snooping 0")


def sh(command, prefix=()):
    subprocess.run([*prefix, "sh", "-ec", command], check=True)


def wait_for(condition, seconds=120):
    """Wait until the condition holds, and return how many seconds that took."""
    started = time.monotonic()
    while not condition():
        assert time.monotonic() < started + seconds, "waited in vain"
        time.sleep(0.02)
    return time.monotonic() - started


class Laptop:
    """A namespace with one adapter on the switch, and a home folder."""

    def __init__(self, name, address, folder, cleanup):
        self.name, self._cleanup = name, cleanup
        holder = self._keep(
            subprocess.Popen(
                ["unshare", "--net", "sh", "-c", "echo; exec cat"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        )
        holder.stdout.readline()
        self.prefix = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        self.env = {**os.environ, "STIRFRY_HOME": str(Path(folder) / name), "LANGUAGE": "en"}
        self.env.pop("STIRFRY_NO_DISCOVERY", None)
        sh(f"ip link add name to-{name} type veth peer name wlan0 netns {holder.pid}")
        sh(f"ip link set dev to-{name} master switch up")
        self.sh("ip link set dev lo up; ip link set dev wlan0 up")
        self.move_to(address)

    def _keep(self, process):
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return process

    def sh(self, command):
        sh(command, self.prefix)

    def start(self, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        return self._keep(subprocess.Popen([*self.prefix, *command], env=self.env, **pipes))

    def run(self, *command):
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 60}
        return subprocess.run([*self.prefix, *command], env=self.env, check=False, **options)

    def move_to(self, address):
        self.address = address
        self.sh(f"ip -4 address flush dev wlan0; ip address add {address}/24 dev wlan0")

    def drop(self, match=""):
        """Silently lose the incoming packets that match. With no match, lose all in and out."""
        self.sh("nft add table inet faults")
        sides = {"input": "iifname"} if match else {"input": "iifname", "output": "oifname"}
        for hook, side in sides.items():
            self.sh(
                f"nft 'add chain inet faults {hook} {{ type filter hook {hook} priority 0; }}';"
                f"nft 'add rule inet faults {hook} {side} wlan0 {match} counter drop'"
            )

    def mend(self):
        """Stop losing packets, and say how many were lost."""
        words = self.run("nft", "list", "ruleset").stdout.split()
        self.sh("nft flush ruleset")
        return sum(int(words[at + 1]) for at, word in enumerate(words) if word == "packets")
