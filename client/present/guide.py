"""The guided game for a finger: the coach's words, and what to tap next."""

from collections.abc import Iterator

from stirfry.client.present.blocks import Action, Actions
from stirfry.client.present.lesson import STEPS, WON, Step
from stirfry.client.present.moves import Turn
from stirfry.client.present.scene import Cue, Guide
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import card_name, card_names
from stirfry.client.text.i18n import _
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Cards, without
from stirfry.protocol.page import Choose, StepAside


def guide(now: Situation, step: Step | None, turned_back: bool) -> Guide:
    leave = Action("end-lesson", _("End the lesson"), (StepAside(),), icon="close")
    if step is None:
        done = Cue("ready", _("The rules are always behind the ? below."), "done")
        return Guide(_("Well done"), _(WON), leave, cues=(done,))
    title = _("Lesson, step {number} of {count}").format(
        number=STEPS.index(step) + 1, count=len(STEPS)
    )
    cards = () if step.pause else _to_pick(now, step.move)
    return Guide(
        title,
        _(step.advice).format(name=now.names[1]),
        leave,
        _("Not this time, and no harm done.") if turned_back else "",
        cards,
        tuple(_cues(now, step, cards)),
    )


def buttons(step: Step | None, rev: int) -> Actions:
    if step is None:
        return (Action("done", _("Back to the table"), (StepAside(),), main=True),)
    return (Action("next", _("Next"), (Choose(rev, "next"),), main=True),) if step.pause else ()


def _to_pick(now: Situation, move: wire.Move) -> Cards:
    match move:
        case wire.Cook(cards=cards) | wire.DiscardPair(cards=cards):
            return cards
        case wire.DiscardProtein(card=card):
            return (card,)
        case wire.PutBack(cards=cards):
            return without(now.view.hand, cards)
    return ()


def _cues(now: Situation, step: Step, cards: Cards) -> Iterator[Cue]:
    if step.pause:
        yield Cue("ready", _("Tap Next to see what {name} does.").format(name=now.names[1]), "next")
        return
    turn = Turn(now)
    labels = {each.id: each.label for each in turn.pick(cards).actions}

    def tap(action: str) -> Cue:
        return Cue("ready", _("Now tap “{button}”.").format(button=labels[action]), action)

    match step.move:
        case wire.Challenge():
            yield Cue("ready", _("Call it a lie: tap TASTE."), "taste")
        case wire.Pass():
            yield Cue("ready", _("Let it go: tap Pass."), "pass")
        case wire.EndTurn():
            yield tap("end")
            yield Cue("end", "", "end-anyway")
        case wire.Cook():
            yield tap("cook")
        case wire.DiscardPair():
            yield tap("discard")
        case wire.DiscardProtein(claim=claim):
            yield tap("discard")
            text = _("Tap “{card}”.").format(card=card_name(claim))
            yield Cue("claim", text, f"claim-{claim}")
        case wire.PutBack():
            yield tap("keep")
    yield Cue("astray", _("Not this time: tap Back."), "back")
    yield Cue("extra", _("Not that card. Tap it again to put it down."))
    if len(cards) > 3:
        yield Cue("short", _("Tap “Best dish” to pick the cards that score most."), "best")
    elif len(set(cards)) < len(cards):
        yield Cue("short", _("Tap {card} twice, to pick both.").format(card=card_name(cards[0])))
    elif cards:
        yield Cue("short", _("Tap {cards}.").format(cards=card_names(cards)))
