"""Today's code with that of releases 1.0 and 1.1, as each other's client, host and heir."""

import subprocess
import sys
from contextlib import contextmanager

import anyio
import msgspec
import pytest

from stirfry.client.cli.host_process import HostProcess, close_table, ticket_to
from stirfry.client.cli.job import Job
from stirfry.client.cli.standby import Standby
from stirfry.client.net import channel
from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Disconnected
from stirfry.client.store.settings import Preferences
from stirfry.client.ui.app import StirFry
from stirfry.protocol import messages as wire
from stirfry.protocol.framing import pack, unpack
from stirfry.protocol.permissions import may
from stirfry.server.store import saves
from tests import host_process
from tests.host_process import WAIT_LIMIT
from tests.system import released
from tests.system.player import Client, play, seated, until
from tests.system.simulation import simulate

both_releases = pytest.mark.parametrize("release", ["1.0", "1.1"])

# The real host, except that a deserted table can be rescued after one second and not thirty.
IMPATIENT_HOST = """
from stirfry.client.cli.main import main
from stirfry.server.table import authority
authority.GRACE = 1.0
main()
"""


@pytest.fixture(scope="session")
def folders(tmp_path_factory):
    return {each: released.unpack(each, tmp_path_factory.mktemp(each)) for each in ("1.0", "1.1")}


@pytest.fixture
def environment(folders, release, tmp_path):
    (tmp_path / "their home").mkdir()
    return released.environment(folders[release], tmp_path / "their home")


@pytest.mark.slow
@both_releases
def test_released_clients_have_a_whole_evening_at_this_host(release, environment, monkeypatch):
    monkeypatch.setattr(host_process, "STIRFRY", [sys.executable, "-c", IMPATIENT_HOST])
    with host_process.headless("--bot-delay", "0", "--seed", "1") as host:
        clients = subprocess.run(
            released.script("evening.py", release, host.port),
            env=environment,
            capture_output=True,
            encoding="utf-8",
            timeout=170,
        )
        host.terminate()
        assert clients.stdout.endswith("The evening is over.\n"), clients.stderr
        assert host.stderr.read() == ""


@pytest.mark.slow
@pytest.mark.anyio
@both_releases
async def test_this_client_plays_at_a_released_host(release, environment):
    flags = "--target 10 --bots 1 --bot-delay 0 --seed 1"
    with host_process.headless(*flags.split(), env=environment) as host:
        address = Address("127.0.0.1", host.port)
        app = StirFry(
            Preferences(), lambda app: app.connect(Connection(address, "Otto", watch=True))
        )
        async with (
            seated(address, "Ann") as (_, ann),
            app.run_test(),  # It raises whatever makes the screens fail.
            anyio.create_task_group() as tasks,
        ):
            await until(lambda: app.table.online)
            assert not may(wire.Configure(locked=True), ann.view, ann.room)
            tasks.start_soon(play, ann, 0)
            ann.send(wire.Start())
            await until(lambda: ann.record and app.table.record)
            assert ann.record.scores == app.table.record.scores
            assert max(ann.record.scores) >= 10
            assert bool(ann.room.evening) == (release == "1.1")
            tasks.cancel_scope.cancel()


def verdicts(frames, environment):
    script, frames = released.script("decode.py"), msgspec.msgpack.encode(frames)
    done = subprocess.run(script, input=frames, env=environment, capture_output=True, check=True)
    return done.stdout.decode().split()


@pytest.fixture(scope="session")
def frames():
    """Everything that the guests of a simulated evening were sent."""
    heard, from_host = {}, channel.from_host
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(channel, "from_host", lambda frame: heard.setdefault(frame, from_host(frame)))
        simulate(1, games=2)
    return [frame for frame, message in heard.items() if not isinstance(message, wire.Ping)]


@both_releases
def test_a_released_decoder_reads_all_that_this_host_sends(frames, environment):
    assert set(verdicts(frames, environment)) == {"read"}


@both_releases
def test_what_may_be_added_to_the_wire_and_what_may_not(frames, environment):
    update = next(m for m in map(unpack, frames) if "room" in m and m["view"]["phase"] == "act")
    view, room = update["view"], update["room"]
    changes = [
        ("skipped", {"type": "novel"}),
        ("read", {"novel": 1, "view": view | {"novel": 1}, "room": room | {"novel": 1}}),
        ("read", {"events": [{"type": "novel"}]}),
        ("read", {"view": view | {"players": [p | {"bot": "novel"} for p in view["players"]]}}),
        ("read", {"view": view | {"pause": {"why": "novel"}}}),
        ("read", {"room": room | {"warnings": ["novel"], "unseated": "novel"}}),
        ("refused", {"view": view | {"phase": "novel"}}),
        ("refused", {"events": [{"type": "presence", "name": "Bo", "change": "novel"}]}),
        ("refused", {"events": [{"type": "drew", "seat": 0, "count": 1, "why": "novel"}]}),
        ("refused", {"room": room | {"wins": [0]}}),
    ]
    found = verdicts([pack(update | change) for _, change in changes], environment)
    assert found == [verdict for verdict, _ in changes]


@contextmanager
def olga_joins(port, environment, home):
    """Whichever hosts are still running at the end are closed."""
    with subprocess.Popen(released.script("heir.py", port), env=environment) as olga:
        try:
            yield olga
        finally:
            olga.kill()
            for each_home in (home, home.with_name("their home")):
                with pytest.MonkeyPatch.context() as patch:
                    patch.setenv("STIRFRY_HOME", str(each_home))
                    if left := saves.running(each_home):
                        close_table(left)


async def is_let_in(address, name, password):
    client = Client(Connection(address, name, password=password, watch=True))
    client.listeners.append(lambda notice: client.send(wire.Leave()))
    try:
        await client.run()
    except Disconnected as error:
        assert error.code == "password"
        return False
    return True


def results(client):
    """Each row and award. The two releases work out places and the quickest hand differently."""
    evening = client.room.evening
    rows = {row.name: (row.wins, row.games, row.points, row.bot) for row in evening.standings}
    return rows, {a.kind: (set(a.names), a.number) for a in evening.awards if a.kind != "quick"}


@pytest.mark.slow
@pytest.mark.parametrize("release", ["1.1"])
def test_a_table_goes_to_a_released_heir_and_comes_back_with_its_results(environment, home):
    job = Job(password="wok", target=10, match=9, bots=1, bot_delay=0, seed=1)
    job.seat_name, job.bind, job.port = "Ann", "127.0.0.1", 0
    ticket = ticket_to(*HostProcess(job).wait_until_open())

    async def play_a_game(owner, bo):
        games = results(bo)[0]["Bo"][1] if bo.room.evening else 0
        owner.send(wire.Start())
        await until(lambda: bo.room.evening and results(bo)[0]["Bo"][1] > games)
        return results(bo)

    async def evening(olga):
        async with seated(ticket.address, "Ann", ticket) as (anns_link, ann):
            await until(lambda: ann.room.heirs)
            async with (
                seated(ticket.address, "Bo", password="wok", standby=Standby()) as (link, bo),
                anyio.create_task_group() as tasks,
            ):
                for player in (ann, bo):
                    tasks.start_soon(play, player, 0)
                before = await play_a_game(ann, bo)
                assert set(before[0]) == {"Ann", "Basil", "Olga", "Bo"}

                anns_link.hand_over()
                await until(lambda: bo.online and bo.room.owner == "Olga")
                assert bo.room.settings.locked is None, "this is not the release"
                assert results(bo) == before
                assert await is_let_in(link.address, "Cy", "wok")

                await until(lambda: bo.room.bequest)
                bo.send(wire.Chat("Hand it over."))
                await until(lambda: bo.outage and bo.outage.offer)
                assert bo.outage.text.startswith("Olga handed the table to you.")
                link.carry_on()
                await until(lambda: bo.online and bo.owns)
                assert results(bo) == before
                assert await is_let_in(link.address, "Di", "wok")
                assert not await is_let_in(link.address, "Ed", "pan")
                after = await play_a_game(bo, bo)
                assert [after[0][name][1] for name in ("Ann", "Basil", "Bo")] == [1, 2, 2]
                tasks.cancel_scope.cancel()
        assert olga.wait(WAIT_LIMIT) == 0

    with olga_joins(ticket.address.port, environment, home) as olga:
        anyio.run(evening, olga)
