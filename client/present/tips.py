"""A newcomer's first game: one short tip, the first time that each kind of decision comes up."""

from collections.abc import Iterator

from stirfry.client.present.moves import gain
from stirfry.client.present.scene import Tip
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import card_names, claim_name
from stirfry.client.text.i18n import _
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card, Claim


def tips(now: Situation) -> tuple[Tip, ...]:
    """Those that fit this decision, and that the page has not shown yet."""
    if now.page is None or (read := now.page.tips) is None:
        return ()
    return tuple(tip for tip in _fitting(now) if tip.id not in read)


def wants_hint(now: Situation) -> bool:
    """Whether a tip waits for the hint, so as to name the same move."""
    read = now.page.tips if now.page else None
    return read is not None and "lie" not in read and _may_lie(now)


def _may_lie(now: Situation) -> bool:
    lie = wire.DiscardProtein(0, Card.SOY, Card.PORK)
    return bool(now.view.hand and now.view.deck) and now.may(lie)


def _fitting(now: Situation) -> Iterator[Tip]:
    view = now.view
    if now.may(wire.Challenge(0)):
        yield Tip(
            "taste", _("Taste if you smell a lie. Wrong, and you lose your hand. Passing is safe.")
        )
    if now.may(wire.PutBack(0, ())):
        text = _("Only three cards stay for your next turn. Keep Noodles: every dish needs them.")
        yield Tip("keep", text, Card.NOODLES, waits=True)
    if not now.may(wire.EndTurn(0)):
        return
    text = _("Cook dishes to reach {target} points. A dish is Noodles plus 2 to 4 different cards.")
    yield Tip("turn", text.format(target=view.target), Card.NOODLES)
    if dish := view.best_dish():
        text = _("You can cook for {points}! Tap Best dish, then Cook. That ends your turn.")
        yield Tip("dish", text.format(points=gain(view, dish)), Card.NOODLES, waits=True)
    hint = now.hint if now.hint and now.hint.rev == view.rev else None
    if _may_lie(now) and (hint or not now.may(wire.AskHint())):
        bluff = next((each for each in hint.advice if each.kind == "bluff"), None) if hint else None
        cards, claim = (bluff.cards, bluff.claim) if bluff and bluff.claim else ((), Claim.SHRIMP)
        text = _(
            "You may lie! Discard any card and call it {claim}: you draw {count}, unless caught."
        )
        if cards:
            text = _(
                "You may lie! Discard {card} and call it {claim}: you draw {count}, unless caught."
            )
        fields = {"card": card_names(cards), "claim": claim_name(claim), "count": view.draws(claim)}
        yield Tip("lie", text.format_map(fields), waits=True)
