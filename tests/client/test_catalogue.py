import re
from string import Formatter

import pytest

from tests import catalogue


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def messages():
    return [message for message in catalogue.stored() if message.id]


def test_every_string_is_translated_and_none_is_left_over(messages):
    updated = catalogue.updated()
    assert catalogue.untranslated(updated) == []
    assert {m.id for m in messages} == {m.id for m in updated if m.id}
    assert not any(message.fuzzy for message in messages)


def test_the_compiled_catalogue_is_current():
    assert catalogue.MO.read_bytes() == catalogue.compiled(catalogue.stored())


def test_translations_keep_their_fields(messages):
    for message in messages:
        english, chinese = [message.id], message.string
        if message.pluralizable:
            english, chinese = message.id, chinese[0]
        assert fields(chinese) in map(fields, english), english


def test_no_sentence_is_left_in_english(messages):
    for message in messages:
        if not message.pluralizable and len(re.findall(r"[A-Za-z]{3,} ", message.id)) > 2:
            assert re.search("[\u4e00-\u9fff]", message.string), message.id


def test_no_sentence_escapes_the_catalogue_inside_an_f_string():
    """Babel does not look into f-strings on Python 3.11."""
    source = "".join(p.read_text("utf-8") for p in (catalogue.ROOT / "client").rglob("*.py"))
    assert set(re.findall(r"\{_\('(.*?)'\)", source)) <= {each.id for each in catalogue.stored()}
