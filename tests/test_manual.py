"""The manual's links, file names, commands and keys are true."""

import re
from pathlib import Path

import click
import pytest

from stirfry.client.cli.main import cli
from stirfry.client.model import keys

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code_in(page):
    """Each line of a block of code, and each span of code in the prose."""
    parts = text_of(page).split("```")
    lines = [line for block in parts[1::2] for line in block.splitlines()]
    return lines + re.findall(r"`([^`]+)`", "".join(parts[::2]))


def options_of(command):
    return {name for param in command.params for name in (*param.opts, *param.secondary_opts)}


@each_page
def test_every_link_and_picture_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.is_file(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_every_path_and_module_exists(page):
    for code in code_in(page):
        for path in re.findall(r"(?<![\w/.])(?:client|server|protocol|tests|\.ci)/[\w/.-]*", code):
            assert (ROOT / path).exists(), path
        for module in re.findall(r"python -m ((?:bench|docs|tests)[a-z_.]*)(?=\s|$)", code):
            path = ROOT / module.replace(".", "/")
            assert path.is_dir() or path.with_suffix(".py").is_file(), module


@each_page
def test_every_command_has_the_options_that_it_is_given(page):
    context = click.Context(cli)
    commands = {name: cli.get_command(context, name) for name in cli.list_commands(context)}
    for code in code_in(page):
        given = set(re.findall(r"(?<!\S)--[a-z-]+", code))
        if named := re.search(r"(?:^|/)stirfry ([a-z]+)", code):
            assert named[1] == "journal" or given <= options_of(commands[named[1]]), code
        elif code.startswith("--"):
            assert any(given <= options_of(command) for command in commands.values()), code


def test_the_list_of_keys_is_the_one_that_the_game_uses():
    assert keys.markdown().strip() in text_of(ROOT / "docs/playing.md")


def test_the_manual_names_every_page():
    linked = "".join(text_of(ROOT / index) for index in ("README.md", "docs/dev/README.md"))
    assert [page.name for page in PAGES if f"{page.name})" not in linked] == []
