"""Everything that the host serves to a browser."""

from pathlib import Path

PAGE = Path(__file__).parent / "page"
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def files() -> dict[str, tuple[str, bytes]]:
    """A media type and a body for each path that is served."""
    served = {
        f"/{path.name}": (MEDIA_TYPES[path.suffix], path.read_bytes())
        for path in PAGE.iterdir()
        if path.suffix in MEDIA_TYPES
    }
    served["/"] = served.pop("/index.html")
    return served
