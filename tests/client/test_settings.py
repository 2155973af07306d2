import io
import plistlib
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from stirfry.client.store import settings
from stirfry.client.store.settings import Preferences
from stirfry.client.text import language
from stirfry.client.text.cells import cells, wrap
from stirfry.client.text.failure import Failure
from stirfry.client.text.levels import LEVELS
from stirfry.protocol.rules import MAX_PLAYERS, MIN_PLAYERS

SAMPLE = Path(__file__).parent.parent / "data/stored/settings-2.txt"
FIRST = Preferences("小林", "zh-TW", "light", False, True, False, ["10.0.0.5", "[fd00::5]:18019"])
STORED = replace(FIRST, bot_level="sharp", bots=4)


def write(data):
    settings.path().parent.mkdir(exist_ok=True)
    settings.path().write_bytes(data.encode() if isinstance(data, str) else data)


def test_the_stored_sample_opens_and_is_what_we_write(home):
    settings.save(STORED)
    assert settings.path().read_text("utf-8") == SAMPLE.read_text("utf-8")
    shutil.copy(SAMPLE, settings.path())
    assert settings.load() == STORED


def test_a_file_of_the_first_version_opens_and_can_be_added_to():
    write(SAMPLE.with_name("settings-1.txt").read_bytes())
    assert settings.load() == FIRST
    settings.save(STORED)
    assert settings.path().read_text("utf-8") == SAMPLE.read_text("utf-8")


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_any_editors_way_of_saving_works(encoding, newline):
    write(SAMPLE.read_text("utf-8").replace("\n", newline).encode(encoding))
    assert settings.load() == STORED


def test_any_persons_way_of_typing_works():
    write(
        '[stirfry]\n# mine\n\n  NAME  =  "Mei #1" \nLanguage: zh_tw\nTHEME＝Ｌｉｇｈｔ\n'
        "Sound = No  # too loud\nASCII only\t= TRUE\nrecent-hosts = a.local b.local,\nmotion =\n"
    )
    assert settings.load() == Preferences(
        "Mei #1", "zh-TW", "light", False, True, True, ["a.local", "b.local"]
    )


@pytest.mark.parametrize("name", ['"Mei"', "a = b", "#1", "x: y ; z"])
def test_any_name_comes_back(name):
    settings.save(Preferences(name))
    assert settings.load().name == name


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (b"theme = blue", "theme can be dark / light, but not 'blue'"),
        (b"colour = red", "no setting 'colour'"),
        (b"bots = 5", "bots can be 1 / 2 / 3 / 4, but not '5'"),
        (b"bot_level = grand", "bot_level can be easy / "),
        (b"sound", "setting = value"),
        (b"version = one", "version can be 1"),
        ("name = 小林".encode("cp950"), "UTF-8"),
    ],
)
def test_a_mistake_is_named_by_its_line_and_never_overwritten(line, complaint):
    write(data := b"# mine\r\n" + line)
    for attempt in (settings.load, lambda: settings.save(Preferences())):
        with pytest.raises(Failure, match=f"Line 2 of .*settings.txt.*{complaint}"):
            attempt()
    assert settings.path().read_bytes() == data


def test_saving_keeps_comments():
    write("# mine\nsound = on\n")
    settings.save(Preferences(sound=False))
    assert settings.path().read_text().startswith("# mine\nsound = off\n")


@pytest.mark.parametrize(
    "comment", ["  # for the projector", "\t; a = b # c", "   // 投影機", "  ＃"]
)
def test_a_comment_after_any_value_outlasts_every_change(comment):
    def commented(text):
        return "".join(f"{line}{comment}\n" for line in text.splitlines())

    sample = commented(SAMPLE.read_text("utf-8"))
    write(sample)
    assert settings.load() == STORED
    for prefs in (Preferences(), Preferences("Mei #1"), STORED):
        settings.save(prefs)
        assert settings.load() == prefs
    assert settings.path().read_text("utf-8") == sample


def test_one_space_sets_a_comment_apart_except_in_a_name():
    write("theme = light # bright\nsound = # undecided\nname = Mei #1\n")
    settings.save(replace(settings.load(), theme="dark"))
    kept = "theme = dark # bright\nsound = on # undecided\nname = Mei #1\n"
    assert settings.path().read_text().startswith(kept)


def test_a_newer_file_is_read_as_far_as_can_be_and_never_overwritten():
    write(text := "name = Mei\ntheme = sepia\nvolume = 3\nversion = 3\n")
    assert settings.load() == Preferences("Mei")
    with pytest.raises(Failure, match="newer"):
        settings.save(Preferences())
    assert settings.path().read_text() == text


def test_the_choices_of_bots_are_all_that_a_table_takes():
    assert tuple(LEVELS) == settings.BOT_LEVELS
    assert range(MIN_PLAYERS - 1, MAX_PLAYERS) == settings.BOT_COUNTS


def test_recent_hosts_are_few_and_the_latest_is_first():
    prefs = Preferences()
    for host in "abcdefc":
        prefs.visit(host)
    assert prefs.recent_hosts == list("cfedb")


@pytest.fixture
def no_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "zh_TW.UTF-8"}, "zh-TW"),
        ({"LANG": "zh_HK.Big5"}, "zh-TW"),
        ({"LANGUAGE": "fr:zh_TW:en", "LC_ALL": "C"}, "zh-TW"),
        ({"LANGUAGE": "en_GB", "LANG": "zh_TW"}, "en"),
        ({"LANGUAGE": "fr", "LANG": "zh_TW"}, "zh-TW"),
        ({"LC_ALL": "de_DE", "LC_MESSAGES": "zh_TW"}, "en"),
        ({"LC_ALL": "", "LC_MESSAGES": "zh_TW", "LANG": "en_US"}, "zh-TW"),
    ],
)
def test_the_language_follows_the_environment(no_locale, monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert language.detect() == expected


def test_with_no_variable_a_mac_is_asked(no_locale, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert language.detect() == "en"
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    stored = plistlib.dumps({"AppleLanguages": ["ja-JP", "zh-Hant-TW", "en"]})
    (folder / ".GlobalPreferences.plist").write_bytes(stored)
    assert language.detect() == "zh-TW"


@pytest.mark.parametrize(("encoding", "expected"), [("cp950", "zh-TW"), ("ascii", "en")])
def test_english_stands_in_where_chinese_cannot_be_shown(encoding, expected):
    assert language.resolve("zh-TW", io.TextIOWrapper(io.BytesIO(), encoding)) == expected


def test_chinese_wraps_by_cells_and_no_line_starts_with_a_stop():
    text = "抽 3 張，再抽一張。" * 9
    for width in range(6, 30):
        lines = wrap(text, width)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(cells(line) <= width and line[0] not in "，。" for line in lines)
