"""The coach's review of one player's game, as ids and numbers.

Every sentence is a `Line`, so a screen only has to fill in a template and draw it. Chances, costs
and luck are all in percentage points of the chance to win.
"""

from math import sqrt
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.events import Number, SeatNo, SomeCards
from stirfry.protocol.view import View

COSTLIEST = 3  # How many mistakes are explained for their cost. Plain wastes may follow them.
MOST_MISTAKES = 6
LITTLE = 10  # A game without a mistake that cost less than this was played well.
FEWEST_GAMES = 40  # A play-out of fewer games than this settles nothing.

Percent = Annotated[float, Meta(ge=0, le=100)]
Figure = Annotated[float, Meta(ge=-(2**31), le=2**31)]
Habit = Literal[
    "cooks_early",
    "ends_early",
    "leaves_points",
    "overdraws",
    "wrong_discard",
    "bluffs_rashly",
    "never_bluffs",
    "tastes_rashly",
    "trusts",
    "keeps_badly",
]


class Choice(Struct, frozen=True, omit_defaults=True):
    """A move, with the fields of its wire message but no `rev`."""

    type: str
    cards: SomeCards = ()
    card: Card | None = None
    claim: Card | None = None


class Line(Struct, frozen=True, omit_defaults=True):
    """One sentence. `kind` names its template, and a reader skips a kind that it does not know."""

    kind: str
    cards: SomeCards = ()
    claim: Claim | None = None
    seat: SeatNo | None = None  # The player whom the sentence names.
    turn: Number = 0  # In a turning point it counts everyone's turns, and elsewhere one player's.
    number: Figure = 0
    other: Figure = 0  # A second number, with which the sentence compares the first.
    move: Choice | None = None  # The move that the sentence is about.


Lines = Annotated[tuple[Line, ...], Meta(max_length=8)]


class Rated(Struct, frozen=True, omit_defaults=True):
    """A move, the chance to win after it, and whether a review would call it a mistake."""

    move: Choice
    percent: Percent
    mistake: bool = False


class PlayedOut(Struct, frozen=True):
    """Two moves were each played on `games` times. `played` and `best` count their wins."""

    games: Number = 0
    played: Number = 0
    best: Number = 0
    split: Number = 0  # The deals that only one of the two moves won.
    progress: Percent = 0
    target: Number | None = None  # What the games went to, if a long race had to be shortened.

    def finding(self, cost: float) -> Literal["holds", "leans", "fails", "unsettled"]:
        """What this says of advice that claimed to gain `cost` percentage points."""
        gain, margin = self.best - self.played, 2 * sqrt(self.split)
        if gain > margin:
            return "holds"
        if self.games < FEWEST_GAMES:
            return "unsettled"
        return "leans" if gain > 0 and gain + margin >= cost * self.games / 100 else "fails"


class Decision(Struct, frozen=True):
    """`event` is the index, in the record's events, of the event that shows what was played."""

    event: Number
    cost: Percent
    mistake: bool
    played: Choice
    best: Choice
    chance: Percent  # With the best move. The move that was played left `cost` less.
    turn: Number  # How many turns the player whose turn it was had begun.
    chef: SeatNo | None = None  # That player, if the decision was about a rival's claim.
    habit: Habit | None = None  # For a decision that cost something.


class Mistake(Struct, frozen=True):
    """A decision, explained."""

    event: Number
    hand: SomeCards  # What the player held when they decided.
    heading: Line  # Says when it was.
    lines: Lines  # Say why the advice is better.
    view: View  # The table as the player saw it then.
    played: Rated
    best: Rated
    played_out: PlayedOut | None = None

    @property
    def cost(self) -> float:
        return self.best.percent - self.played.percent

    @property
    def withdrawn(self) -> bool:
        return self.played_out is not None and self.played_out.finding(self.cost) == "fails"


class Chance(Struct, frozen=True):
    """The player's chance to win just after the event with this index."""

    event: Number
    percent: Percent


class Review(Struct, frozen=True):
    """`start` - `cost` + `luck` + `rivals` is 100 for a win and 0 for a loss.

    `summed` works out the fields that have defaults.
    """

    seat: SeatNo
    won: bool
    start: Percent  # Before the deal.
    luck: Figure  # How much better the draws were for this player than average ones.
    chances: tuple[Chance, ...]  # In the order of the game.
    decisions: tuple[Decision, ...]  # Only those that were the player's own.
    mistakes: Annotated[tuple[Mistake, ...], Meta(max_length=MOST_MISTAKES)]  # Costliest first.
    caveats: Lines  # What the record did not allow the coach to judge.
    cost: Figure = 0  # Of all the decisions together.
    rivals: Figure = 0  # All else that happened, which is the others' play.
    headline: Line = Line("unjudged")
    balance: Line = Line("unweighed")  # Says which of the three did most.

    @property
    def cost_per_decision(self) -> float:
        return self.cost / max(len(self.decisions), 1)

    def summed(self) -> "Review":
        cost = round(sum(each.cost for each in self.decisions), 1)
        rivals = round(100 * self.won - self.start + cost - self.luck, 1)
        review = replace(self, cost=cost, rivals=rivals)
        if not self.decisions:
            return review
        return replace(review, headline=_headline(review), balance=_balance(review))

    def whole_figures(self) -> tuple[int, int, int, int]:
        """`start`, `cost`, `luck` and `rivals` as whole numbers that still add up."""
        start, cost, luck = round(self.start), round(self.cost), round(self.luck)
        return start, cost, luck, 100 * self.won - start + cost - luck

    def with_play_out(self, event: int, played_out: PlayedOut) -> "Review":
        """The review once this mistake has been played out. Advice that failed costs nothing."""
        mistakes = tuple(
            replace(each, played_out=played_out)
            if each.event == event and not each.withdrawn
            else each
            for each in self.mistakes
        )
        gone = {each.event: each.played.percent for each in mistakes if each.withdrawn}
        decisions = tuple(
            Decision(it.event, 0, False, it.played, it.played, gone[it.event], it.turn, it.chef)
            if it.event in gone
            else it
            for it in self.decisions
        )
        chances = tuple(
            replace(each, percent=gone.get(each.event + 1, each.percent)) for each in self.chances
        )
        return replace(self, mistakes=mistakes, decisions=decisions, chances=chances).summed()


def _headline(review: Review) -> Line:
    mistakes = [each for each in review.decisions if each.mistake]
    if not mistakes:
        return Line("clean")
    worst = max(mistakes, key=lambda each: each.cost)
    kind = "one_mistake" if len(mistakes) == 1 else "mistakes"
    return Line(kind, seat=worst.chef, turn=worst.turn, number=worst.cost, other=len(mistakes))


def _balance(review: Review) -> Line:
    _, cost, luck, rivals = review.whole_figures()
    erred = any(each.mistake for each in review.decisions)
    if any(line.kind in ("cut_short", "damaged") for line in review.caveats):
        return Line("unweighed")
    if review.won:
        play = "despite" if erred else "well" if cost < LITTLE else "fairly"
        return Line(f"won_{play}_{'cards' if luck >= rivals else 'rivals'}")
    if cost > max(-luck, -rivals):
        return Line("lost_play" if erred else "lost_close_calls")
    return Line("lost_cards" if luck <= rivals else "lost_rivals")


# The mean cost of a decision for each level, as `python -m bench.bots.coach ladder` measures it.
LEVEL_COSTS = {"easy": 4.7, "normal": 3.4, "sharp": 2.6, "hard": 0.0}
