"""The faces of cards: in a place of the hand, and lying on the stage."""

from functools import lru_cache

from rich.cells import cell_len
from textual.content import Content

from stirfry.client.model.picks import DIGITS, Place
from stirfry.client.text.game import card_name
from stirfry.client.text.i18n import _, ngettext
from stirfry.client.ui import art
from stirfry.client.ui.art import BARE, DOUBLE, NOTHING, ROUND, Picture, fit, framed, spread
from stirfry.protocol.cards import COPIES, DRAWS, PROTEINS, Card, Cards, Claim
from stirfry.protocol.scoring import VALUES


@lru_cache(64)
def in_hand(place: Place, cells: int, large: bool, simple: bool, _language: str) -> Picture:
    """A card in the hand. It is 8 rows high, or 11 if `large`, and then it rises when picked."""
    card, inner = place.card, cells - 2
    digit = Content.styled(DIGITS[card], "$gold bold reverse" if place.cursor else "bold")
    if place.face_down:
        pattern = art.lattice(inner, 9 if large else 6, simple)
        back = framed(pattern, "$back", top=digit)
        return [NOTHING, *back] if large else back
    colour = f"${card}" if place.held else "$faint"
    picture = art.picture(card, large, simple, faded=not place.held)
    inside = [fit(row.pad_left(inner % 2), inner, "center") for row in picture]
    inside[0] = (digit if place.held else Content.styled(DIGITS[card], colour)) + inside[0][1:]
    if place.fresh:
        new = Content.styled(_("new"), "$gold on $ground bold reverse")
        inside[0] = inside[0][: inner - new.cell_length] + new
    values = [*_values(place, min(inner, 11)), NOTHING, NOTHING][:3]
    inside += [fit(row, inner, "center") for row in values]
    name = card_name(card, short=True)
    name = f" {name} " if cell_len(name) + 4 <= inner else name
    top = Content.styled(name, f"{colour} bold" if place.held else colour)
    if place.picked or place.cursor:
        top = top.stylize("reverse")
    if place.held:
        inside = [row.stylize_before("on $panel" if place.picked else "on $card") for row in inside]
    edges = DOUBLE if place.picked else ROUND if place.held else BARE
    face = framed(inside, colour, edges, top, _footnote(place, inner))
    return [NOTHING, *face] if large and not place.picked else face


def _values(place: Place, cells: int) -> list[Content]:
    """The card's plain points, and then what it is worth beside each partner."""
    rows = []
    previous: Cards = ()
    for partners, points in VALUES[place.card].items():
        if not partners:
            worth = ngettext("{points} point", "{points} points", points).format(points=points)
            rows.append(Content.styled(worth, "" if place.held else "$faint"))
        else:
            style = "$gold bold underline" if partners == place.partners else _small_print(place)
            adds = bool(previous) and set(previous) < set(partners)
            partner = next(card for card in partners if not adds or card not in previous)
            name = ("+" if adds else "") + card_name(partner, short=True)
            room = cells - len(str(points)) - 1
            name = name if cell_len(name) <= room else name[: room - 1] + "."
            rows.append(
                spread(Content.styled(name, style), Content.styled(str(points), style), cells)
            )
        previous = partners
    if place.card is Card.NOODLES:
        rows.append(Content.styled(_("needed"), _small_print(place)))
    return rows


def _small_print(place: Place) -> str:
    return "$muted" if place.held else "$faint"


def _footnote(place: Place, cells: int) -> Content:
    """How many of the game's copies are in this hand, and what a protein draws if that fits."""
    if place.picked and place.held > 1:
        text = _("pick {count}/{held}").format(count=place.picked, held=place.held)
        return Content.styled(text, "bold")
    text = _("{held} of {copies}").format(held=place.held, copies=COPIES[place.card])
    note = Content.styled(text, "bold" if place.held > 1 else _small_print(place))
    if place.card not in PROTEINS:
        return note
    draws = _("draw {count}").format(count=DRAWS[Claim(place.card)])
    longer = Content.assemble(note, " ", (draws, "$gold" if place.held else "$faint"))
    return longer if longer.cell_length <= cells else note


def face_up(card: Card, large: bool, simple: bool, worth: tuple[str, str] = ("", "")) -> Picture:
    """A card on the stage: 10 cells by 5, or 14 by 8. `worth` is a footnote and its style."""
    return _face_up(card, card_name(card, short=True), large, simple, worth)


@lru_cache(96)
def _face_up(card: Card, name: str, large: bool, simple: bool, worth: tuple[str, str]) -> Picture:
    inside = [row.stylize_before("on $card") for row in art.picture(card, large, simple)]
    top = Content.styled(f" {name} " if large else name, f"${card} bold")
    return framed(inside, f"${card}", top=top, bottom=Content.styled(*worth))


@lru_cache(48)
def face_down(large: bool, simple: bool, turned: float = 0) -> Picture:
    """The back of a card on the stage, `turned` from 0 (flat) to 1 (on its edge)."""
    cells, rows = (12, 6) if large else (8, 3)
    inner = max(2, 2 * round(cells * (1 - turned) / 2))
    back = framed(art.lattice(inner, rows, simple), "$back")
    return [fit(row, cells + 2, "center") for row in back]
