"""The big screen's stage during a game: the turn, the claim, the verdict, the dish and the win."""

from collections.abc import Iterator
from itertools import islice, pairwise

from msgspec.structs import replace

from stirfry.client.present import stage
from stirfry.client.present.blocks import Line, Timed
from stirfry.client.present.evening import match_point
from stirfry.client.present.news import said
from stirfry.client.present.prompt import paused, prompt
from stirfry.client.present.scene import Moment
from stirfry.client.present.situation import Situation
from stirfry.client.present.tv.counter import face, in_full
from stirfry.client.present.tv.scene import Face, Mood, Slide
from stirfry.client.text.choices import SECONDS
from stirfry.client.text.game import EVENTS, seconds
from stirfry.client.text.i18n import _
from stirfry.protocol import events
from stirfry.protocol.cards import Claim

STALE_MS = 3000  # How long a verdict or a dish outstays its hold, if nothing follows it.
HURRIED_MS = 1000  # A moment's hold once a dish waits behind it, lest the next claim cut that off.
RECENT = 2  # The lines under a turn's heading.


def waiting_on(now: Situation) -> Slide:
    """What the game is waiting for."""
    if pause := paused(now):
        return Slide("pause", _("Paused"), lines=pause.lines)
    if claimed := stage.claimed(now):
        return Slide(
            "claim",
            claimed.word,
            claimed.says,
            (claimed.draws,),
            id=now.view.rev,
            face_down=claimed.cards,
            claimed=claimed,
        )
    active = now.view.active or 0
    heading = _(EVENTS["turn"]).format(name=in_full(now).names[active]).rstrip(".。")
    recent = islice(filter(_is_worth_telling, reversed(now.log)), RECENT)
    lines: list[Line] = [said(now, event) for event in reversed(list(recent))]
    if len(lines) < RECENT and (point := match_point(now)):
        lines.append(point)
    if isinstance(clock := prompt(now).advice, Timed) and clock.ms is not None:
        lines = [*lines[-1:], clock] if now.view.players[active].connected else [clock]
    colour = now.colour(now.view.players[active].name)
    return Slide("turn", heading, lines=tuple(lines), id=active, colour=colour)


def _is_worth_telling(event: events.Event) -> bool:
    if isinstance(event, events.Drew):
        return event.why not in ("deal", "turn")
    return not isinstance(event, events.Turn | events.Untasted)


def moments(now: Situation) -> tuple[Slide, ...]:
    slides = [*_untasted(now), *(_moment(now, moment) for moment in stage.moments(in_full(now)))]
    hurried = (
        replace(slide, hold_ms=min(slide.hold_ms, HURRIED_MS)) if following.figure else slide
        for slide, following in pairwise(slides)
    )
    return *hurried, *slides[-1:]


def _at(now: Situation, seat: int, mood: Mood, tag: str = "") -> Face:
    return face(now, now.view.players[seat].name, mood, tag)


def _untasted(now: Situation) -> Iterator[Slide]:
    """The last claim, if nobody tasted it, with what it drew."""
    for place in range(len(now.log) - 1, -1, -1):
        match event := now.log[place]:
            case events.Discarded() | events.Tasted():
                return
            case events.Untasted(seat, claim):
                drew = (e for e in now.log[place + 1 : place + 2] if isinstance(e, events.Drew))
                yield Slide(
                    "untasted",
                    said(now, event),
                    said(now, events.Discarded(seat, claim)),
                    tuple(said(now, each) for each in drew),
                    place,
                    stage.HOLD_MS,
                    stage.HOLD_MS,
                    face_down=2 if claim is Claim.PAIR else 1,
                    faces=(_at(now, seat, "glad"),),
                )
                return


def _moment(now: Situation, moment: Moment) -> Slide:
    """The phone's moment, with the big screen's words and faces."""
    slide = Slide(
        moment.kind,
        moment.heading,
        id=moment.id,
        hold_ms=moment.hold_ms,
        most_ms=moment.hold_ms + STALE_MS,
        figure=moment.figure,
        cards=moment.cards,
    )
    match event := now.log[moment.id]:
        case events.Tasted():
            return _verdict(now, slide, event)
        case _ if moment.kind == "win":
            faces = tuple(_at(now, seat, "glad") for seat in now.view.winners)
            return replace(slide, heading=moment.text, faces=faces)
        case events.Cooked(seat, points=0):
            return replace(slide, heading=moment.text, faces=(_at(now, seat, "shocked"),))
        case events.Cooked(seat):
            return replace(slide, faces=(_at(now, seat, "glad"),))
    return slide


def _verdict(now: Situation, slide: Slide, tasted: events.Tasted) -> Slide:
    after, honest = stage.aftermath(now.log, slide.id), tasted.honest
    late = [event for event in after if isinstance(event, events.Late)]
    costs = (event for event in after if isinstance(event, events.Forfeited | events.Fined))
    race = _("{name} won the race by {seconds} s.") if late else _("{name} tasted it.")
    margin = seconds(min((event.ms for event in late), default=0))
    faces = (
        _at(now, tasted.seat, "shocked" if honest else "glad", _time(tasted.ms)),
        _at(now, tasted.chef, "glad" if honest else "shocked"),
        *(_at(now, e.seat, "sly" if honest else "wary", f"+{_time(e.ms)}") for e in late),
    )
    return replace(
        slide,
        lead=said(now, events.Discarded(tasted.chef, tasted.claim)),
        lines=(
            race.format(name=now.names[tasted.seat], seconds=margin),
            *(said(now, cost) for cost in costs),
        ),
        faces=faces,
    )


def _time(ms: int | None) -> str:
    return "" if ms is None else _(SECONDS).format(seconds=seconds(ms))
