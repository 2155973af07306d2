"""The pages' scripts hold only keys. Their rules and their words come from the host."""

import csv
import gzip
import json
import re
from pathlib import Path

import pytest

from stirfry.client.text.i18n import LANGUAGES
from stirfry.client.web import phrases
from stirfry.client.web.files import PAGE, files

FILES = files()
SCRIPTS = "\n".join(body.decode() for path, (_, body) in FILES.items() if path.endswith(".js"))
CODE = re.sub(r"/\*.*?\*/|(?<![:\"])//[^\n]*", "", SCRIPTS, flags=re.DOTALL)
KEYS = set(re.findall(r'"([a-z_]+)\.(?!js"|json")([a-z_]+)"', CODE))
GROUPS = set(re.findall(r"`([a-z_]+)\.\$\{", CODE))  # A script builds the keys of these groups.


@pytest.mark.parametrize("page", ["/", "/tv"])
def test_a_first_load_is_under_120_kb_in_either_language(page):
    sizes = {path: len(gzip.compress(body, 6)) for path, (_, body) in FILES.items()}
    words = max(sizes[f"/{language}.json"] for language in LANGUAGES)
    pictures = sum(size for path, size in sizes.items() if path.endswith(".svg"))
    assert sizes[page] + sizes["/facts.json"] + words + pictures < 115_000  # The rest is headers.


def test_no_script_can_turn_text_into_markup_or_code():
    """The policy allows scripts in data URLs, and not every browser enforces trusted types."""
    sinks = r'innerHTML|outerHTML|insertAdjacentHTML|srcdoc|DOMParser|document\.write|h\("script"'
    assert re.findall(sinks, CODE) == []


def test_a_script_is_served_without_its_comments_and_with_all_its_lines():
    source, (_, served) = (PAGE / "socket.js").read_bytes(), FILES["/socket.js"]
    assert b"@type" in source
    assert b"@type" not in served
    assert served.count(b"\n") == source.count(b"\n")


def test_the_page_names_no_other_origin_and_serves_no_source():
    text = b"".join(body for _, body in FILES.values()).decode()
    assert set(re.findall(r"https?://[\w.]+", text)) == {"http://www.w3.org"}  # SVG's namespace.
    assert {Path(path).suffix for path in FILES} == {"", ".js", ".css", ".svg", ".json"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_that_the_page_uses_exists(language):
    words = json.loads(FILES[f"/{language}.json"][1])["phrases"]
    assert len(KEYS) > 50
    assert [(group, key) for group, key in KEYS if key not in words.get(group, ())] == []
    assert set(words) >= GROUPS


def test_every_phrase_is_used():
    named = {
        (group, key) for group in phrases.GROUPS.keys() - GROUPS for key in phrases.GROUPS[group]
    }
    assert named - KEYS == set()


def test_the_scripts_hold_no_sentence():
    assert re.findall(r'["`][A-Z][a-z]+[ .!?][^"`]*["`]|[\u3000-\u9fff]', CODE) == []


def test_the_page_is_given_all_91_dishes():
    facts = json.loads(FILES["/facts.json"][1])
    given = {
        frozenset(card for at, card in enumerate(facts["cards"]) if int(bits) >> at & 1): sum(
            points
        )
        for bits, points in facts["dishes"].items()
    }
    with (Path(__file__).parent.parent / "data/dishes.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert given == {frozenset(row["dish"].split("+")): int(row["points"]) for row in rows}
