"""The files that the host serves to a browser."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, urljoin

from stirfry.client.text.i18n import LANGUAGES
from stirfry.client.web import loader
from stirfry.client.web.bundle import facts, words

PAGE = Path(__file__).parent / "page"
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
# A browser needs neither comments nor indentation. The line breaks stay, to keep line numbers true.
FOR_THE_READER = re.compile(r"^\t*//[^\n]*|^\t+|/\*[* ].*?\*/", re.DOTALL | re.MULTILINE)
STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)" />')
MAIN_SCRIPT = re.compile(r'<script type="module" src="([^"]+)"></script>')
IMPORTED = re.compile(r'"(\.\.?/[^"]+\.js)"')
PICTURE = re.compile(r'(?<=url\(")[^"]+')
FETCHED = re.compile(r'"(/[^"]+\.json)"')


def files() -> dict[str, tuple[str, bytes]]:
    """A media type and a body for each path that is served."""
    texts = {"/facts.json": _json(facts())}
    texts |= {f"/{language}.json": _json(words(language)) for language in LANGUAGES}
    for path in sorted(PAGE.rglob("*")):
        if path.suffix in MEDIA_TYPES and path != loader.SCRIPT:
            text = path.read_text("utf-8")
            if path.suffix in (".css", ".js"):
                text = FOR_THE_READER.sub(lambda found: "\n" * found[0].count("\n"), text)
            texts[f"/{path.relative_to(PAGE).as_posix()}"] = text
    edition = hashlib.sha256(_json(texts).encode()).hexdigest()[:16]
    served = {"/edition": ("text/plain", edition.encode())}
    for url, text in texts.items():
        media_type = MEDIA_TYPES[Path(url).suffix]
        if url.endswith("/index.html"):  # A page's URL is the name of its folder.
            text = _whole_page(url, texts, edition)
            url = url.removesuffix("/index.html") or "/"
        served[url] = media_type, text.encode()
    return served


def _whole_page(url: str, texts: Mapping[str, str], edition: str) -> str:
    """A page with its style sheets and scripts inside it, since each request costs a round trip."""
    page = texts[url]
    [main] = (urljoin(url, found) for found in MAIN_SCRIPT.findall(page))
    modules = _modules(main, texts)
    sheets = (urljoin(url, found) for found in STYLE_SHEET.findall(page))
    style = "".join(_style_sheet(sheet, texts) for sheet in sheets)
    fetched = sorted(set(FETCHED.findall("".join(modules.values()))))
    preloads = (f'<link rel="preload" href="{one}" as="fetch" crossorigin />' for one in fetched)
    inside = (
        f'<style translate="no">{style}</style>'
        f'<script type="importmap" translate="no">{_import_map(modules)}</script>'
        f'<script type="module">import "{main}";</script>'
    )
    page = STYLE_SHEET.sub("", page).replace("{loader}", loader.markup())
    page = page.replace("{edition}", edition).replace("</head>", f"{''.join(preloads)}</head>")
    return MAIN_SCRIPT.sub(lambda _: inside, page)


def _style_sheet(url: str, texts: Mapping[str, str]) -> str:
    return PICTURE.sub(lambda found: urljoin(url, found[0]), texts[url])


def _modules(main: str, texts: Mapping[str, str]) -> dict[str, str]:
    """Every module that `main` needs, by its URL. Each names the others as the import map does."""
    urls, modules = [main], {}
    for url in urls:
        modules[url] = texts[url]
        for relative in IMPORTED.findall(texts[url]):
            needed = urljoin(url, relative)
            modules[url] = modules[url].replace(f'"{relative}"', f'"page{needed}"')
            if needed not in urls:
                urls.append(needed)
    return modules


def _import_map(modules: Mapping[str, str]) -> str:
    """Gives the browser each module as a data URL. One without import maps fetches the files.

    A module in a data URL cannot import by path, so it has a bare name, to which its path leads.
    """

    def data_url(code: str) -> str:
        return "data:text/javascript," + quote(code, safe=" !\"$&'()*+,/:;=>?@[]^`{|}")

    named = {f"page{url}": f"{code}//# sourceURL={url}" for url, code in modules.items()}
    paths = {url: f'export * from "page{url}"' for url in modules}
    return _json({"imports": {name: data_url(code) for name, code in (named | paths).items()}})


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
