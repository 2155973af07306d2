"""The whole of the big screen."""

from stirfry.client.present import evening, seats
from stirfry.client.present.invitation import invitation, successors
from stirfry.client.present.situation import Situation
from stirfry.client.present.tv import between, counter, game
from stirfry.client.present.tv.scene import Screen
from stirfry.client.text.evening import match_goal
from stirfry.client.text.i18n import speaking
from stirfry.protocol.view import Phase


def big_screen(now: Situation, language: str, closed: bool = False) -> Screen:
    """A table that has `closed` leaves its last podium on the screen."""
    view, room = now.view, now.room
    with speaking(language):
        if closed:
            last = Situation(view, evening.closed(room), page=now.page)
            return Screen("", (), (between.podium(last),))
        return Screen(
            _notes(now),
            counter.chairs(now),
            (game.waiting_on(now),) if view.playing else between.slides(now),
            playing=view.playing,
            dealt=view.phase is not Phase.LOBBY,
            moments=game.moments(now),
            parade=tuple(between.parade(now, now.record)) if now.record else (),
            free=counter.free_seats(now),
            board=tuple(counter.board(now)),
            invitation=None if room.settings.locked else invitation(now),
            heirs=successors(now),
        )


def _notes(now: Situation) -> str:
    view, wins = now.view, now.room.settings.match
    goal = seats.goal(view.target, view.variants)
    if not view.playing:
        return match_goal(wins) if wins else goal
    piles = seats.piles(now)
    return " · ".join((goal, *piles) if view.turns_left is None else piles)
