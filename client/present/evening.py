"""The standings, the podium and the awards."""

from collections.abc import Sequence

from msgspec.structs import replace

from stirfry.client.present.blocks import (
    Awards,
    Blocks,
    Box,
    Hero,
    Place,
    Podium,
    Prize,
    Roll,
    Standings,
    Step,
)
from stirfry.client.present.situation import Situation
from stirfry.client.text.evening import AWARDS, EVENING, feat, match_goal
from stirfry.client.text.game import talk_line
from stirfry.client.text.i18n import _, ngettext
from stirfry.protocol.evening import Standing
from stirfry.protocol.events import MatchWon
from stirfry.protocol.view import Room

NAMED = 5  # The most people who are named on one step or for one award.
STARS = 5  # With more wins than this, or a longer match, one star stands before a number.


def lines(room: Room) -> Sequence[Standing]:
    return room.evening.standings if room.evening else ()


def wins_of(now: Situation, name: str) -> int:
    """In the match, if one is being played, and else over the evening."""
    return next((line.wins for line in lines(now.room) if line.name == name), 0)


def stars(wins: int, goal: int = 0) -> str:
    """A star for each win, and a hollow one for each win that the match still takes."""
    return f"★ {wins}" if max(wins, goal) > STARS else ("★" * wins).ljust(goal, "☆")


def match_point(now: Situation) -> str:
    goal = now.room.settings.match
    if not now.view.playing or goal < 2:
        return ""
    names = [each.name for each in now.view.players if wins_of(now, each.name) == goal - 1]
    return _("Match point for {names}!").format(names=now.listed(names)) if names else ""


def closed(room: Room) -> Room:
    """The room once the table has closed. Unless a match was just won, the evening counts."""
    settings = room.settings if room.match_winners else replace(room.settings, match=0)
    evening = room.evening and room.evening.closing
    return Room(
        settings, room.you, looks=room.looks, evening=evening, match_winners=room.match_winners
    )


def heading(now: Situation) -> str:
    """What a podium is for."""
    if winners := now.room.match_winners:
        return talk_line(MatchWon(tuple(map(now.verbatim, winners))))
    return _(EVENING["closed"])


def record_of(line: Standing) -> str:
    """What decides between equal wins."""
    text = ngettext("{count} game · {points} points", "{count} games · {points} each", line.games)
    return text.format(count=line.games, points=f"{round(line.points / max(line.games, 1), 1):g}")


def standings(now: Situation) -> Standings:
    goal = now.room.settings.match
    places = (
        Place(
            line.place,
            now.alone(line.name),
            stars(line.wins, goal),
            _("Wins: {wins}").format(wins=line.wins),
            record_of(line),
        )
        for line in lines(now.room)
    )
    return Standings(tuple(places))


def podium(now: Situation) -> Podium:
    """People who tie share a step."""
    steps = ([line for line in lines(now.room) if line.place == place] for place in (1, 2, 3))
    return Podium(
        tuple(
            Step(step[0].place, _roll(now, [line.name for line in step]), stars(step[0].wins))
            for step in steps
            if step
        )
    )


def awards(now: Situation) -> Awards:
    given = now.room.evening.awards if now.room.evening else ()
    return Awards(
        tuple(
            Prize(award.kind, _(AWARDS[award.kind]), _roll(now, award.names), feat(award))
            for award in given
            if award.kind in AWARDS
        )
    )


def _roll(now: Situation, names: Sequence[str]) -> Roll:
    more = len(names) - NAMED
    return Roll(tuple(map(now.alone, names[:NAMED])), f"+{more}" if more > 0 else "")


def standings_box(now: Situation) -> Blocks:
    if not lines(now.room):
        return ()
    goal = now.room.settings.match
    note = match_goal(goal) if goal else ""
    return (Box("standings", _(EVENING["standings"]), (standings(now),), note),)


def ceremony(now: Situation) -> Blocks:
    """The end of a match, or of the evening."""
    if not lines(now.room):
        return ()
    given = awards(now)
    prizes = (Box("awards", _(EVENING["awards"]), (given,)),) if given.prizes else ()
    return Box("podium", "", (podium(now),)), *prizes, *standings_box(now)


def farewell(now: Situation) -> Blocks:
    """What is left on a screen when the table has closed."""
    last = Situation(now.view, closed(now.room), page=now.page)
    return (Hero(heading(last), winner=True), *ceremony(last)) if lines(last.room) else ()
