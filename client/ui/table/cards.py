"""Cards: the eight places of a hand, and those that lie on the stage."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from stirfry.client.text.game import card_name
from stirfry.client.text.i18n import _, language, ngettext
from stirfry.client.ui import art
from stirfry.client.ui.ink import (
    BARE,
    DOUBLE,
    ROUND,
    Block,
    Line,
    Span,
    beside,
    block,
    box,
    fit,
    gap,
    join,
    on,
    say,
    spread,
)
from stirfry.client.ui.table.buttons import DIGITS
from stirfry.client.ui.table.layout import Layout, Look
from stirfry.client.ui.table.state import DEAL, TableState
from stirfry.protocol.cards import DRAWS, PROTEINS, Card, Cards, Claim
from stirfry.protocol.scoring import VALUES, card_points


class Place(NamedTuple):
    """All that decides the picture of one ingredient's place in a hand."""

    card: Card
    held: int
    picked: int = 0
    partners: Cards = ()  # The bonus that applies.
    fresh: bool = False
    cursor: bool = False
    face_down: bool = False

    @property
    def small_print(self) -> str:
        return "muted" if self.held else "faint"


def hand(state: TableState, layout: Layout, look: Look) -> Block:
    """Each ingredient has one place, held or not, so nothing slides under a finger."""
    cells = min(layout.width // len(Card), 18)
    drawn = (
        _place(place, cells, layout.large_cards, look.simple, language())
        for place in _places(state, look)
    )
    spare = layout.width - cells * len(Card)
    before, after = gap(spare // 2), gap(spare - spare // 2)
    return tuple(before + row + after for row in beside(*drawn))


def _places(state: TableState, look: Look) -> list[Place]:
    if state.me is None:  # A spectator gets the whole card table.
        return [Place(card, 1) for card in Card]
    cursor = state.cursor if state.my_move else None
    if state.hidden:
        return [Place(card, 1, cursor=card is cursor, face_down=True) for card in Card]
    held = state.view.hand
    dealt = sorted(set(state.dealt) & set(held), key=DIGITS.__getitem__) if look.motion else []
    turned = int((state.now - state.dealt_at) / DEAL * (len(dealt) + 1))
    dish = state.picked or held
    return [
        Place(
            card,
            held.count(card),
            state.picked.count(card),
            card_points(card, dish)[1] if card in dish else (),
            card in state.fresh and card in held,
            card is cursor,
            card in dealt[turned:],
        )
        for card in Card
    ]


@lru_cache(128)
def _place(place: Place, cells: int, large: bool, simple: bool, _language: str) -> Block:
    card, inner = place.card, cells - 2
    rows = 9 if large else 6
    digit = say(DIGITS[card], "gold bold reverse" if place.cursor else "text bold")
    if place.face_down:
        face = box(art.lattice(inner, rows, simple), "back", top=digit)
    else:
        ink = card.value if place.held else "faint"
        picture = art.picture(card, large, simple, faded=not place.held)
        picture = tuple(gap(inner % 2) + row for row in picture)  # Room for the digit.
        values = block(_values(place, min(inner, 11)), inner, 3, "centre")
        inside = block([*picture, *values], inner, rows, "centre")
        key = digit if place.held else say(DIGITS[card], "faint")
        inside = (key + _behead(inside[0]), *inside[1:])
        name = card_name(card, short=True)
        name = f" {name} " if cell_len(name) + 4 <= inner else name
        marked = place.picked or place.cursor
        top = say(name, f"{ink} bold reverse" if marked else f"{ink} bold" if place.held else ink)
        if place.held:
            inside = tuple(on(row, "panel" if place.picked else "card") for row in inside)
        edges = DOUBLE if place.picked else ROUND if place.held else BARE
        face = box(inside, ink, edges, top, _footnote(place, inner))
    face = tuple(_tapping(row, DIGITS[card]) for row in face)
    air = block([], cells, int(large))
    return face + air if place.picked else air + face  # A picked card rises.


@lru_cache(256)
def _tapping(row: Line, tap: str) -> Line:
    """Most rows of a card are the same in many of its places, and so are shared."""
    return tuple([Span(text, ink, tap) for text, ink, _tap in row])


def _behead(line: Line) -> Line:
    """A line less its first cell, which is blank in every picture."""
    first, *rest = line
    return (first._replace(text=first.text[1:]), *rest) if len(first.text) > 1 else tuple(rest)


def _values(place: Place, cells: int) -> list[Line]:
    """Plain points, then the card's whole worth beside each partner."""
    lines = []
    previous: Cards = ()
    for partners, points in VALUES[place.card].items():
        applies = bool(partners) and partners == place.partners
        ink = "gold bold underline" if applies else place.small_print
        if not partners:
            worth = ngettext("{points} point", "{points} points", points).format(points=points)
            lines.append(fit(say(worth, "text" if place.held else "faint"), cells, "centre"))
        else:
            adds = bool(previous) and set(previous) < set(partners)
            partner = next(card for card in partners if not adds or card not in previous)
            name = "+" * adds + card_name(partner, short=True)
            room = cells - len(str(points)) - 1
            name = name if cell_len(name) <= room else name[: room - 1] + "."
            lines.append(spread(say(name, ink), say(str(points), ink), cells))
        previous = partners
    if place.card is Card.NOODLES:
        lines.append(fit(say(_("needed"), place.small_print), cells, "centre"))
    return lines


def _footnote(place: Place, cells: int) -> Line:
    note: Line = ()
    if place.card in PROTEINS:
        note = say(_("draw {count}").format(count=DRAWS[Claim(place.card)]), place.small_print)
    elif place.held > 1:
        note = say(f"{place.picked}/{place.held}" if place.picked else f"x{place.held}", "bold")
    if place.fresh:
        mark = "*" if place.card in PROTEINS and cells < 12 else _("new")
        return join([note, say(mark, "gold bold")], say(" "))
    return note


def face_up(card: Card, large: bool, simple: bool, footnote: Line = ()) -> Block:
    """A card on the stage: 10 cells by 5, or 14 by 8."""
    return _face_up(card, card_name(card, short=True), large, simple, footnote)


@lru_cache(128)
def _face_up(card: Card, name: str, large: bool, simple: bool, footnote: Line) -> Block:
    inside = tuple(on(row, "card") for row in art.picture(card, large, simple))
    return box(inside, card.value, top=say(name, f"{card} bold"), bottom=footnote)


@lru_cache(64)
def face_down(large: bool, simple: bool, turned: float = 0, footnote: Line = ()) -> Block:
    """The back of a card on the stage, `turned` from 0 (flat) to 1 (on its edge)."""
    cells, rows = (12, 6) if large else (8, 3)
    inner = max(2, 2 * round(cells * (1 - turned) / 2))
    edge = box(art.lattice(inner, rows, simple), "back", bottom=footnote)
    return block(edge, cells + 2, rows + 2, "centre")
