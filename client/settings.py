"""What stirfry remembers of this player."""

from dataclasses import dataclass, field


@dataclass
class Preferences:
    name: str = ""
    language: str = "auto"
    theme: str = "dark"
    sound: bool = True
    motion: bool = True
    ascii_only: bool = False
    recent_hosts: list[str] = field(default_factory=list)
