"""Practice, in words."""

from collections.abc import Sequence
from datetime import date

from stirfry.client.text.i18n import N_, _, ngettext
from stirfry.client.text.review import Case, names_in, sentences, side, situation
from stirfry.protocol.coaching import Answer, Position
from stirfry.protocol.review import Habit
from stirfry.protocol.view import Phase

HABITS: dict[Habit, str] = {
    "cooks_early": N_("cooking too early"),
    "ends_early": N_("ending a turn with a good discard unused"),
    "leaves_points": N_("leaving points uncooked"),
    "overdraws": N_("discarding cards that you need"),
    "wrong_discard": N_("choosing the wrong discard"),
    "bluffs_rashly": N_("bluffing when an honest move is better"),
    "never_bluffs": N_("missing good bluffs"),
    "tastes_rashly": N_("tasting too readily"),
    "trusts": N_("letting lies pass"),
    "keeps_badly": N_("keeping the wrong cards"),
}


def question(position: Position) -> str:
    if position.view.window:
        return _("Taste it, or let it pass?")
    if position.view.phase is Phase.PUT_BACK:
        return _("Which three cards do you keep?")
    return _("Find the best move.")


def answer_case(position: Position, answer: Answer) -> Case:
    view, other = position.view, answer.other
    sides = [side(_("You played"), answer.yours, view)]
    if other:
        sides.append(side(_("Worse") if answer.right else _("Better"), other, view))
    heading = _("Right!") if answer.right else _("There is a better move.")
    why = sentences(answer.lines, names_in(view)) or [_("No other move is clearly better.")]
    return Case(heading, situation(view), sides, why, [])


def habit_line(habit: Habit, cost: float, games: int) -> str:
    """`cost` is the habit's total over so many games."""
    text = ngettext(
        "Your costliest habit is {habit}: it took {cost}% off your chance in your last game.",
        "Your costliest habit is {habit}: it took {cost}% a game off your chance, over your last "
        "{games} games.",
        games,
    )
    return text.format(habit=_(HABITS[habit]), cost=max(round(cost / games), 1), games=games)


def daily_score(day: date, rights: Sequence[bool]) -> str:
    """A line to compare with a friend's."""
    text = _("{day}: {right} of {count} right. {marks}")
    return text.format(day=day, right=sum(rights), count=len(rights), marks=marks(rights))


def marks(rights: Sequence[bool]) -> str:
    return " ".join("✓" if right else "✗" for right in rights)


def comes_back(days: int | None) -> str:
    """When one's own mistake returns. None means that it has been learnt."""
    if days is None:
        return _("You have learnt this one, so it will not come back.")
    text = ngettext("This one comes back tomorrow.", "This one comes back in {days} days.", days)
    return text.format(days=days)
