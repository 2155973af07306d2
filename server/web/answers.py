"""What the web server answers to each request. There is no I/O here."""

import base64
import gzip
import hashlib
import io
import re
from collections.abc import Callable, Collection, Mapping
from functools import cache
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qsl

import h11
import segno

from stirfry.server.net.limits import Allowance
from stirfry.server.web.names import is_allowed, name_in

Files = Mapping[str, tuple[str, bytes]]  # The media type and the body for each path.

# Drawing a QR code holds the table up for some milliseconds, so codes are kept, and rationed.
QR_RATE, QR_BURST = 2, 20
QR_KEPT = 32
GZIP_LEVEL = 6  # A higher level holds the table up for longer, and saves under 1%.
WEBSOCKET_VERSION = "13"
_POLL = re.compile(r"/poll/([0-9a-z-]{1,64})/(open|receive(?=/)|send(?=/))(?:/([0-9]{1,9}))?")


class Answer(NamedTuple):
    status: HTTPStatus
    body: bytes = b""
    media_type: str = "text/plain; charset=utf-8"
    headers: Mapping[str, str] = {"cache-control": "no-store"}


class Upgrade(NamedTuple):
    """A request that may open a WebSocket."""

    sealed: bool


class Poll(NamedTuple):
    """A request that may use the transport in polling.py."""

    id: str
    action: str
    number: int  # That of the message to send, or of the answer to receive.


def header(request: h11.Request, name: bytes) -> str:
    return dict(request.headers).get(name, b"").decode("latin-1").lower()


class Pages:
    def __init__(
        self, files: Files, web_names: Collection[str], has_seat: Callable[[], bool]
    ) -> None:
        self._has_seat = has_seat
        self._files = files
        self._web_names = web_names
        self._script_hashes = _inline_hashes(files, b"script")
        self._style_hashes = _inline_hashes(files, b"style")
        self._compress = cache(gzip.compress)
        self._qr_codes: dict[str, bytes] = {}
        self._qr_allowance = Allowance(QR_RATE, QR_BURST)

    def answer(self, request: h11.Request) -> Answer | Upgrade | Poll:
        host = header(request, b"host")
        if not is_allowed(host, self._web_names):
            return _unknown_name(host)
        if request.method == b"POST" and (poll := _POLL.fullmatch(request.target.decode())):
            return _origin_refusal(request, host) or Poll(poll[1], poll[2], int(poll[3] or 0))
        if request.method not in (b"GET", b"HEAD"):
            return Answer(HTTPStatus.METHOD_NOT_ALLOWED, headers={"allow": "GET, HEAD"})
        if header(request, b"upgrade") == "websocket":
            return _upgrade(request, host)
        path, _, query = request.target.decode().partition("?")
        fields = dict(parse_qsl(query))
        if path == "/qr.svg":
            return self._qr_code(fields.get("at", ""))
        if path == "/knock":
            return Answer(HTTPStatus.OK, self._knock(fields, host))
        if path == "/seats":
            return Answer(HTTPStatus.OK, b"free" if self._has_seat() else b"taken")
        # With a television's remote control, /tv is also typed as /TV or /tv/.
        if found := self._files.get(path) or self._files.get(path.lower().rstrip("/")):
            return self._file(request, *found)
        return Answer(HTTPStatus.NOT_FOUND, b"There is no such page. The table is at /.\n")

    def response(self, answer: Answer, host: str, closing: bool = False) -> h11.Response:
        headers = {
            "content-type": answer.media_type,
            "cross-origin-resource-policy": "same-origin",
            "x-content-type-options": "nosniff",
            **answer.headers,
        }
        if answer.media_type.startswith(("text/html", "image/svg")):
            headers["content-security-policy"] = self._policy(host)
            headers["referrer-policy"] = "no-referrer"
        if answer.status is not HTTPStatus.NOT_MODIFIED:
            headers["content-length"] = str(len(answer.body))
        if closing:
            headers["connection"] = "close"
        status = answer.status
        return h11.Response(status_code=status, reason=status.phrase, headers=[*headers.items()])

    def _policy(self, host: str) -> str:
        # Safari before 15.4 leaves WebSockets out of 'self'. A policy cannot name an IPv6 address.
        own_socket = "" if "[" in host else f" ws://{host} wss://{host}"
        # A page carries its modules as data URLs. Trusted types forbid it to make any other script.
        return (
            f"default-src 'none'; script-src 'self' data:{self._script_hashes}; "
            f"style-src 'self'{self._style_hashes}; img-src 'self'; "
            f"connect-src 'self'{own_socket}; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
        )

    def _knock(self, fields: Mapping[str, str], host: str) -> bytes:
        """A page cannot read why its WebSocket was refused, so it asks here before it dials."""
        if fields.get("at", "").lower() not in _origins(host):
            return b"proxy"
        stale = "edition" in fields and fields["edition"].encode() != self._files["/edition"][1]
        return b"stale" if stale else b"open"

    def _file(self, request: h11.Request, media_type: str, body: bytes) -> Answer:
        """A browser may keep a file, but must ask each time whether it has changed."""
        tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
        headers = {"cache-control": "no-cache", "etag": f"W/{tag}", "vary": "accept-encoding"}
        if tag in header(request, b"if-none-match"):
            return Answer(HTTPStatus.NOT_MODIFIED, b"", media_type, headers)
        if "gzip" in header(request, b"accept-encoding").replace(",", " ").split():
            body = self._compress(body, GZIP_LEVEL)
            headers["content-encoding"] = "gzip"
        return Answer(HTTPStatus.OK, body, media_type, headers)

    def _qr_code(self, at: str) -> Answer:
        """The code for `at`, which is `ADDRESS:PORT`, with `https://` before it behind a proxy."""
        if not is_allowed(at.removeprefix("https://"), self._web_names):
            return Answer(HTTPStatus.BAD_REQUEST, b"Give the page's address: ?at=ADDRESS:PORT\n")
        if at not in self._qr_codes:
            if not self._qr_allowance.spend():
                return Answer(HTTPStatus.TOO_MANY_REQUESTS)
            if len(self._qr_codes) >= QR_KEPT:
                self._qr_codes.clear()
            picture = io.BytesIO()
            code = segno.make_qr(f"{at}/" if at.startswith("https://") else f"http://{at}/")
            code.save(picture, kind="svg", light="#fff", omitsize=True)
            self._qr_codes[at] = picture.getvalue()
        return Answer(HTTPStatus.OK, self._qr_codes[at], "image/svg+xml")


def _origins(host: str) -> tuple[str, str]:
    """The origins of the pages that this server gave out under this Host header."""
    return f"http://{host.removesuffix(':80')}", f"https://{host.removesuffix(':443')}"


def _origin_refusal(request: h11.Request, host: str) -> Answer | None:
    if header(request, b"origin") in _origins(host):
        return None
    advice = b"Origin and Host differ. A proxy must pass the Host header on unchanged.\n"
    return Answer(HTTPStatus.FORBIDDEN, advice)


def _upgrade(request: h11.Request, host: str) -> Answer | Upgrade:
    """The pages use /sealed. The plain /table is for programs."""
    if request.target not in (b"/sealed", b"/table"):
        return Answer(HTTPStatus.FORBIDDEN)
    if header(request, b"sec-websocket-version") != WEBSOCKET_VERSION:
        wanted = {"upgrade": "websocket", "sec-websocket-version": WEBSOCKET_VERSION}
        advice = b"This browser is too old. Try another.\n"
        return Answer(HTTPStatus.UPGRADE_REQUIRED, advice, headers=wanted)
    return _origin_refusal(request, host) or Upgrade(sealed=request.target == b"/sealed")


def _unknown_name(host: str) -> Answer:
    advice = "Open this page by the address in the lobby.\n"
    if name := name_in(host):
        advice = (
            f"This table does not answer to the name {name}.\n"
            f"Open this page by the address in the lobby, or ask the host to start stirfry with:\n"
            f"--web-name {name}\n"
        )
    return Answer(HTTPStatus.MISDIRECTED_REQUEST, advice.encode())


def _inline_hashes(files: Files, tag: bytes) -> str:
    """The policy allows the scripts and styles that the pages carry inline, and no others."""
    pages = (body for media_type, body in files.values() if media_type.startswith("text/html"))
    element = re.compile(rb"(?s)<%b[^>]*>(.*?)</%b>" % (tag, tag))
    digests = {hashlib.sha256(text).digest() for page in pages for text in element.findall(page)}
    return "".join(f" 'sha256-{base64.b64encode(digest).decode()}'" for digest in sorted(digests))
