"""A finished game: who won, how the scores climbed, and the bluffs that got through."""

from stirfry.client.present import actions, evening
from stirfry.client.present.blocks import (
    Action,
    Blocks,
    Box,
    Buttons,
    Chart,
    Curve,
    Entries,
    Entry,
    Hero,
    Spread,
    Text,
)
from stirfry.client.present.review import MOST_POINTS, review
from stirfry.client.present.situation import Situation, played
from stirfry.client.present.story import Story, author
from stirfry.client.text.game import card_names, claim_name, sentence
from stirfry.client.text.i18n import _
from stirfry.protocol import history
from stirfry.protocol.events import Won
from stirfry.protocol.messages import Record

MOST_BLUFFS = 12


def recap(now: Situation, record: Record, next_up: Blocks = ()) -> Blocks:
    """`next_up` is whatever must be settled before the next game."""
    names = [now.name(name) for name in record.names]
    won_match = now.room.match_winners
    result = (
        evening.heading(now) if won_match else sentence(Won(record.winners), names, record.seat)
    )
    return (
        Hero(result, winner=True),
        *next_up,
        _ways_on(now, record),
        *review(now, record),
        *(evening.ceremony(now) if won_match else evening.standings_box(now)),
        _chart(now, record),
        bluffs(now, record),
        *best_dish(now, record),
    )


def kept_game(now: Situation, record: Record) -> Blocks:
    """An earlier game's recap, which says nothing of the evening."""
    result = sentence(Won(record.winners), [now.name(name) for name in record.names], record.seat)
    return (
        Hero(result, winner=True),
        _ways_on(now, record),
        *review(now, record),
        _chart(now, record),
        bluffs(now, record),
        *best_dish(now, record),
    )


def _ways_on(now: Situation, record: Record) -> Buttons:
    replay = Action(f"replay {record.game}", _("Replay"), opens=f"replay {record.game}")
    return Buttons((replay, *actions.past_games(now)))


def _chart(now: Situation, record: Record) -> Box:
    rows = Story.of(record).scores
    rows = rows[:: -(len(rows) // MOST_POINTS + 1)][::-1]
    top, last = max(record.target, *map(max, rows)), max(1, len(rows) - 1)
    curves = (
        Curve(
            sum(((100 * x // last, 100 * row[seat] // top) for x, row in enumerate(rows)), ()),
            now.room.looks.get(record.names[seat], seat),
            now.alone(record.names[seat]),
            str(record.scores[seat]),
        )
        for seat in sorted(range(len(record.names)), key=lambda seat: -record.scores[seat])
    )
    label = _("Scores, turn by turn")
    return Box("chart", label, (Chart(label, (str(top), "0"), tuple(curves)),))


def bluff_line(now: Situation, bluff: history.Bluff) -> str:
    return _("{name} passed off {cards} as {claim}.").format(
        name=author(now, bluff.by), cards=card_names(bluff.cards), claim=claim_name(bluff.claim)
    )


def no_bluffs(record: Record) -> str:
    """What is said where no more bluffs are shown."""
    if record.revealed:
        return _("Not one lie got through.")
    if Story.of(record).changed_host:
        return _("This game changed host, so its bluffs stay a mystery.")
    return _("This table keeps other people's bluffs secret.")


def bluffs(now: Situation, record: Record) -> Box:
    """A record that is not revealed holds the reader's own bluffs, and no others."""
    lies = Story.of(record).bluffs
    heading = _("Your bluffs that got through: {count}") if played(record) else ""
    if record.revealed:
        heading = _("Bluffs that got through: {count}")
    rows = (Entry(text=bluff_line(now, lie), cards=lie.cards) for lie in lies[:MOST_BLUFFS])
    blocks: Blocks = (Entries(tuple(rows)),)
    if len(lies) > MOST_BLUFFS:
        blocks += (Text(_("The replay has the rest."), "quiet"),)
    if not (record.revealed and lies):
        blocks += (Text(no_bluffs(record)),)
    return Box("bluffs", heading.format(count=len(lies)), blocks)


def best_dish(now: Situation, record: Record) -> Blocks:
    if (dish := Story.of(record).best_dish) is None:
        return ()
    text = _("Best dish: {points} points, by {name}").format(
        points=dish.points, name=author(now, dish.by)
    )
    return (Box("best", text, (Spread(dish.cards, dish=True),)),)
