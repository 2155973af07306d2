"""More people than seats: whose turn comes next, and the audience's guesses meanwhile."""

from stirfry.client.present.blocks import Action, Actions, Blocks, Text
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import listed, one_line
from stirfry.client.text.i18n import N_, _, ngettext
from stirfry.protocol.events import Guessed
from stirfry.protocol.messages import Guess

# The key is `room.unseated`, or else `room.made_way_why`.
UNSEATED = {
    "missed_deal": N_("You were away at the deal. You keep your place for the next game."),
    "replaced": N_("Your seat went to someone else. Your wins are safe."),
    "rotated": N_("Others have their turn now. Meanwhile, guess which claims are lies!"),
    "cleared": N_("The owner has cleared the queue. If you want to play, ask again."),
    "last": N_("You came last and made way. You are in the queue for the next game."),
    "tied": N_("You tied for last place and made way. You are in the queue."),
    "lowest": N_("You had the lowest score of those still seated, and made way. You are queued."),
}
# The key is `room.last_place_why`.
MAKES_WAY = {
    "last": N_("{name} came last, and would join the end of the queue."),
    "tied": N_("{name} tied for last place, and would join the end of the queue."),
    "lowest": N_("{name} scored least of those still seated, and would join the end of the queue."),
}
WAITING_NAMED = 8


def unseated(now: Situation) -> str:
    """Why the reader has no seat any more."""
    if now.room.unseated == "rotated" and not now.view.playing:
        return ""  # The others have had their turn.
    text = UNSEATED.get(now.room.made_way_why or now.room.unseated or "")
    return _(text) if text else ""


def is_crowded(now: Situation) -> bool:
    """Whether the next deal is news: somebody waits for it, or gets a seat by it."""
    seated = {player.name for player in now.view.players}
    return bool(now.room.waiting) or not seated.issuperset(now.room.up_next)


def own_turn(now: Situation) -> str:
    """When the reader plays again, if that is in any doubt."""
    room, games = now.room, now.room.games_to_wait
    if games is None:
        queued = _("You are number {place} in the queue, and get a seat when one is free.")
        return queued.format(place=room.queued) if room.queued else ""
    if games == 0:
        return _("You play next.") if is_crowded(now) else ""
    if games == 1:
        return _("You sit out the next game, and then play.")
    return _("You sit out the next {count} games, and then play.").format(count=games)


def wait_of(now: Situation, name: str) -> str:
    """A few words beside a name."""
    if name in now.room.up_next:
        return _("plays next") if is_crowded(now) else ""
    for place, each in enumerate(now.room.waiting, 1):
        if each.name == name and each.games is None:
            return _("number {place} in the queue").format(place=place)
        if each.name == name and each.games:
            words = ngettext("sits out {count} game", "sits out {count} games", each.games)
            if now.view.playing and any(player.name == name for player in now.view.players):
                words = ngettext(
                    "then sits out {count} game", "then sits out {count} games", each.games
                )
            return words.format(count=each.games)
    return ""


def up_next(now: Situation) -> str:
    return (
        _("Next game: {names}").format(names=now.listed(now.room.up_next))
        if is_crowded(now)
        else ""
    )


def waiting(now: Situation) -> str:
    names = [now.name(each.name) for each in now.room.waiting]
    if len(names) > WAITING_NAMED:
        names[WAITING_NAMED - 1 :] = [f"+{len(names) - WAITING_NAMED + 1}"]
    return _("Then: {names}").format(names=listed(names)) if names else ""


def turns(now: Situation) -> Blocks:
    """All three lines."""
    lines = Text(own_turn(now), "strong"), Text(up_next(now)), Text(waiting(now), "quiet")
    return tuple(line for line in lines if line.text)


def guesses(now: Situation) -> Actions:
    """The two calls that someone without a seat can make on the open claim."""
    rev = now.view.rev
    if now.view.window is None or not now.may(Guess(rev, lie=True)):
        return ()
    return (
        Action("guess-lie", _("It's a lie!"), (Guess(rev, lie=True),), main=True),
        Action("guess-true", _("It's true"), (Guess(rev, lie=False),)),
    )


def own_guess(now: Situation) -> str:
    """What the reader has called the open claim."""
    if (guess := now.room.guess) is None or guess.rev != now.view.rev:
        return ""
    return _("You called it a lie.") if guess.lie else _("You called it true.")


def how_guessed(now: Situation, event: Guessed) -> str:
    """Whether the reader was right, for the update that settles the claim."""
    if (guess := now.room.guess) is None or guess.rev != now.view.rev - 1:
        return ""
    return _("You were right!") if guess.lie != event.honest else _("You were wrong.")


def own_nose(now: Situation) -> str:
    for place, nose in enumerate(now.room.audience, 1):
        if nose.name == now.room.you:
            text = _("Your guesses: {right} right, {wrong} wrong. Place {place} of {count}.")
            count = len(now.room.audience)
            return text.format(right=nose.right, wrong=nose.wrong, place=place, count=count)
    return ""


def for_watcher(now: Situation) -> Blocks:
    """What takes the place of a hand."""
    if nose := own_nose(now):
        nose = one_line(nose, _("Smelling a lie counts most."))
    rule = _("At each claim, guess whether it is a lie. The best nose wins a prize.")
    return *turns(now), Text(nose or rule, "quiet")
