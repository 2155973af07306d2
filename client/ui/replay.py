"""A finished game, step by step, with every card that its record knows face up."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from stirfry.client.model import review
from stirfry.client.model.review import Hand, Moment
from stirfry.client.text import game
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui import art, ink
from stirfry.client.ui.ink import Block, Line, gap, say
from stirfry.client.ui.page import Control, Page
from stirfry.client.ui.seats import SEAT_INKS, short_name
from stirfry.client.ui.sheet import middle, panel
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.messages import Record

STAGE = 74  # Cells: five large cards in a frame.


class Replay(Page):
    HEADING = N_("Replay")
    KEYS = (
        (N_("Left, Right"), N_("One step back or on. The mouse wheel does it too.")),
        (N_("Up, Down"), N_("One turn back or on.")),
        ("Home End", N_("The deal, or the end.")),
        ("B", N_("The next bluff.")),
    )

    def __init__(self, record: Record) -> None:
        super().__init__("next")
        self.record = record
        zeros = (0,) * len(record.names)
        blank = Moment(events.Started(0), 0, None, (Hand(),) * len(zeros), zeros)
        moments = list(review.moments(record))
        self.moments = [moment for moment in moments if moment.turn] or moments or [blank]
        self.place = 0

    def hint(self) -> str:
        if not self.record.revealed:
            return _("This table kept its secrets: only the cards that you saw are face up.")
        return _("Left and Right step through the game; Up and Down go by turns.")

    def scroll_by(self, rows: int) -> None:
        self.place = max(0, min(self.place + rows, len(self.moments) - 1))

    def back(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.close()
        else:
            self.app.exit()

    def press(self, key: str, character: str) -> None:
        far = len(self.moments)
        if key in ("up", "down"):
            self._turn(1 if key == "down" else -1)
        elif step := {"left": -1, "right": 1, "home": -far, "end": far}.get(key):
            self.scroll_by(step)
        else:
            super().press(key, character)

    def _seek(self, step: int, wanted: Callable[[events.Event], bool]) -> bool:
        places = range(self.place + step, len(self.moments) if step > 0 else -1, step)
        found = next((place for place in places if wanted(self.moments[place].event)), None)
        self.place = self.place if found is None else found
        return found is not None

    def _turn(self, step: int) -> None:
        if not self._seek(step, lambda event: isinstance(event, events.Turn)):
            self.scroll_by(step * len(self.moments))

    def _bluff(self) -> None:
        if not self._seek(1, _shows_lie):
            self.tell(_("No more bluffs after this."))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        moment = self.moments[self.place]
        seats = range(len(moment.hands))
        wide = width >= 116
        laid_out = wide and height >= 5 * len(seats) + 12
        draw_seat = self._seat_with_pictures if laid_out else self._seat
        title = _("Turn {turn} of {turns}").format(turn=moment.turn, turns=self.moments[-1].turn)
        hands = panel(title, [line for seat in seats for line in draw_seat(seat, width - 4)], width)
        rows = height - len(hands) - 1
        if wide:
            side = width - STAGE
            scene = middle(self._stage(moment.event, STAGE - 4, rows >= 12), STAGE - 4, rows - 2)
            story = panel(_("History"), self._story(side - 4, rows - 2), side, rows)
            below = ink.beside(panel("", scene, STAGE, rows), story)
        else:
            stage = panel("", self._stage(moment.event, width - 4, False), width)
            earlier = [gap(2) + line for line in self._story(width - 4, rows - len(stage))]
            below = (*stage, *ink.block(earlier, width, rows - len(stage)))
        return [*hands, *below, self._buttons(width)]

    def _story(self, cells: int, rows: int) -> list[Line]:
        """What led here, the latest first."""
        earlier = self.moments[max(self.place - rows, 0) : self.place]
        sentences = (self._sentence(moment.event) for moment in reversed(earlier))
        return [line for text in sentences for line in ink.wrap(text, cells, "muted")]

    def _sentence(self, event: events.Event) -> str:
        return game.sentence(event, self.record.names)

    def _name_and_score(self, seat: int) -> Line:
        moment = self.moments[self.place]
        name = say(short_name(self.record.names[seat], 12), f"{SEAT_INKS[seat]} bold")
        head = say("▸ " if seat == moment.active else "  ", "flame bold") + ink.fit(name, 12)
        return head + say(f"{moment.scores[seat]:>4}  ", "text bold")

    def _seat_with_pictures(self, seat: int, cells: int) -> Sequence[Line]:
        hand = self.moments[self.place].hands[seat]
        counts = Counter[Card | None]((*hand.seen, *[None] * hand.hidden))
        head = self._name_and_score(seat)
        faces = [self._face(card, 8, 3, count) for card, count in counts.items()]
        return ink.block(ink.beside(middle([head], ink.width(head), 5), *faces), cells, 5)

    def _seat(self, seat: int, cells: int) -> Sequence[Line]:
        hand = self.moments[self.place].hands[seat]
        lines = [self._name_and_score(seat)]
        chips = [
            say(
                f" {game.card_name(card, short=True)}{f' ×{n}' * (n > 1)} ", f"{card} bold on panel"
            )
            for card, n in Counter(hand.seen).items()
        ]
        for chip in chips + [say("▒▒", "back")] * min(hand.hidden, 12):
            if ink.width(lines[-1] + chip) > cells:
                lines.append(gap(20))
            lines[-1] += chip + gap(1)
        return lines

    def _stage(self, event: events.Event, cells: int, large: bool) -> Block:
        cards: Sequence[Card | None] | None = getattr(event, "cards", ())
        if cards is None:
            pair = getattr(event, "claim", None) is Claim.PAIR
            cards = [None] * getattr(event, "count", 1 + pair)
        size = (12, 6) if large else (8, 3)
        faces = [self._face(card, *size) for card in cards[: cells // (size[0] + 2)]]
        verdict = say(_("A bluff!") + " ", "bad bold") if _shows_lie(event) else ()
        told = ink.wrap(self._sentence(event), cells - ink.width(verdict), "text bold")
        lines = [*ink.beside(*faces), verdict + told[0], *told[1:]]
        return middle(lines, cells, size[1] + 4)

    def _face(self, card: Card | None, cells: int, rows: int, count: int = 1) -> Block:
        copies = say(f"×{count}", "text bold") if count > 1 else ()
        if card is None:
            return ink.box(art.lattice(cells, rows, self.simple), "back", top=copies)
        name = say(game.card_name(card, short=True), f"{card} bold")
        return ink.box(art.picture(card, cells > 8, self.simple), card, top=copies, bottom=name)

    def _buttons(self, width: int) -> Line:
        buttons = (
            self.button("turn back", _("↑ Turn"), Control(partial(self._turn, -1))),
            self.button("back", _("← Step"), Control(partial(self.scroll_by, -1))),
            self.button("next", _("Step →"), Control(partial(self.scroll_by, 1))),
            self.button("turn on", _("Turn ↓"), Control(partial(self._turn, 1))),
            self.button("bluff", _("Next bluff"), Control(self._bluff, hotkey="b")),
            self.button("close", _("Close"), Control(self.back)),
        )
        count = say(f"{self.place + 1}/{len(self.moments)} ", "muted")
        return ink.spread(gap(1) + ink.join(buttons, gap(1)), count, width)


def _shows_lie(event: events.Event) -> bool:
    return review.is_lie(event) or (isinstance(event, events.Tasted) and not event.honest)
