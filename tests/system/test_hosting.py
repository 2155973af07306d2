"""A hosting player and an heir, with real host processes on loopback."""

import socket
from functools import partial

import anyio
import pytest
from click.testing import CliRunner

from stirfry.client import bot
from stirfry.client.cli import host, hosting, resuming
from stirfry.client.cli.host_process import HostProcess, close_table, ticket_to
from stirfry.client.cli.job import Job
from stirfry.client.cli.standby import Standby
from stirfry.protocol.events import Moved
from stirfry.protocol.messages import AddBot, Configure, Start
from stirfry.server.store import certificate, saves
from tests.system.player import seated, until

pytestmark = pytest.mark.anyio


@pytest.fixture
def ticket(home):
    job = Job(seat_name="Ann", bind="127.0.0.1", port=0, bot_delay=60)
    yield ticket_to(*HostProcess(job).wait_until_open())
    if left := saves.running(home):
        close_table(left)


async def test_the_hosting_player_who_comes_back_is_the_owner_again(home, ticket):
    async with seated(ticket.address, "Bo") as (_, bo):
        async with seated(ticket.address, "Ann", ticket):
            pass
        await until(lambda: bo.owns)
        bo.send(AddBot("easy"))
        bo.send(Start())
        await until(lambda: bo.view.playing)
        again = ticket_to(saves.running(home).saved.setup, certificate.identity(home)[1])
        for way_in in (again, None):  # `stirfry host`, and `stirfry join`.
            async with seated(ticket.address, "Ann", way_in) as (_, ann):
                assert (ann.room.you, ann.room.owner) == ("Ann", "Ann")


async def test_a_locked_table_is_opened_from_the_hosting_computer(ticket):
    async def unlock():
        return await anyio.to_thread.run_sync(CliRunner().invoke, host.command, ["--unlock"])

    async with seated(ticket.address, "Ann", ticket) as (_, ann):
        assert "No locked table" in (await unlock()).output
        ann.send(Configure(locked=True))
        await until(lambda: ann.room.settings.locked)
        assert (await unlock()).output == f"The table on port {ticket.address.port} is unlocked.\n"
        await until(lambda: not ann.room.settings.locked)


async def test_a_watcher_who_left_before_the_lock_comes_back_as_a_watcher(ticket):
    async with seated(ticket.address, "Ann", ticket) as (_, ann):
        async with seated(ticket.address, "Kai", watch=True):
            pass
        ann.send(Configure(locked=True))
        await until(lambda: ann.room.settings.locked and any(v.left for v in ann.room.visitors))
        async with seated(ticket.address, "Kai", watch=True) as (_, kai):
            assert (kai.room.you, kai.view.seat) == ("Kai", None)


async def test_a_table_on_loopback_is_handed_over_and_stays_there(home, ticket):
    async with seated(ticket.address, "Bo", standby=Standby()) as (link, bo):
        async with seated(ticket.address, "Ann", ticket) as (hosts, ann):
            ann.send(Start())
            await until(lambda: bo.view.playing and ann.room.heirs)
            hand = bo.view.hand
            hosts.hand_over()
            await until(lambda: bo.outage and bo.outage.offer and not saves.running(home))
        assert saves.resumable(home) is None
        assert saves.latest(home)[0].saved.unfinished
        link.carry_on()
        await until(lambda: bo.online)
        assert (bo.view.hand, bo.room.addresses, link.hosting) == (hand, ("127.0.0.1",), True)
        assert Moved("Bo", "Ann", whole=True) in bo.log
        assert link.address.port == hosts.handed_to.port
        assert saves.running(home).saved.setup.venue.bind == "127.0.0.1"


async def test_a_table_that_no_heir_has_fetched_is_resumed_on_its_port(home, ticket):
    async with seated(ticket.address, "Bo", standby=Standby()) as (link, bo):
        async with seated(ticket.address, "Ann", ticket) as (hosts, ann):
            await until(lambda: ann.room.heirs)
            hosts.hand_over()
            await until(lambda: bo.outage and bo.outage.offer)
        resuming.choose(job := Job(resume="", seat_name="Ann"))
        await anyio.to_thread.run_sync(HostProcess(job).wait_until_open)
        await until(lambda: bo.online)
        assert (link.address, link.hosting) == (ticket.address, False)


@pytest.mark.slow
async def test_whoever_hands_over_waits_until_the_heir_has_the_table(
    home, ticket, monkeypatch, capsys
):
    monkeypatch.setenv("STIRFRY_HOME", str(home.with_name("heir")))
    async with seated(ticket.address, "Bo", standby=Standby()) as (link, bo):
        async with seated(ticket.address, "Ann", ticket) as (hosts, ann):
            await until(lambda: ann.room.heirs)
            hosts.hand_over()
            await until(lambda: bo.outage and bo.outage.offer)
        monkeypatch.setattr(hosting, "data_folder", lambda: home)
        link.carry_on()
        await anyio.to_thread.run_sync(hosting.say_what_is_left, hosts)
        await until(lambda: bo.online)
        link.close_table()
    waiting, done = capsys.readouterr().err.splitlines()
    assert waiting.startswith("Keep this computer on until Bo")
    assert done == f"Bo has the table. You can come back with: stirfry join {link.address}"


async def test_an_heir_whose_port_has_been_taken_is_told_and_may_try_again(home, ticket):
    async with seated(ticket.address, "Bo", standby=Standby()) as (link, bo):
        async with seated(ticket.address, "Ann", ticket) as (hosts, _):
            hosts.hand_over()
            await until(lambda: bo.outage and bo.outage.offer and not saves.running(home))
        with socket.create_server(("127.0.0.1", port := hosts.handed_to.port)):
            link.carry_on()
            await until(lambda: f"Port {port} is not free" in bo.outage.text)
        link.carry_on()
        await until(lambda: bo.online and bo.owns)


async def test_a_table_that_is_handed_back_replaces_the_stale_copy_on_that_computer(home, ticket):
    async with seated(ticket.address, "Bo", standby=Standby()) as (link, bo):
        await until(lambda: bo.room.bequest)
        known, token = link._succession.known, link._me.token
    stale = saves.running(home).saved.setup
    fresh = await Standby().take_over(known, None, token)
    assert saves.running(home).saved.setup.key == fresh.key != stale.key
    async with seated(fresh.address, "Bo", fresh) as (link, bo):
        assert (bo.owns, link.table) == (True, stale.id)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(ticket.address)


async def test_a_program_is_shown_as_a_bot_and_says_where_it_sat(ticket, capsys):
    async with seated(ticket.address, "Ann", ticket) as (link, ann):
        join = partial(bot.join, bot.Bot(), str(ticket.address), "Ann")
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(anyio.to_thread.run_sync, join)
            await until(lambda: len(ann.view.players) == 2)
            link.close_table()
    assert [player.bot for player in ann.view.players] == [None, "program"]
    said = f"Ann 2 sat down at the table at {ticket.address}, in seat 2.\n"
    assert capsys.readouterr() == ("", said)
