"""Between games: the seats, the next game's rules, and the last game's recap."""

from collections.abc import Iterator

from msgspec.structs import replace

from stirfry.client.present import actions, evening, party
from stirfry.client.present.blocks import Action, Actions, Blocks, Box, Buttons, Hero, Text
from stirfry.client.present.house_rules import house_rules
from stirfry.client.present.invitation import at_the_door
from stirfry.client.present.people import people
from stirfry.client.present.practice import daily_offer
from stirfry.client.present.recap import recap
from stirfry.client.present.scene import Lobby
from stirfry.client.present.situation import Situation, played
from stirfry.client.text.i18n import _
from stirfry.client.text.levels import LEVELS, level_name
from stirfry.client.text.rules import GIST, TITLE
from stirfry.protocol.messages import AddBot, Configure, MakeWay
from stirfry.protocol.rules import MAX_PLAYERS


def lobby(now: Situation) -> Lobby:
    record, owner, next_up = now.record, now.room.owner, tuple(offers(now))
    rules = Buttons((*actions.learn(now), Action("how-to-play", _("How to play"), opens="rules")))
    gist = (Box("gist", "", (Text(_(GIST)), rules)),)
    blocks = (
        Hero(_(TITLE)),
        *next_up,
        *(gist if now.is_newcomer else ()),
        _seats(now),
        house_rules(now),
        *daily_offer(now),
        *evening.standings_box(now),
        *(() if now.is_newcomer else gist),
    )
    sit = () if now.view.me else actions.own_seat(now)
    waiting = "" if now.in_charge or not owner else _("{name} starts the game.")
    return Lobby(
        blocks,
        (*sit, *actions.ready(now), *actions.deal(now)),
        waiting.format(name=now.name(owner or "")),
        record.game if record else "",
        recap(now, record, next_up) if record else (),
        record is not None and played(record),
    )


def offers(now: Situation) -> Iterator[Box]:
    """Who is waiting to play, and whether the bots have become too easy."""
    room = now.room
    if turns := party.turns(now):
        # Untasted claims are scored as a game ends, so this is when a guesser looks.
        nose = (Text(text, "quiet"),) if (text := party.own_nose(now)) else ()
        yield Box("queue", "", (*turns, *nose, Buttons(make_way(now))), stands_out=True)
    if room.offer and room.offer.level in LEVELS:
        name, level = now.name(room.offer.name), level_name(room.offer.level)
        text = _("{name} has won three running. Try {level} bots?").format(name=name, level=level)
        label = _("Make the bots {level}").format(level=level)
        harder = actions.offer(now, "next-level", label, Configure(bot_level=room.offer.level))
        yield Box("level", "", (Text(text), Buttons(harder)), stands_out=True)


def make_way(now: Situation) -> Actions:
    """With rotation off, the owner can have one player give their seat to the queue."""
    name, why = (
        now.name(now.room.last_place or ""),
        party.MAKES_WAY.get(now.room.last_place_why or ""),
    )
    about = _(why).format(name=name) if why else ""
    found = actions.offer(
        now, "make-way", _("{name} makes way").format(name=name), MakeWay(), about
    )
    return tuple(replace(each, detail=about) for each in found)


def add_bots(now: Situation) -> Buttons:
    each = (
        actions.offer(now, f"add-{level}", _(name), AddBot(level), _(about))
        for level, (name, about) in LEVELS.items()
    )
    return Buttons(sum(each, ()), _("Add a bot"))


def _seats(now: Situation) -> Box:
    blocks: Blocks = (*people(now), add_bots(now), *at_the_door(now))
    return Box("seats", f"{_('Seats')} {len(now.view.players)}/{MAX_PLAYERS}", blocks)
