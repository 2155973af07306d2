"""What every benchmark shares: a row of results, and a look at a process from outside."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

STIRFRY = [str(Path(sys.executable).with_name("stirfry"))]
RELEASE = "611a7f2"  # The commit of release 1.2.
HEADING = "| figure | stirfry | baseline | ratio |\n|---|--:|--:|--:|"


@dataclass
class Figure:
    name: str
    ours: float
    base: float | None = None
    unit: str = ""

    def __str__(self):
        base = ratio = ""
        if self.base is not None:
            base = self._shown(self.base)
        if self.base:
            ratio = f"{self.ours / self.base:.2f}"
        return f"| {self.name} | {self._shown(self.ours)} | {base} | {ratio} |"

    def _shown(self, value):
        return (f"{value:.0f}" if value >= 100 else f"{value:.3g}") + f" {self.unit}".rstrip()


def released():
    """The command that runs the last release, which is unpacked from git's history."""
    folder = Path(os.environ["STIRFRY_HOME"]) / "release"
    (folder / "stirfry").mkdir(parents=True)
    archive = ["git", "archive", RELEASE, "client", "protocol", "server"]
    packed = subprocess.check_output(archive, cwd=Path(__file__).parents[1])
    subprocess.run(["tar", "x"], input=packed, cwd=folder / "stirfry", check=True)
    prefix = ["env", f"PYTHONPATH={folder}"]
    where = [sys.executable, "-P", "-c", "import stirfry.client as client; print(client.__file__)"]
    found = subprocess.check_output([*prefix, *where], text=True)
    assert found.startswith(str(folder)), f"{found} is not the release"
    return [*prefix, *STIRFRY]


def cpu_seconds(pid):
    """The user and system time of all of a process's threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def rss_mib(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
