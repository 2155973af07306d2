"""A host's address, however it was typed, dictated or pasted."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple

from stirfry.client.text.i18n import _
from stirfry.protocol.messages import PORT
from stirfry.protocol.text import clean

_QUOTES = " \"'`<>“”‘’「」"
_COMMAND = re.compile(r"^.*\bstirfry\s+(?:join|doctor)\b\s*", re.IGNORECASE)
_OPTIONS = re.compile(r"\s+--.*")
_SCHEME = re.compile(r"^[a-z][a-z0-9+]*://", re.IGNORECASE)
_BRACKETS = re.compile(r"\[([^\[\]]*)\](?::(.*))?")
_NAME = re.compile(r"[a-z0-9_][a-z0-9_-]*(\.[a-z0-9_][a-z0-9_-]*)*")


class Address(NamedTuple):
    host: str
    port: int = PORT

    def __str__(self) -> str:
        """What one types after `stirfry join`."""
        if self.port == PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Raises ValueError with a translated sentence that names the mistake."""
    text = _bare(text)
    if match := _BRACKETS.fullmatch(text):
        host, port = match.groups()
    elif text.count(":") == 1:
        host, port = text.split(":")
    else:
        host, port = text, None
    return Address(
        _host(host.strip().removesuffix(".")), PORT if port is None else _port(port.strip())
    )


def _bare(text: str) -> str:
    """Undo what input methods, chat apps and browsers put around an address."""
    text = clean(unicodedata.normalize("NFKC", text)).replace("。", ".")
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = _OPTIONS.sub("", _COMMAND.sub("", text)).lstrip(_QUOTES)
    return _SCHEME.sub("", text).partition("/")[0].rstrip(_QUOTES + ".,")


def _host(host: str) -> str:
    if not host:
        raise ValueError(_("Give the address on the host's screen, such as 192.168.1.20."))
    if ":" in host:
        try:
            return str(ipaddress.IPv6Address(host))
        except ValueError:
            mistake = _("“{text}” has too many colons, or is a mistyped IPv6 address.")
            raise ValueError(mistake.format(text=host)) from None
    if re.fullmatch(r"[0-9.]+", host):
        return _four_numbers(host)
    try:
        valid = _NAME.fullmatch(host.lower().encode("idna").decode())
    except UnicodeError:
        valid = None
    if not valid:
        mistake = _("“{text}” is not an address. Give one such as 192.168.1.20 or laptop.local.")
        raise ValueError(mistake.format(text=host))
    return host.lower()


def _four_numbers(host: str) -> str:
    """Check an IPv4 address here, as the system would read 10.0.0 as 10.0.0.0, and 010 as 8."""
    parts = host.split(".")
    if len(parts) != 4 or not all(parts):
        mistake = _("“{text}” should be four numbers with dots between, such as 192.168.1.20.")
        raise ValueError(mistake.format(text=host))
    for part in parts:
        if int(part) > 255:
            mistake = _("{number} is too large in “{text}”: each number is at most 255.")
            raise ValueError(mistake.format(number=part, text=host))
    return ".".join(str(int(part)) for part in parts)


def _port(port: str) -> int:
    if not (port.isdecimal() and 1 <= int(port) <= 65535):
        mistake = _("“{text}” is not a port: after the colon comes a number from 1 to 65535.")
        raise ValueError(mistake.format(text=port))
    return int(port)
