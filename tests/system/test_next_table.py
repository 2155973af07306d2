"""What one table leaves for the next: its save and its house rules."""

import os
import shutil
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import pytest
from msgspec.structs import replace

from stirfry.client.cli import hosting, resuming
from stirfry.client.cli.host_process import HostProcess, close_table, ticket_to
from stirfry.client.cli.job import Job
from stirfry.protocol.messages import Configure, Start
from stirfry.protocol.view import Settings
from stirfry.server.store import house_rules, journal, saves
from stirfry.server.table import Venue, new_table
from stirfry.server.table.saved import Row
from tests.host_process import WAIT_LIMIT, Peer, headless
from tests.system.player import play, seated, until

SAMPLE = Path(__file__).parents[1] / "data/stored/house-rules-1.json"
SAMPLE_RULES = Settings(
    30, ("bullseye",), 12, 60, hints=False, match=3, pace="quick", talk=False, rotate=False
)


@asynccontextmanager
async def hosted(home, **flags):
    """Ann at her own table, which is closed afterwards."""
    job = Job(seat_name="Ann", bind="127.0.0.1", port=0, bot_delay=0, **flags)
    if job.resume is not None:
        resuming.choose(job)
    ticket = ticket_to(*HostProcess(job).wait_until_open())
    try:
        async with seated(ticket.address, "Ann", ticket) as (link, ann):
            ann.port = link.address.port
            yield ann
    finally:
        await anyio.to_thread.run_sync(close_table, saves.running(home))


@pytest.mark.slow
@pytest.mark.anyio
async def test_a_table_closed_in_a_match_is_resumed_with_its_standings_and_not_asked_about(home):
    async with hosted(home, target=4, match=3, bots=1, seed=1) as ann:
        bo = Peer(ann.port, name="Bo", watch=True)
        token = bo.expect("welcome")["token"]
        bo.close()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(play, ann, 0)
            ann.send(Start())
            await until(lambda: ann.record and ann.room.evening)
            tasks.cancel_scope.cancel()
        evening = ann.room.evening
    assert sum(line.wins for line in evening.standings) == 1
    assert saves.resumable(home) and not hosting._wants_to_carry_on()
    async with hosted(home, seed=1) as ann:
        assert ann.room.evening is None
    async with hosted(home, resume="", password="wok") as ann:
        assert (ann.room.evening, ann.room.settings.match) == (evening, 3)
        assert Peer(ann.port, name="Cy").expect("refused")["code"] == "password"
        assert Peer(ann.port, name="Cy", password="wok").expect("welcome")
        assert Peer(ann.port, name="x", token=token).expect("update")["room"]["you"] == "Bo"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_table_that_a_signal_closed_between_games_is_kept_and_not_asked_about(home):
    saved = new_table(Settings())
    setup = replace(saved.setup, game_id="g", rows=(Row("id", "Ann", wins=1),))
    book = journal.Journal(saves.path_for(home, setup.id))
    book.begin(replace(saved, setup=setup))
    book.close(keep=True)
    assert saves.interrupted(home)
    with headless("--resume") as host:
        host.send_signal(signal.SIGINT)
        assert host.wait(WAIT_LIMIT) == 0
    assert saves.resumable(home) and not saves.interrupted(home)


def test_only_the_newest_saves_are_kept_but_no_running_or_unreadable_one_is_deleted(home):
    books = []
    for age in range(saves.KEPT + 3):
        books.append(journal.Journal(saves.path_for(home, f"t{age}")))
        books[-1].begin(new_table(Settings()))
        os.utime(books[-1].path, (1000 - age,) * 2)
    *idle, newer_release, running = books
    for book in (*idle, newer_release):
        book.close(keep=True)
    newer_release.path.write_bytes(b"stirfry journal 99\n")
    os.utime(newer_release.path, (1, 1))
    saves.delete_oldest(home)
    running.close(keep=True)
    assert [book for book in books if not book.path.exists()] == [idle[-1]]


def test_closed_games_with_bots_alone_push_out_no_evening(home):
    for age in range(saves.KEPT + 1):
        saved = new_table(Settings(), Venue(solo=age < saves.KEPT, closed=True))
        book = journal.Journal(saves.path_for(home, f"t{age}"))
        book.begin(replace(saved, setup=replace(saved.setup, game_id="played")))
        book.close(keep=True)
        os.utime(book.path, (1000 - age,) * 2)
    saves.delete_oldest(home)
    assert saves.latest(home)[0].path == book.path
    assert len(list(book.path.parent.glob("*.journal"))) == saves.KEPT


@pytest.mark.slow
@pytest.mark.anyio
async def test_the_next_table_has_the_last_ones_rules_unless_a_flag_or_a_script_differs(home):
    async with hosted(home, match=3, variants=["bullseye"], bot_talk=False) as ann:
        ann.send(Configure(target=30, locked=True))
        await until(lambda: ann.room.settings.locked)
        rules = replace(ann.room.settings, locked=False)
    async with hosted(home, seed=1) as ann:
        assert ann.room.settings == Settings()
    with headless("--window", "9") as host:
        room = Peer(host.port, name="Bo").expect("update")["room"]
        assert (room["settings"]["target"], room["settings"]["match"]) == (50, 0)
    async with hosted(home, match=0, bot_talk=True, rotate=False) as ann:
        assert ann.room.settings == replace(rules, match=0, talk=True, rotate=False)


@pytest.mark.anyio
async def test_the_room_tells_of_web_names_and_of_a_table_for_the_bots_alone(home):
    async with hosted(home, solo=True, web_port=0, web_names=["laptop.example"]) as ann:
        assert (ann.room.solo, ann.room.web_names) == (True, ("laptop.example",))


def test_stored_house_rules_open(home):
    home.mkdir(exist_ok=True)
    shutil.copy(SAMPLE, home / house_rules.NAME)
    assert house_rules.load(home) == SAMPLE_RULES


@pytest.mark.parametrize(
    ("stored", "is_replaced"),
    [
        (b"\xff{", True),
        (b'{"version": 1, "rules": {"target": 1}}', True),
        (b'{"version": 2, "rules": {"target": 30}}', False),
    ],
)
def test_house_rules_that_cannot_be_used_are_the_usual_ones(home, stored, is_replaced):
    home.mkdir(exist_ok=True)
    (path := home / house_rules.NAME).write_bytes(stored)
    assert house_rules.load(home) == Settings()
    house_rules.store(home, SAMPLE_RULES)
    assert house_rules.load(home) == SAMPLE_RULES if is_replaced else path.read_bytes() == stored
