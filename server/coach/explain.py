"""Gives the reasons for a piece of advice. Their words are in the client's `text.reasons`.

A reason is given only if its figures speak for the advice. Where none does, there is no advice.
"""

from collections import Counter
from collections.abc import Iterator

from stirfry.protocol.cards import PROTEINS, Card, Cards, Claim, without
from stirfry.protocol.coaching import as_choice
from stirfry.protocol.messages import Challenge, Cook, EndTurn, Move, PutBack
from stirfry.protocol.review import Choice, Line
from stirfry.protocol.rules import BEST_DISH, FINE
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import View
from stirfry.server.bots.hands import pack, unpack
from stirfry.server.bots.hard import Option
from stirfry.server.bots.values import TURN
from stirfry.server.coach.judge import BIRD_IN_HAND, GAMBLE, Judge, Verdict, Worth, verdict
from stirfry.server.coach.prospects import cards_left, gained, goal, prospect

CLOSE = 8  # In bullseye, few dishes are cheap enough to hit a target that is nearer than this.
THREAT = 0.35  # A rival who is this likely to win in their next turn is worth a mention.
TURNS_WORTH = 12  # The points that a turn brings, on average.
CHEAP_TASTES = 0.12  # The turns that a nearly empty hand may win back by tasting each rival.
RISKY = 0.15  # A bluff that is caught this often is called risky.


def ruling(
    judge: Judge, view: View, move: Move, worths: list[Worth]
) -> tuple[Verdict, tuple[Line, ...]]:
    """The verdict on a move and, for a mistake, the reasons. Without one, nothing is charged."""
    found = verdict(view, move, worths)
    if not found.is_mistake:
        return found, ()
    lines = reasons(judge, found)
    return (found if lines else found._replace(best=found.played)), lines


def reasons(judge: Judge, verdict: Verdict) -> tuple[Line, ...]:
    if verdict.view.window:
        return tuple(_claim(judge, verdict))
    return tuple(_Case(judge, verdict).lines())


class _Case:
    """Compares the move that was played with the best one, in the player's own turn."""

    def __init__(self, judge: Judge, verdict: Verdict) -> None:
        self.view, self.played, self.best = verdict.view, verdict.played, verdict.best
        self.race = race = judge.race(self.view)
        self.theirs, self.ours = (prospect(judge, race, w) for w in (self.played, self.best))
        self.advice = as_choice(self.best.move)
        if isinstance(self.best.move, PutBack):
            self.advice = Choice("keep", without(self.view.hand, self.best.move.cards))

    def lines(self) -> list[Line]:
        if isinstance(self.played.move, PutBack):
            return self._keeping(without(self.view.hand, self.played.move.cards))
        # How much of the cost comes from reaching the goal in this very turn, or failing to.
        now = (self.ours.wins - self.theirs.wins) * (1 - self.played.expected)
        share = now / max(self.best.expected - self.played.expected, 1e-9)
        closes = self.race.closing and (share > 0.5 or self.theirs.wins > 0.5)
        if self.race.is_last_turn or closes:
            return self._closing()
        if share > 0.3 and not self.race.closing and (wins := self._wins()):
            rest = [] if self.ours.wins == 1 else self._threat()
            if share < 0.7 and not rest:
                rest = self._sooner(named=False)
            return [*self._uncooked(), *self._short(), *wins, *self._risks(), *rest]
        if self._is_long_shot():
            return []
        main = self._points() or self._safety() or self._cards()
        if not self._points_decide() and self._drawback() and not self.played.option:
            main = self._cards() or main
        sooner = self._sooner(named=not main)
        if not main and not sooner:
            return []
        return [*self._uncooked(), *self._drawback(), *main, *self._bluff(), *sooner]

    def _is_long_shot(self) -> bool:
        """Whether the advice gives up points of a sure dish for cards that may not repay them.

        The tables leave out that a player with few cards can taste at little risk, and so they
        overrate cards at a large table. Such advice must gain even after allowing for that.
        """
        race, move, given_up = self.race, self.played.move, self.theirs.points - self.ours.points
        if not self.best.option or not isinstance(move, Cook) or given_up <= 0:
            return False
        ours = self.ours.turns + BIRD_IN_HAND * given_up / TURNS_WORTH
        theirs = self.theirs.turns - CHEAP_TASTES * len(race.others) * (cards_left(race, move) <= 1)
        ours, theirs = (race.chance(TURN * turns - race.lag[race.me]) for turns in (ours, theirs))
        return ours - theirs < GAMBLE

    def _advise(self, kind: str, number: float = 0, other: float = 0) -> Line:
        return Line(kind, number=number, other=other, move=self.advice)

    def _uncooked(self) -> list[Line]:
        dish = self.view.best_dish()
        if not dish or not isinstance(self.played.move, EndTurn):
            return []
        return [Line("uncooked", dish, number=dish_points(dish))]

    def _short(self) -> list[Line]:
        need, points = goal(self.race), round(self.theirs.points)
        if points and isinstance(self.played.move, Cook) and self.ours.wins < 1:
            return [Line("short", number=points, other=need - points)]
        return [Line("needed_exactly" if self.race.bullseye else "needed", number=need)]

    def _wins(self, kind: str = "wins") -> list[Line]:
        ours, theirs = self.ours.wins, self.theirs.wins
        if ours == 1 > theirs and not self.best.option:
            return [self._advise(f"{kind}_sure")]
        if ours - theirs < 0.08 or _in_ten(ours) <= round(10 * theirs):
            return []
        if theirs < 0.05:
            return [self._advise(kind, _in_ten(ours))]
        return [self._advise(f"{kind}_more", _in_ten(ours), _in_ten(theirs))]

    def _threat(self) -> list[Line]:
        view, race = self.view, self.race
        chance, seat = max((race.reaches(seat, view.target), seat) for seat in race.others)
        if chance < THREAT or race.bullseye or race.closing:
            return []
        need = view.target - view.players[seat].score
        return [Line("threat", seat=seat, number=need, other=_in_ten(chance))]

    def _points(self) -> list[Line]:
        ours, theirs = round(self.ours.points), round(self.theirs.points)
        if self.ours.points - self.theirs.points < 1 or ours <= theirs:
            return []
        kind = "points_mean" if self.best.option else "points_sure"
        if isinstance(self.played.move, EndTurn):
            return [self._advise(f"{kind}_alone", ours)]
        return [self._advise(f"{kind}_{'mean' if self.played.option else 'sure'}", ours, theirs)]

    def _points_decide(self) -> bool:
        """Whether this turn's points are a good part of the time that the advice saves."""
        points = self.ours.points - self.theirs.points
        return points > TURNS_WORTH / 3 * (self.theirs.turns - self.ours.turns)

    def _safety(self) -> list[Line]:
        if self.best.is_bluff or not self._caught():
            return []
        if self.best.option:
            return [self._advise("safe_discard", self.view.draws(self.best.option.claim))]
        return [self._advise("safe_dish" if self.ours.points else "safe_end", self.ours.points)]

    def _cards(self) -> list[Line]:
        """What the advice does for the hand, where it does not score more in this turn."""
        ours, theirs, move = self.best.option, self.played.option, self.played.move
        if ours and theirs and _allows_both(self.view, ours, theirs):
            return [self._advise("order", self.view.draws(ours.claim))]
        if ours and theirs and self.view.draws(ours.claim) > self.view.draws(theirs.claim):
            draws = self.view.draws(ours.claim), self.view.draws(theirs.claim)
            return [self._advise("draws_more", *draws)]
        if ours and not theirs and self.view.draws(ours.claim) > len(unpack(ours.cards)):
            kind = "restocks" if isinstance(move, Cook) else "draws"
            return [self._advise(kind, self.view.draws(ours.claim))]
        if isinstance(move, Cook) and isinstance(self.best.move, EndTurn):
            return [] if self.race.bullseye and self._drawback() else [self._advise("saves")]
        return []

    def _drawback(self) -> list[Line]:
        """What is wrong with the move that was played, apart from its points."""
        move, option, race = self.played.move, self.played.option, self.race
        if option:
            spent = unpack(option.cards)
            lost = set(self.view.hand) - set(without(self.view.hand, spent))
            if self.best.option:
                lost &= set(without(self.view.hand, unpack(self.best.option.cards)))
            dear = tuple(card for card in (Card.NOODLES, *PROTEINS) if card in lost)
            return self._caught() or ([Line("gave_up", dear)] if dear else [])
        if not isinstance(move, Cook):
            return []
        points = gained(race, dish_points(move.cards))
        if not points:
            return [Line("missed")]
        if race.bullseye and race.short - points < CLOSE and points != self.ours.points:
            return [Line("awkward", number=race.short - points)]
        left = cards_left(race, move)
        better = cards_left(race, self.best.move) if isinstance(self.best.move, Cook) else 3
        if left < better and not self._points_decide():
            return [Line(f"emptied_{left}", number=points, other=race.short - points)]
        return []

    def _risks(self) -> list[Line]:
        return self._bluff() or self._caught()

    def _caught(self) -> list[Line]:
        ours, theirs = self.best.option, self.played.option
        if not theirs or theirs.true or theirs.risk < RISKY:
            return []
        if ours and not ours.true and _in_ten(ours.risk) >= _in_ten(theirs.risk):
            return []
        return [Line("caught", number=_in_ten(theirs.risk))]

    def _bluff(self) -> list[Line]:
        option = self.best.option
        if not option or option.true:
            return []
        vouched = option.claim is not Claim.PAIR and Card(option.claim) in self.view.hand
        kind = "vouched" if vouched else "gets_through" if option.risk < 0.5 else "long_shot"
        return [Line(kind, claim=option.claim, number=_in_ten(1 - option.risk))]

    def _sooner(self, named: bool) -> list[Line]:
        """The race: how many more turns each move leaves, and how many the leading rival needs."""
        ours, theirs = round(self.ours.turns, 1), round(self.theirs.turns, 1)
        if ours >= theirs:
            return []
        race = self.race
        turns, seat = min((race.unseen(seat) + race.lag[seat], seat) for seat in race.others)
        rival = Line("rival_needs", seat=seat, number=round(turns / TURN, 1))
        return [self._advise("sooner_named" if named else "sooner", ours, theirs), rival]

    def _keeping(self, kept: Cards) -> list[Line]:
        why = _why_keep(kept, self.advice.cards)
        return [*([self._advise(why)] if why else []), *self._sooner(named=not why)]

    def _closing(self) -> list[Line]:
        """For the turn that closes the kitchen, and for the last turns after it."""
        race, need, points = self.race, goal(self.race), round(self.theirs.points)
        leader = max(race.others, key=lambda seat: self.view.players[seat].score)
        lines = self._uncooked()
        if not race.is_last_turn:
            lines.append(Line("closes", number=need))
            if 0 < points < need and not self.played.option:
                lines.append(Line("short", number=points, other=need - points))
        elif self.played.option or points < need:
            lines.append(Line("last_turn", seat=leader, number=need))
        if not self.played.option and points >= need:
            lines.append(Line("beaten", number=points, other=_in_ten(1 - race.holds_up(points))))
        if isinstance(self.best.move, Cook) and self.ours.wins:
            holds = race.holds_up(round(self.ours.points))
            kind = "holds_sure" if holds == 1 else "holds"
            main = [self._advise(kind, self.ours.points, _in_ten(holds))]
        else:
            main = self._wins("reaches") or self._points() or self._safety()
        if not main and not race.is_last_turn and not self.ours.wins:
            main = [self._advise("waits")]
        return [*lines, *main, *self._risks()] if main else []


def _claim(judge: Judge, verdict: Verdict) -> Iterator[Line]:
    view, race = verdict.view, judge.race(verdict.view)
    assert view.window is not None and view.active is not None
    claim, chef = view.window.claim, view.active
    lie = judge.lie_chance(view, chef, claim)
    if not isinstance(verdict.best.move, Challenge):
        yield Line("often_true" if lie < 0.5 else "may_be_true", number=_in_ten(1 - lie))
        yield Line("loses_hand", view.hand) if view.hand else Line("loses_points", number=FINE)
        turns = race.mine.kept[pack(view.hand)], race.emptied(race.me)
        kept, lost = (round((each + race.lag[race.me]) / TURN, 1) for each in turns)
        if lost > kept:
            yield Line("set_back", number=lost, other=kept)
        return
    yield Line("sure_lie" if lie == 1 else "often_lie", claim=claim, number=_in_ten(lie))
    need = view.target - view.players[chef].score
    kind = "stops_win" if need <= BEST_DISH - CLOSE else "stops_draw"
    yield Line(kind, seat=chef, number=view.draws(claim), other=need)
    if lie < 1 and len(view.hand) <= 1:
        yield Line("little_to_lose", view.hand) if view.hand else Line("only_fine", number=FINE)


def _why_keep(kept: Cards, better: Cards) -> str | None:
    if Card.NOODLES in better and Card.NOODLES not in kept:
        return "keep_noodles"
    if set(better) & set(PROTEINS) > set(kept) & set(PROTEINS):
        return "keep_protein"
    if len(set(better)) < len(better) and len(set(kept)) == len(kept):
        return "keep_pair"
    return None


def _allows_both(view: View, one: Option, other: Option) -> bool:
    """Whether both discards could be made in this turn, so that only their order differs."""
    kinds_differ = (one.claim is Claim.PAIR) != (other.claim is Claim.PAIR)
    lacking = Counter(unpack(one.cards) + unpack(other.cards)) - Counter(view.hand)
    return kinds_differ and not lacking


def _in_ten(chance: float) -> int:
    """How many times in ten. Nothing that is uncertain is called 0 or 10."""
    return min(max(round(10 * chance), 1), 9)
