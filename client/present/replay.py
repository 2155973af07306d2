"""A finished game, step by step: what each step says and shows, and where the jumps lead."""

from collections.abc import Sequence
from typing import NamedTuple

from stirfry.client.present.blocks import Holding
from stirfry.client.present.situation import Situation
from stirfry.client.present.story import Story, author
from stirfry.client.text import review
from stirfry.client.text.game import sentence
from stirfry.client.text.i18n import _
from stirfry.protocol import events, history
from stirfry.protocol.cards import Cards, Claim
from stirfry.protocol.messages import Record
from stirfry.protocol.page import Jump
from stirfry.protocol.review import Line, Review


class Frame(NamedTuple):
    """One step, in words and cards."""

    heading: str
    progress: str
    verdict: str  # If the step shows a lie.
    text: str
    cards: Cards
    face_down: int
    is_dish: bool
    hands: tuple[Holding, ...]
    mistake: str  # If the reader's move was one.
    held: Cards  # For a mistake that the coach explains: the hand before it, and the reasons.
    why: tuple[str, ...]


class Replay:
    """`place` is the step that is shown. Set `review` when it comes."""

    def __init__(self, record: Record, at: int = 0) -> None:
        """It opens at the event with the index `at`."""
        self.record, self._story = record, Story.of(record)
        self.steps = self._story.steps
        self.review: Review | None = None
        self.place = 0
        self.move(sum(step.index < at for step in self.steps))

    @property
    def mistakes(self) -> dict[int, float]:
        """The cost of each of the reader's mistakes, by the index of its event."""
        decisions = self.review.decisions if self.review else ()
        return {each.event: each.cost for each in decisions if each.mistake}

    def move(self, steps: int) -> None:
        self.place = max(0, min(self.place + steps, len(self.steps) - 1))

    def jump(self, to: Jump) -> None:
        """After the last bluff or mistake comes the first again."""
        here, stops = self.place, self.stops(to)
        match to:
            case "last" | "next":
                self.move(1 if to == "next" else -1)
            case "last_turn":
                self.place = max((place for place in stops if place < here), default=0)
            case "next_turn":
                self.place = next((place for place in stops if place > here), len(self.steps) - 1)
            case _ if stops:
                self.place = next((place for place in stops if place > here), stops[0])

    def stops(self, to: Jump) -> Sequence[int]:
        if to == "mistake":
            costs = self.mistakes
            return sorted(self._story.places[index] for index in costs.keys() & self._story.places)
        return self._story.lies if to == "bluff" else self._story.turns

    def told(self, now: Situation, place: int) -> str:
        """A move is told as its author's, who may be a stand-in or someone who left later."""
        step = self.steps[place]
        names = [now.name(holder.name) for holder in self._story.seated(step.index)]
        for by in self._story.involved(step.index):
            names[by.holder.seat] = author(now, by)
        return sentence(step.event, names)

    def frame(self, now: Situation) -> Frame:
        step, mistakes = self.steps[self.place], self.review.mistakes if self.review else ()
        event, cost = step.event, self.mistakes.get(step.index)
        is_lie = history.is_lie(event) or (isinstance(event, events.Tasted) and not event.honest)
        explained = next((it for it in mistakes if it.event == step.index and cost), None)
        names = [now.name(holder.name) for holder in self._story.seated(step.index)]
        heading = Line("heading", turn=step.turn, number=round(cost or 0))
        return Frame(
            _("Turn {turn} of {turns}").format(turn=step.turn, turns=self.steps[-1].turn),
            f"{self.place + 1}/{len(self.steps)}",
            _("A bluff!") if is_lie else "",
            self.told(now, self.place),
            *_cards_of(event),
            isinstance(event, events.Cooked),
            self._hands(now, step),
            "" if cost is None else review.sentence(heading, ()),
            explained.hand if explained else (),
            tuple(review.sentences(explained.lines, names)) if explained else (),
        )

    def _hands(self, now: Situation, step: history.Moment) -> tuple[Holding, ...]:
        return tuple(
            Holding(
                now.alone(holder.name),
                now.room.looks.get(holder.name, holder.seat),
                score,
                hand.seen,
                hand.hidden,
                holder.seat == step.active,
            )
            for holder, score, hand in zip(
                self._story.seated(step.index), step.scores, step.hands, strict=True
            )
        )

    @property
    def caveat(self) -> str:
        """Why some of the game is not shown, if that is so."""
        if self._story.is_cut_short:
            return _("This game was too long to keep whole: it skips to the result.")
        if self._story.changed_host:
            return _("This game changed host: only the cards that you saw are face up.")
        if not self.record.revealed:
            return _("This table kept its secrets: only the cards that you saw are face up.")
        return ""


def _cards_of(event: events.Event) -> tuple[Cards, int]:
    """The event's cards, and how many more there are that the record does not know."""
    cards: Cards | None = getattr(event, "cards", ())
    if cards is not None:
        return cards, 0
    return (), getattr(event, "count", 2 if getattr(event, "claim", None) is Claim.PAIR else 1)
