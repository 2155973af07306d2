import errno
import os
import stat
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
import trio
from msgspec.structs import replace

from stirfry.protocol.messages import Hello
from stirfry.server.failure import HostError
from stirfry.server.store import journal, saves
from stirfry.server.store.journal import Journal
from stirfry.server.table import Entry
from stirfry.server.table.saved import token_hash
from tests.server.rig import discard, end_turn

SAMPLE = Path(__file__).parent.parent / "data/stored/journal-1.journal"


@pytest.fixture
def path(home):
    return saves.path_for(home, "table")


def crash(book):
    book.close(keep=True)


def resumed(rig, path):
    book, saved = Journal.resume(path)
    return rig(saved=saved, save=book.append)


def ends(data):
    """Where each record ends."""
    offset, found = len(journal.FIRST_LINE), []
    while offset < len(data):
        offset += 12 + int.from_bytes(data[offset : offset + 4])
        found.append(offset)
    return found


@pytest.mark.trio
async def test_a_resumed_table_waits_then_reopens_its_window_in_full(rig, autojump_clock, path):
    book = Journal(path)
    ana, bo = await rig(save=book.append, target=30).game("Ana", "Bo")
    await discard(ana)
    await trio.sleep(4)
    crash(book)
    views = ana.view, bo.view

    table = resumed(rig, path)
    ana2 = await table.join("Ana", token=ana.token)
    assert ana2.view["pause"] == {"why": "resumed", "ms_left": 30_000}
    await trio.sleep(20)
    bo2 = await table.join("Bo", token=bo.token)
    for before, view, after in zip((ana, bo), views, (ana2, bo2), strict=True):
        assert after.heard[0] == before.heard[0]
        assert after.view == {**view, "rev": after.view["rev"]}
        assert after.view["rev"] >= 1_000_000


@pytest.mark.trio
async def test_a_resumed_table_goes_on_without_those_who_stay_away(rig, autojump_clock, path):
    book = Journal(path)
    _, bo, cho = await rig(save=book.append, stand_ins=False).game("Ana", "Bo", "Cho")
    crash(book)
    table = resumed(rig, path)
    bo, cho = [await table.join("", token=old.token) for old in (bo, cho)]
    await trio.sleep(29.9)
    assert bo.view["active"] == 0
    await trio.sleep(0.2)
    assert (bo.view["active"], bo.view.get("pause")) == (1, None)


@pytest.mark.trio
async def test_nobody_hears_of_a_move_or_a_token_before_it_is_saved(rig, autojump_clock, path):
    book, order = Journal(path), []

    class Ear:
        round_trip, quiet = 0, False

        def send(self, message):
            saved, _ = journal.read(path)
            if view := getattr(message, "view", None):
                order.append(view.rev == saved.rev)
            else:
                order.append(
                    token_hash(message.token) in [p.token_hash for p in saved.setup.people]
                )

    table = rig(save=book.append)
    ana = await table.join("Ana")
    table.table.join(Ear(), Hello((1,), "Bo"))
    await ana.send("configure", first="Ana")
    await ana.send("start")
    await end_turn(ana)
    assert order == [True] * 6
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.trio
async def test_a_failing_disk_costs_only_the_saving_until_it_is_mended(
    rig, autojump_clock, path, monkeypatch
):
    book = Journal(path)
    table = rig(save=book.append)
    ana, bo = await table.game("Ana", "Bo")
    write = os.write

    def full(descriptor, data):
        write(descriptor, data[:5])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "write", full)
        await ana.move("end_turn")
        assert not book.rewrite(table.table.whole())
        assert not list(path.parent.glob("*.new"))
    await ana.move("put_back", cards=ana.view["hand"][:1])
    assert (bo.view["active"], bo.room["warnings"]) == (1, ["unsaved"])
    assert journal.read(path)[0].rev == 1
    assert book.rewrite(table.table.whole())
    await bo.move("end_turn")
    saved, _ = journal.read(path)
    assert ("warnings" in bo.room, saved.rev) == (False, bo.view["rev"])
    assert saved.history == tuple(table.table.whole().events)


@pytest.mark.trio
async def test_the_owners_pause_outlives_the_host(rig, autojump_clock, path):
    book = Journal(path)
    players = await rig(save=book.append).game("Ana", "Bo")
    await players[0].send("pause")
    crash(book)
    table = resumed(rig, path)
    _, bo = [await table.join("", token=old.token) for old in players]
    assert bo.view["pause"] == {"why": "owner"}


@pytest.mark.trio
async def test_resume_means_the_latest_table_that_was_played_at(rig, autojump_clock, home, path):
    book = Journal(later := saves.path_for(home, "later"))
    ana, _ = await rig(save=book.append).game("Ana", "Bo")
    await ana.send("abandon")
    crash(book)
    path.write_bytes(SAMPLE.read_bytes())
    (junk := saves.path_for(home, "junk")).write_text("the quick brown fox", encoding="utf-8")
    book = Journal(saves.path_for(home, "by-mistake"))
    rig(save=book.append).table.reserve("Ana")
    crash(book)
    for age, file in enumerate((later, path), 1):
        os.utime(file, (0, time.time() - age * 3600))
    table, passed_over = saves.latest(home)
    assert (table.path, passed_over, saves.resumable(home)) == (later, [junk], table)


def test_resumes_that_cannot_be_recorded_do_not_repeat_their_revs(tmp_path, monkeypatch):
    path = tmp_path / "game.journal"
    path.write_bytes(SAMPLE.read_bytes())

    def read_only(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(journal, "open_private", read_only)
    assert len({Journal.resume(path)[1].rev for _ in range(5)}) > 1


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved")
def test_a_running_journal_that_is_moved_and_resumed_gets_one_writer(tmp_path):
    path = tmp_path / "game.journal"
    path.write_bytes(SAMPLE.read_bytes())
    running, saved = Journal.resume(path)
    _, second = Journal.resume(moved := path.rename(tmp_path / "moved.journal"))
    assert running.append(Entry(saved.rev + 1))
    assert journal.read(moved) == (second, None)


@pytest.mark.trio
async def test_old_games_are_left_behind(rig, autojump_clock, path, monkeypatch):
    monkeypatch.setattr(journal, "RESTART_OVER", 3000)
    ana, _ = await rig(save=Journal(path).append).game("Ana", "Bo")
    for _ in range(20):
        await ana.send("abandon")
        await ana.send("start")
    assert path.stat().st_size < 5000
    assert journal.read(path)[0].rev == ana.view["rev"]


def test_the_first_format_opens_whole():
    saved, _ = journal.read(SAMPLE)
    assert [seat.name for seat in saved.setup.seats] == ["Mei", "小林", "Basil"]
    assert (saved.rev, saved.game.scores, saved.game.claim) == (5, (6, 0, 0), "shrimp")
    assert (saved.setup.settings.target, len(saved.history)) == (30, 15)


def test_a_torn_last_record_is_dropped_wherever_it_tears():
    data = SAMPLE.read_bytes()
    whole = ends(data)[-2]
    before = journal.parse(data[:whole])
    for cut in range(whole, len(data)):
        assert journal.parse(data[:cut]) == before
        assert journal.parse(data[:cut].ljust(len(data) + 100, b"\0")).damage is None


def test_any_other_damage_is_named_and_costs_only_what_follows_it():
    data = SAMPLE.read_bytes()
    *starts, _ = all_ends = ends(data)
    before = [journal.parse(data[:start]).saved for start in starts]
    # Every byte of each record's head, its last byte, and every seventh byte of the file.
    places = {start + byte for start in starts for byte in range(12)}
    places |= {end - 1 for end in all_ends[1:]} | set(range(starts[0], len(data), 7))
    for place in places:
        damaged = data[:place] + bytes([data[place] ^ 0x40]) + data[place + 1 :]
        good = sum(start <= place for start in starts)
        assert journal.parse(damaged) == (before[good - 1], good + 1)


def test_the_drive_itself_is_flushed_on_macos(path, monkeypatch):
    calls = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _file, command: calls.append(command))
    book = Journal(path)
    path.write_bytes(b"")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", fcntl)
        book.sync()
    assert calls == [51]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"stirfry journal 5\n...", "newer stirfry"),
        (b"dish,points\n", "not a saved stirfry game"),
        (b"", "not a saved stirfry game"),
        (b"stirfry journal 1\n" + b"x" * 99, "damaged at record 1"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_left_untouched(tmp_path, content, message):
    path = tmp_path / "game.journal"
    path.write_bytes(content)
    with pytest.raises(HostError, match=message):
        Journal.resume(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (content, [path])


def test_two_hosts_never_share_a_journal_and_revs_never_repeat(home, path):
    path.parent.mkdir(parents=True)
    path.write_bytes(SAMPLE.read_bytes() + b"torn")
    assert (saves.resumable(home).path, saves.running(home)) == (path, None)
    book, first = Journal.resume(path)
    with pytest.raises(HostError, match="already running"):
        Journal.resume(path)
    assert (saves.latest(home)[0], saves.running(home).path) == (None, path)
    crash(book)
    assert Journal.resume(path)[1].rev >= first.rev + 1_000_000


@pytest.mark.parametrize(
    "change",
    [{"scores": (-1, 0, 0)}, {"bonuses": (99, 0, 0)}, {"target": 0}, {"deck": ()}, {"active": 3}],
    ids=str,
)
def test_an_impossible_game_with_good_checksums_is_damage_too(change):
    data = SAMPLE.read_bytes()
    saved, _ = journal.parse(data)
    with pytest.raises(HostError, match="damaged"):
        journal.parse(data + journal.record(Entry(9, replace(saved.game, **change))))
