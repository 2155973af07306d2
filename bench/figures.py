"""What every benchmark shares: a row of results, and a look at a process from outside."""

import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path

STIRFRY = [str(Path(sys.executable).with_name("stirfry"))]
HEADING = "| figure | stirfry | baseline | ratio | target | |\n|---|--:|--:|--:|--:|---|"


@dataclass
class Figure:
    """The limits apply to `ours / base`, or to `ours` itself if there is no base."""

    name: str
    ours: float
    base: float | None = None
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self):
        value = self.ours if self.base is None else self.ours / self.base
        unit = f" {self.unit}".rstrip() if self.base is None else ""
        target = verdict = ""
        if self.at_most is not None:
            target, verdict = (
                f"≤ {self.at_most:g}{unit}",
                "met" if value <= self.at_most else "MISSED",
            )
        if self.at_least is not None:
            target, verdict = (
                f"≥ {self.at_least:g}{unit}",
                "met" if value >= self.at_least else "MISSED",
            )
        base, ratio = ("", "") if self.base is None else (self._shown(self.base), f"{value:.2f}")
        return (
            f"| {self.name} | {self._shown(self.ours)} | {base} | {ratio} | {target} | {verdict} |"
        )

    def _shown(self, value):
        return (f"{value:.0f}" if value >= 100 else f"{value:.3g}") + f" {self.unit}".rstrip()


def percentile(values, percent):
    """Nearest rank."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def cpu_seconds(pid):
    """User and system time, of all threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def rss_mib(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
