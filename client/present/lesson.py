"""The guided game, move by move: who plays what, what is drawn, and what the coach says."""

from typing import NamedTuple

from msgspec.structs import replace

from stirfry.client.text.i18n import N_
from stirfry.protocol.cards import Card, Cards
from stirfry.protocol.messages import (
    Challenge,
    Cook,
    DiscardPair,
    DiscardProtein,
    EndTurn,
    Move,
    Pass,
    PutBack,
    Request,
)
from stirfry.protocol.view import View

NOODLES, SOY, MUSHROOMS, GINGER, ONION, CHICKEN, PORK, SHRIMP = Card
TURNED_BACK = "lesson"  # The code that refuses any move but the one asked for.


class Step(NamedTuple):
    move: Move  # Its cards are in order, as a screen sends them.
    advice: str  # It takes two lines at most. `{name}` is the bot.
    draws: Cards = ()  # All the cards that anybody draws as a result, in order.
    pause: float = 0  # Seconds that a terminal waits for the bot's move. The learner's have 0.
    taunt: str = ""  # What the bot says with its move.

    def move_at(self, rev: int) -> Move:
        return replace(self.move, rev=rev)

    def asks_for(self, request: Request, rev: int) -> bool:
        return not self.pause and request == self.move_at(rev)


# These cards are the learner's hand, then the bot's, and then the first turn's draw.
DEAL = (NOODLES, NOODLES, ONION, NOODLES, SOY, GINGER, PORK)

STEPS = (
    Step(
        Cook(0, (NOODLES, ONION, PORK)),
        N_(
            "The bright cards at the bottom are your hand. You score by cooking a dish: "
            "3 to 5 different cards, always with Noodles."
        ),
        (MUSHROOMS, NOODLES),
    ),
    Step(
        Cook(0, (NOODLES, SOY, GINGER)),
        N_("Nine points! Cooking also draws you a card, and ends your turn."),
        (ONION, MUSHROOMS),
        pause=3.5,
    ),
    Step(
        DiscardPair(0, (MUSHROOMS, MUSHROOMS)),
        N_(
            "Each turn starts with a new card, but these make no dish. To get more, discard "
            "a pair: two cards go face down, and you draw three."
        ),
    ),
    Step(
        Challenge(0),
        N_("Nobody sees a discard, so it may be a lie. Whoever doubts it can taste it…"),
        (SOY, GINGER, SHRIMP),
        pause=4,
        taunt="liar",
    ),
    Step(
        Cook(0, (NOODLES, SOY, GINGER, SHRIMP)),
        N_(
            "You told the truth, so {name} loses a whole hand. Now for a bonus: Shrimp is 6 "
            "alone, 9 with Ginger, and 11 with Soy too, as its card shows."
        ),
        (MUSHROOMS, CHICKEN),
    ),
    Step(
        DiscardProtein(0, CHICKEN, CHICKEN),
        N_("Seventeen! Games are won with cards that go well together."),
        pause=3.5,
        taunt="dare",
    ),
    Step(
        Challenge(0),
        N_(
            "One card can be discarded too, as a protein: Chicken, Pork or Shrimp. Is this "
            "one a lie? With so poor a hand, you risk little by tasting."
        ),
        (NOODLES, ONION),
    ),
    Step(
        EndTurn(0),
        N_("It was true, and a wrong guess costs you your hand. Good thing it was small."),
        (SOY,),
        pause=4.5,
    ),
    Step(
        DiscardProtein(0, SOY, SHRIMP),
        N_(
            "One card, and no protein. Time to lie! Chicken draws 2, Pork 3 and Shrimp 4. "
            "If you are caught, you draw no more this turn."
        ),
    ),
    Step(
        Pass(0),
        N_("{name} has been wrong once already, and may not dare again…"),
        (MUSHROOMS, GINGER, PORK, SHRIMP),
        pause=3,
    ),
    Step(
        EndTurn(0),
        N_(
            "It worked, and nobody sees what you put down. Fine cards, but without Noodles "
            "there is no dish. Save them for next time."
        ),
    ),
    Step(
        PutBack(0, (MUSHROOMS,)),
        N_(
            "You may keep only three cards between turns. Keep those that go together: "
            "Ginger has a bonus with both Pork and Shrimp."
        ),
        (SOY,),
    ),
    Step(
        DiscardPair(0, (NOODLES, SOY)),
        N_("Watch out: a turn may have two discards, one pair and one protein."),
        pause=3,
    ),
    Step(
        Pass(0),
        N_(
            "A pair? Maybe. But now your hand is too good to risk on a guess. In a real game "
            "you have six seconds, and doing nothing is a pass."
        ),
        (NOODLES, MUSHROOMS, CHICKEN),
    ),
    Step(
        DiscardProtein(0, MUSHROOMS, SHRIMP),
        N_("{name} draws three, and wants more…"),
        pause=2.5,
        taunt="trust",
    ),
    Step(
        Challenge(0),
        N_(
            "Shrimp? There is only one of each protein, and the Shrimp is in your hand! "
            "Among friends, be quick: only the first to taste counts."
        ),
    ),
    Step(
        Cook(0, (NOODLES, ONION, CHICKEN)),
        N_("Caught! {name} draws nothing, and you get an extra card next turn."),
        (NOODLES, SOY),
        pause=4,
        taunt="ouch",
    ),
    Step(
        Cook(0, (NOODLES, SOY, GINGER, PORK, SHRIMP)),
        N_(
            "You drew Noodles, and Soy for catching the lie. No dish in the game scores "
            "more than this one, and you need just 24 to win."
        ),
    ),
)
WON = N_("Fifty points: you win! That is the whole game.")


def step_of(view: View) -> Step | None:
    """The step that this view waits for. The deal is revision 1, and each move adds one."""
    return STEPS[view.rev - 1] if view.playing else None
