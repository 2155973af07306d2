"""A newcomer's first game: one short tip, the first time that each kind of decision comes up."""

from stirfry.client.present.scene import Tip
from stirfry.client.present.situation import Situation
from stirfry.client.text import hints
from stirfry.client.text.i18n import _
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card

_PICTURES = {"dish": Card.NOODLES, "keep": Card.NOODLES}


def tips(now: Situation) -> tuple[Tip, ...]:
    """Those that fit this decision, and that the page has not shown yet.

    Those that name a move wait for the hint, so that the coach has rated it. A claim cannot wait,
    so its tip names none.
    """
    view, found = now.view, []
    if not (unread := _unread(now)):
        return ()
    if now.may(wire.EndTurn(0)):
        text = _(
            "Cook dishes to reach {target} points. A dish is Noodles plus 2 to 4 different cards."
        )
        found.append(Tip("turn", text.format(target=view.target), Card.NOODLES))
    hint = now.hint if now.hint and now.hint.rev == view.rev else None
    if hint or view.window or not now.may(wire.AskHint()):
        worded = hints.tips(view, hint).items()
        found += (Tip(id, text, _PICTURES.get(id), waits=id != "taste") for id, text in worded)
    return tuple(tip for tip in found if tip.id in unread)


def wants_hint(now: Situation) -> bool:
    return bool(_unread(now) - {"turn", "taste"})


def _unread(now: Situation) -> set[str]:
    """The ids of the tips that the decision which is due could bring."""
    if now.page is None or now.page.tips is None:
        return set()
    ids = set()
    if now.may(wire.Challenge(0)):
        ids = {"taste"}
    elif now.may(wire.PutBack(0, ())):
        ids = {"keep"}
    elif now.may(wire.EndTurn(0)):
        ids = {"turn", "dish", "discard", "lie"}
    return ids - set(now.page.tips)
