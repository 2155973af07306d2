"""The coach's review of a finished game."""

from stirfry.client.present.blocks import Blocks, Box, Chart, Curve, Spread, Text
from stirfry.client.present.situation import Situation, played
from stirfry.client.text.i18n import _
from stirfry.client.text.review import sentence, sentences
from stirfry.protocol import history
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Review


def review(now: Situation, record: Record) -> Blocks:
    """The headline, with the rest folded beneath it."""
    if not played(record):
        return ()
    if now.reviewed is None or now.reviewed.game != record.game:
        waiting = Text(_("The coach is going over your game…"), "quiet")
        return (Box("coach", _("Review"), (waiting,), stands_out=True),)
    if (found := now.reviewed.review) is None:
        return ()
    names = [now.name(name) for name in history.for_review(record).names]
    details: Blocks = (Text(sentence(found.balance, names)), *_chances(found))
    for number, mistake in enumerate(found.mistakes, 1):
        heading = Text(f"{number}. {sentence(mistake.heading, names)}", "heading")
        details += heading, Spread(mistake.hand), *map(Text, sentences(mistake.lines, names))
    fair = _("The coach judges by what you could know at the time.")
    details += tuple(Text(text, "quiet") for text in (*sentences(found.caveats, names), fair))
    folded = Box("review", _("Was it me, or the cards?"), details, folds=True)
    headline = Text(sentence(found.headline, names), "strong")
    return (Box("coach", _("Review"), (headline, folded), stands_out=True),)


def _chances(found: Review) -> Blocks:
    if len(found.chances) < 2:
        return ()
    first, last = found.chances[0], found.chances[-1]

    def point(event: int) -> tuple[int, int]:
        chance = next((each for each in found.chances if each.event >= event), last)
        return 100 * (event - first.event) // max(1, last.event - first.event), round(
            chance.percent
        )

    curve = Curve(sum((point(each.event) for each in found.chances), ()), 0, filled=True)
    pins = tuple(point(mistake.event) for mistake in found.mistakes)
    label = _("Your chance to win")
    return Text(label, "heading"), Chart(label, ("100%", "50%", "0%"), (curve,), pins)
