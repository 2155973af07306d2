import anyio
import pytest

from stirfry.client.net.address import Address
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.net.link import Disconnected
from stirfry.client.store import settings
from stirfry.client.store.settings import Preferences
from stirfry.client.ui import guest_app
from stirfry.client.ui.screens import finder
from stirfry.protocol import messages as wire
from tests.client.rig import Evening, LocalLink, running

pytestmark = pytest.mark.anyio
HERE = Address("10.0.0.5")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(guest_app, "SAY_TRYING_AFTER", 0.05)


@pytest.fixture
def serve(monkeypatch):
    """Put a table at HERE. At any other address nobody answers."""

    def serve(evening):
        class Dial(LocalLink):
            def __init__(self, address, name, **hello):
                super().__init__(evening.table, name, address=address, **hello)

            @classmethod
            def to(cls, table, name, **hello):
                return cls(table.addresses[0], name, **hello)

            async def run(self, on_notice):
                if self.address != HERE:
                    raise Disconnected("no_host", "Nobody is hosting there.")
                await super().run(on_notice)

        monkeypatch.setattr(guest_app, "Connection", Dial)
        return evening

    return serve


def join(address=HERE, name="Zed"):
    return running(guest_app.GuestApp(Preferences(), lambda app: app.join(address), name))


def find(**prefs):
    return running(guest_app.GuestApp(Preferences(**prefs), lambda app: app.action_find(), "Zed"))


async def test_a_join_remembers_the_host_and_a_guessed_name_can_be_changed(serve, monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "user1")
    mei = serve(Evening()).join("Mei")
    async with join(name=None) as guest:
        await guest.see("You are here as user1. To change that name, press I and then Enter.")
        assert settings.load() == Preferences("user1", recent_hosts=["10.0.0.5"])
        await guest.press("i", "enter")
        await guest.on("NameQuestion")
        await guest.press("A", "n", "enter")
        await guest.see("An (you)")
        assert "You are here as" not in guest.text
    assert [player.name for player in mei.view.players] == ["Mei", "An"]
    assert settings.load().name == "An"


async def test_a_failure_with_no_remedy_ends_the_app_with_its_sentence(serve):
    serve(Evening())
    async with join(Address("10.0.0.6")) as zed:
        await zed.ended()
    assert zed.app.failure == "Nobody is hosting there."


async def test_the_password_is_asked_for_until_it_is_right(serve):
    serve(Evening(password="ok"))
    async with join() as zed:
        await zed.see("needs its password")
        first = zed.app.screen
        await zed.press("z", "q")
        assert "zq" not in zed.text
        await zed.press("enter")
        await zed.until(lambda: zed.app.screen is not first and "Give up" in zed.text)
        await zed.press("o", "k", "enter")
        await zed.see("Zed (you)")
    assert not zed.app.failure


async def test_giving_up_keeps_the_sentence(serve):
    serve(Evening(password="ok"))
    async with join() as zed:
        await zed.see("Give up")
        await zed.press("escape")
        await zed.ended()
    assert "password" in zed.app.failure


async def test_a_latecomer_watches_and_sits_down_when_the_game_is_over(serve):
    evening = serve(Evening())
    mei = evening.join("Mei")
    evening.join("Bo")
    evening.deal()
    async with join(name="Bo") as late:
        await late.click("Watch, and play next")
        await late.at_table()
        assert late.app.table.view.hand == ()
        mei.ask(wire.Abandon())
        await late.see("Bo 2 (you)")


async def test_someone_who_lost_their_token_is_offered_their_seat_at_the_door(serve):
    evening = serve(Evening())
    mei, bo = evening.join("Mei"), evening.join("Bo")
    evening.deal()
    hand = bo.view.hand
    evening.table.drop(bo.guest)
    async with join(name="Bo") as back:
        await back.click("That is my seat")
        await back.see("The owner is being asked")
        mei.ask(wire.AnswerSeat("Bo 2", True))
        await back.until(lambda: back.app.table.room.you == "Bo")
        assert back.app.table.view.hand == hand


async def test_a_full_table_can_be_watched(serve):
    evening = serve(Evening())
    for name in "ABCDE":
        evening.join(name)
    async with join() as zed:
        await zed.see("All five seats are taken")
        await zed.click("Just watch")
        await zed.see("1 watching")
    assert evening.table.room.queue == ()


async def test_a_slow_join_says_so_and_can_be_cancelled(monkeypatch, impatient):
    class Silent:
        def __init__(self, address, name, **hello):
            self.address, self.left = address, anyio.Event()

        async def run(self, on_notice):
            await self.left.wait()

        def send(self, request):
            self.left.set()

    monkeypatch.setattr(guest_app, "Connection", Silent)
    async with join() as zed:
        await zed.see("Knocking at 10.0.0.5")
        await zed.press("escape")
        await zed.ended()


@pytest.mark.parametrize(("code", "then"), [("full", "Just watch"), ("no_host", "Recent hosts")])
async def test_a_slow_refusal_takes_the_place_of_the_knocking(monkeypatch, impatient, code, then):
    answered = anyio.Event()

    class Slow:
        def __init__(self, address, name, **hello):
            self.address = address

        async def run(self, on_notice):
            await answered.wait()
            raise Disconnected(code, "Not today.")

    monkeypatch.setattr(guest_app, "Connection", Slow)
    async with find(recent_hosts=["10.0.0.5"]) as zed:
        await zed.click("10.0.0.5")
        await zed.see("Knocking")
        answered.set()
        await zed.see("Not today.", then)
        assert len(zed.app.screen_stack) == (3 if code == "full" else 2)


async def test_the_list_is_live_and_shows_two_tables_of_one_name(serve, monkeypatch):
    serve(Evening())
    listeners = []

    async def browse(on_change):
        listeners.append(on_change)
        await anyio.sleep_forever()

    monkeypatch.setattr(finder, "browse", browse)
    async with find() as zed:
        await zed.see("Looking")
        await zed.until(lambda: listeners)
        elsewhere = NearbyTable("a", "[b]Mei", 5, True, True, (Address("10.0.0.9"),))
        listeners[0]([elsewhere, NearbyTable("b", "[b]Mei", 1, False, False, (HERE,))])
        await zed.see("5/5  playing  password  10.0.0.9", "1/5  waiting")
        assert zed.text.count("[b]Mei") == 2
        await zed.press("down", "down")
        await zed.see("to join this table")
        await zed.press("enter")
        await zed.see("Zed (you)")


async def test_without_discovery_a_mistake_or_a_failure_keeps_what_was_typed(serve):
    serve(Evening())
    async with find(recent_hosts=["10.0.0.5"]) as zed:
        await zed.see("Discovery is off")
        await zed.press(*"1.2.3", "enter")
        await zed.see("should be four numbers")
        await zed.press(*".4", "enter")
        await zed.see("Nobody is hosting there.", "1.2.3.4")
        assert zed.app.failure
        await zed.click("10.0.0.5")
        await zed.see("Zed (you)")
    assert not zed.app.failure
