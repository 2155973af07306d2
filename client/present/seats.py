"""The seats during a game, and the line that says what it is played to."""

from collections.abc import Collection

from stirfry.client.present.evening import stars, wins_of
from stirfry.client.present.scene import Seat
from stirfry.client.present.situation import Situation
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.rules import Variant
from stirfry.protocol.seats import Status, needs, status

STATUSES: dict[Status, str] = {
    "away": N_("away"),
    "stand_in": N_("stand-in"),
    "deciding": N_("deciding"),
    "passed": N_("passed"),
    "cannot_taste": N_("no cards"),
    "caught": N_("caught"),
    "passing": N_("passing"),
    "leaving": N_("leaving"),
    "ready": N_("✓ ready"),
}


def seats(now: Situation) -> tuple[Seat, ...]:
    return tuple(_seat(now, seat) for seat in range(len(now.view.players)))


def _seat(now: Situation, seat: int) -> Seat:
    view, goal = now.view, now.room.settings.match
    player, state = view.players[seat], status(view, seat)
    if state:
        words = _(STATUSES[state])
    elif short := needs(view, seat):
        words = _("needs {points}").format(points=short)
    else:
        words = _("you") if seat == view.seat else _("bot") if player.bot else ""
    return Seat(
        now.alone(player.name),
        now.colour(player.name) or 0,
        player.score,
        player.cards,
        min(100, 100 * player.score // view.target),
        player.bonus,
        state,
        words,
        stars(wins_of(now, player.name), goal) if goal else "",
        seat == view.active,
        seat == view.seat,
    )


def goal(target: int, variants: Collection[str]) -> str:
    text = _("exactly {target}") if Variant.BULLSEYE in variants else _("first to {target}")
    return text.format(target=target)


def aim(now: Situation) -> str:
    if "unsaved" in now.room.warnings:
        return _("Not being saved: check the host's disk.")
    text, wins = goal(now.view.target, now.view.variants), now.room.settings.match
    return f"{text} · {_('match to {wins}').format(wins=wins)}" if wins else text


def piles(now: Situation) -> tuple[str, ...]:
    view = now.view
    deck = _("Deck {count}").format(count=view.deck)
    if view.turns_left is None:
        return (deck,)
    return _("Last turns: {count}").format(count=view.turns_left), deck
