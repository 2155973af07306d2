"""The middle of the table: the open claim, and the moments that linger after it."""

from collections.abc import Iterator, Sequence

from stirfry.client.present.blocks import Line
from stirfry.client.present.news import line, said
from stirfry.client.present.scene import Claimed, Moment
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import STAND_IN, by_stand_in, card_names, claim_name, seconds
from stirfry.client.text.i18n import _
from stirfry.protocol import events
from stirfry.protocol.cards import Claim
from stirfry.protocol.messages import Challenge
from stirfry.protocol.permissions import why_not
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import FINE
from stirfry.protocol.seats import honesty, status

HOLD_MS, WIN_HOLD_MS = 3000, 4000
SPEECH_MS = 4000  # A line of chat shows at its speaker's seat for this long.
MOMENTS = 3  # A verdict, a dish and a win can all come before the first has been read.
_STAGED = (events.Tasted, events.Cooked, events.Ended, events.Won)
_CLEARING = (events.Discarded, events.Started)


def claimed(now: Situation) -> Claimed | None:
    view, window = now.view, now.view.window
    if window is None or view.active is None:
        return None
    name, word = now.names[view.active], claim_name(window.claim)
    says = _("{name} says it is")
    if now.my_turn and view.me and view.me.is_played_by_host:
        name = _(STAND_IN)
    elif now.my_turn:
        says = _("You say it is")
    caught, tasted = honesty(now.log, view.active)
    refused = _why_not_taste(now)
    alarm = "" if refused else _("Taste test! {name} claims {claim}. Taste it, or pass.")
    return Claimed(
        window.claim,
        2 if window.claim is Claim.PAIR else 1,
        says.format(name=name),
        word,
        _("and would draw {count}").format(count=view.draws(window.claim)),
        window.ms_left,
        max(window.ms_left, round(now.room.settings.window * 1000), 1),
        _("caught {caught} of {tasted}").format(caught=caught, tasted=tasted) if tasted else "",
        refused,
        () if refused else _stakes(now),
        alarm.format(name=name, claim=word),
    )


def _why_not_taste(now: Situation) -> str:
    view = now.view
    match why_not(Challenge(view.rev), view, now.room):
        case None:
            return ""
        case Reason.OWN_DISCARD:
            return _("Keep a straight face.")
        case Reason.ANSWERED:
            return _("You passed.")
        case Reason.CANNOT_TASTE if status(view, view.seat or 0) != "cannot_taste":
            return _("This one goes by without you.")
        case reason:
            return _(reason.text)


def _stakes(now: Situation) -> tuple[str, str]:
    if now.view.me and now.view.me.cards:
        return _("Right: you draw +1."), _("Wrong: you lose your hand.")
    return _("Right: you draw +1."), _("Wrong: you lose {points} points.").format(points=FINE)


def staged(log: Sequence[events.Event]) -> list[int]:
    """The places in the log of the last few events that linger, oldest first."""
    found: list[int] = []
    for place in range(len(log) - 1, -1, -1):
        event = log[place]
        if type(event) in _CLEARING or len(found) == MOMENTS:
            break
        if type(event) in _STAGED and not getattr(event, "forced", False):
            found.insert(0, place)
    return found


def moments(now: Situation) -> tuple[Moment, ...]:
    return tuple(_moments(now))


def _moments(now: Situation) -> Iterator[Moment]:
    places = staged(now.log)
    for place, following in zip(places, (*places[1:], None), strict=False):
        match event := now.log[place]:
            case events.Tasted():
                yield _verdict(now, place, event)
            case events.Cooked() if following and (won := _won_by(event, now.log[following])):
                text, plate = said(now, won), _dish(now, place, event)
                yield Moment(
                    place, "win", WIN_HOLD_MS, plate.heading, plate.figure, event.cards, text
                )
                return
            case events.Cooked():
                yield _dish(now, place, event)
            case events.Won():
                yield Moment(place, "win", WIN_HOLD_MS, text=said(now, event))
            case _:
                yield Moment(place, "rest", 0)


def _won_by(dish: events.Cooked, event: events.Event) -> events.Won | None:
    """A dish and the win that it brings are one moment."""
    return event if isinstance(event, events.Won) and dish.seat in event.winners else None


def _dish(now: Situation, place: int, dish: events.Cooked) -> Moment:
    mine, name = dish.seat == now.view.seat, now.names[dish.seat]
    heading = _("You cooked") if mine else _("{name} cooked")
    if by_stand_in(dish, now.view.seat):
        heading = _("A bot cooked for you")
    total = _("You now have {score}.") if mine else _("{name} now has {score}.")
    text = total.format(name=name, score=dish.score) if dish.points else _("Misses the bullseye.")
    figure = f"+{dish.points}"
    return Moment(place, "dish", HOLD_MS, heading.format(name=name), figure, dish.cards, text)


def aftermath(log: Sequence[events.Event], place: int) -> list[events.Event]:
    """What the verdict at this place cost, and then who else tasted too late."""
    paid: list[events.Event] = []
    for event in log[place + 1 :]:
        if isinstance(event, events.Turn | events.Cooked):
            break
        if isinstance(event, events.Forfeited | events.Fined) or getattr(event, "forced", False):
            paid.append(event)
    return [*paid, *(event for event in log[place + 1 :] if isinstance(event, events.Late))]


def truth_and_race(now: Situation, place: int) -> tuple[str, str]:
    """The verdict at this place, for a wide screen: what the cards were, and who was first."""
    tasted = now.log[place]
    assert isinstance(tasted, events.Tasted)
    truth = (
        _("That is no pair.") if tasted.claim is Claim.PAIR else _("Not {claim}. It was {cards}.")
    )
    truth = _("It really was {claim}.") if tasted.honest else truth
    truth = truth.format(claim=claim_name(tasted.claim), cards=card_names(tasted.cards))
    by_bot = by_stand_in(tasted, now.view.seat)
    name, mine = _(STAND_IN) if by_bot else now.names[tasted.seat], tasted.seat == now.view.seat
    late = [event.ms for event in aftermath(now.log, place) if isinstance(event, events.Late)]
    if mine and not by_bot:
        race = _("You were first by {seconds} s.") if late else _("You tasted it.")
    else:
        race = _("{name} was first by {seconds} s.") if late else _("{name} tasted it.")
    return truth, race.format(name=name, seconds=seconds(min(late, default=0)))


def _verdict(now: Situation, place: int, tasted: events.Tasted) -> Moment:
    after, you = aftermath(now.log, place), now.view.seat
    lines: list[Line] = []
    if not tasted.honest:
        bonus = (
            _("You draw +1 next turn.") if tasted.seat == you else _("{name} draws +1 next turn.")
        )
        lines.append(bonus.format(name=now.names[tasted.seat]))
    if not (tasted.honest or any(isinstance(event, events.Ended) for event in after)):
        cost = _("{name} draws no more, but may still cook.").format(name=now.names[tasted.chef])
        lines.append(_("You draw no more, but may still cook.") if tasted.chef == you else cost)
    lines += (line(now, event) for event in after[:2])
    return Moment(
        place,
        "honest" if tasted.honest else "lie",
        HOLD_MS,
        _("Honest") if tasted.honest else _("A bluff!"),
        cards=tasted.cards,
        text=said(now, tasted),
        lines=tuple(lines),
    )
