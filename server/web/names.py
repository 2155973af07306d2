"""The host names under which the pages are served.

A web site can point its own name at this machine and so reach the table through a guest's browser
(DNS rebinding). So a request must name an address, a local name, or a name that the host allowed.
"""

import ipaddress
import re
from collections.abc import Collection
from contextlib import suppress

# No public DNS server answers for these, so a stranger cannot point one at this machine.
_LOCAL_NAME = re.compile(r"[a-z0-9-]+|[a-z0-9.-]+\.(local|localhost|lan|home\.arpa|internal)")
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]{2,45})\]|([a-z0-9.-]{1,253}?)\.?)(?::[0-9]{1,5})?")


def name_in(authority: str) -> str | None:
    """The name or address in a Host header, without its port. None if it is malformed."""
    match = _AUTHORITY.fullmatch(authority.lower())
    return (match[1] or match[2]) if match else None


def is_allowed(authority: str, web_names: Collection[str]) -> bool:
    name = name_in(authority)
    if name is None:
        return False
    with suppress(ValueError):
        ipaddress.ip_address(name)
        return True
    return name in web_names or bool(_LOCAL_NAME.fullmatch(name))
