"""What a page shows before its scripts have run, or when they cannot."""

import html
import re
from pathlib import Path

from stirfry.client.text.i18n import LANGUAGES, N_, catalogue

SCRIPT = Path(__file__).parent / "page/loader.js"
NO_SCRIPT = N_("This page needs JavaScript. Allow it, then reload.")
RELOAD = N_("Reload")
# Each key is a class name, by which the script shows one message at a time.
MESSAGES = {
    "loading": N_("Loading…"),
    "again": N_("The page did not load. Trying again…"),
    "stuck": N_(
        "The page will not load. Check that you are on the host's Wi-Fi, turn off mobile data, "
        "and reload."
    ),
    "broken": N_(
        "This browser could not run the page, and may be too old. Reload, or else update it or "
        "try another browser."
    ),
}


def markup() -> str:
    """The start of each page's body: the messages, the element to draw in, and the script."""
    messages = (
        f'<div class="{key}" hidden>{_in_every_language(text, "div")}</div>'
        for key, text in MESSAGES.items()
    )
    script = re.sub(r"/\*\*.*?\*/|^\s*//.*|^\t+", "", SCRIPT.read_text("utf-8"), flags=re.MULTILINE)
    return (
        f"<noscript>{_in_every_language(NO_SCRIPT, 'p')}</noscript>"
        f'<div id="loader" role="status" hidden>{"".join(messages)}'
        f'<button class="stuck broken" hidden>{_in_every_language(RELOAD, "span")}</button></div>'
        f'<div id="app"></div><script>{script}</script>'
    )


def _in_every_language(text: str, tag: str) -> str:
    """The guest's language is not known yet, because choosing it takes the page's own scripts."""
    return " ".join(
        f'<{tag} lang="{language}">{html.escape(catalogue(language).gettext(text))}</{tag}>'
        for language in LANGUAGES
    )
