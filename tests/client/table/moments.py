"""The table's main states, each as a way to bring a host there and the keys then pressed."""

from stirfry.client.net.link import Offline
from stirfry.protocol.events import Late, Moved, Said, Started
from stirfry.protocol.hints import advice
from stirfry.protocol.messages import Hint
from stirfry.protocol.view import Pause, SeatRequest, Settings
from tests.client.table.rig import FIVE, THREE, TWELVE


def nothing(host):
    pass


def chatter(host):
    host.tell(Said("Bo", "someone stop her"), Said("小林", "我不信"))


def window(host):
    host.claim("soy", "shrimp")
    chatter(host)
    host.time += 2


def pair_window(host):
    host.claim("soy soy")
    host.time += 5


def caught(host):
    host.claim("soy", "shrimp")
    host.close(taster=0)
    host.tell(Late(3, 0, 40))


def honest(host):
    host.claim("soy soy")
    host.close(taster=0)


def cooked(host):
    host.cook("noodles soy onion")


def won(host):
    host.cook("noodles soy onion shrimp")


def thinking(host):
    host.claim("soy", "pork")
    host.close()
    host.time += 12


def over_three(host):
    host.end_turn()


def paused(host):
    host.claim("soy", "pork")
    host.change_player(2, connected=False)
    host.tell(pause=Pause("alone"))


def troubled(host):
    host.change_player(1, connected=False, grace_ms=23_000)
    host.change_player(2, connected=False, bot="normal")
    host.change_player(3, bot="hard")
    host.change_room(requests=(SeatRequest("Zoe", "Ana"),), watching=1)


def offline(host):
    host.hear(Offline(heir="Ana"))


def match_point(host):
    host.change_room(settings=Settings(match=2), watching=1)
    host.set_wins(0, 1, 0, 1, 0)
    host.tell(Started(1))


def wrong_then_claim(host):
    host.claim("shrimp", "shrimp")
    host.close(taster=0)
    host.claim("soy onion")


def handed_over(host):
    host.change_player(2, connected=False)
    host.tell(Moved(host.table.players[1].name, host.room.you), pause=Pause("moved", 30_000))


# name: (hands, active seat, own seat, what happens, keys)
MOMENTS = {
    "turn": (THREE, 1, 1, chatter, ""),
    "dish": (TWELVE, 0, 0, chatter, "12458c"),
    "claim": (TWELVE, 0, 0, nothing, "2d8"),
    "pair": (TWELVE, 0, 0, nothing, "13d"),
    "keep": (TWELVE, 0, 0, over_three, "48"),
    "window": (FIVE, 1, 0, window, ""),
    "own_window": (THREE, 1, 1, pair_window, ""),
    "caught": (FIVE, 1, 0, caught, ""),
    "honest": (THREE, 1, 0, honest, ""),
    "cooked": (THREE, 1, 0, cooked, ""),
    "won": (THREE, 1, 0, won, ""),
    "thinking": (THREE, 1, 0, thinking, "v"),
    "paused": (THREE, 1, 0, paused, ""),
    "troubled": (FIVE, 1, 0, troubled, ""),
    "watching": (FIVE, 1, None, troubled, ""),
    "offline": (THREE, 1, 0, offline, ""),
    "log": (FIVE, 1, 0, thinking, "l"),
    "menu": (FIVE, 1, 0, troubled, "m"),
    "match": (FIVE, 1, 0, match_point, ""),
    "cost": (FIVE, 1, 0, wrong_then_claim, ""),
    "handed_over": (THREE, 1, 0, handed_over, ""),
    "help": (THREE, 1, 0, nothing, "?"),
    "hint": (FIVE, 1, 0, window, "h"),
}


async def reach(sit, moment, **options):
    hands, active, seat, happen, keys = MOMENTS[moment]
    rig = await sit(hands, active, seat, **options)
    happen(rig)
    await rig.wait(0)
    await rig.press(*keys)
    if rig.hints:
        rig.hear(Hint(rig.table.rev, advice(rig.model.view, tuple(rig.model.log))))
        await rig.wait(0)
    return rig
