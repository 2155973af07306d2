"""What every benchmark shares: a row of results, and a look at a process from outside."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

STIRFRY = [str(Path(sys.executable).with_name("stirfry"))]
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
            base, ratio = self._shown(self.base), f"{self.ours / self.base:.2f}"
        return f"| {self.name} | {self._shown(self.ours)} | {base} | {ratio} |"

    def _shown(self, value):
        return (f"{value:.0f}" if value >= 100 else f"{value:.3g}") + f" {self.unit}".rstrip()


def cpu_seconds(pid):
    """User and system time, of all threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def rss_mib(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
