"""The files that the host serves to a browser."""

import json
import re
from pathlib import Path

from stirfry.client.text.i18n import LANGUAGES
from stirfry.client.web import loader
from stirfry.client.web.bundle import facts, words

PAGE = Path(__file__).parent / "page"
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
# These are for the type checker and the reader. Their line breaks stay, to keep line numbers true.
DOC_COMMENT = re.compile(rb"/\*\*.*?\*/", re.DOTALL)


def files() -> dict[str, tuple[str, bytes]]:
    """A media type and a body for each path that is served."""
    served = {}
    for path in PAGE.rglob("*"):
        if path.suffix in MEDIA_TYPES and path != loader.SCRIPT:
            url, body = f"/{path.relative_to(PAGE).as_posix()}", path.read_bytes()
            if path.name == "index.html":  # A page's URL is the name of its folder.
                url = url.removesuffix("/index.html") or "/"
                body = body.replace(b"{loader}", loader.markup().encode())
            elif path.suffix == ".js":
                body = DOC_COMMENT.sub(lambda found: re.sub(rb"[^\n]", b"", found[0]), body)
            served[url] = MEDIA_TYPES[path.suffix], body
    served["/facts.json"] = _json(facts())
    return served | {f"/{language}.json": _json(words(language)) for language in LANGUAGES}


def _json(value: object) -> tuple[str, bytes]:
    return "application/json", json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
