"""The words for standings and awards. The tables are plain data, which the pages get too."""

from stirfry.client.text.cells import columns
from stirfry.client.text.game import listed, seconds
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.evening import Award, Evening

EVENING = {
    "standings": N_("Standings"),
    "awards": N_("Awards"),
    "wins": N_("Wins"),
    "games": N_("Games"),
    "points": N_("Points"),
    "match": N_("First to {count} wins"),
    "match_one": N_("A match of one game"),
    "closed": N_("That was the evening"),
}
AWARDS = {
    "liar": N_("Best liar"),
    "taster": N_("Sharpest taster"),
    "dish": N_("Best dish"),
    "quick": N_("Quickest hand"),
    "nose": N_("Best nose"),
}
# `_one` is the form for the number 1.
FEATS = {
    "liar": N_("{number} bluffs got through"),
    "liar_one": N_("1 bluff got through"),
    "taster": N_("{number} bluffs caught"),
    "taster_one": N_("1 bluff caught"),
    "dish": N_("{number} points"),
    "quick": N_("{seconds} s to taste"),
    "nose": N_("{number} right guesses"),
    "nose_one": N_("1 right guess"),
}


def match_goal(wins: int) -> str:
    return _(EVENING["match_one" if wins == 1 else "match"]).format(count=wins)


def award_rows(evening: Evening) -> list[tuple[str, str, str]]:
    """Each award's title, winners and feat. An award from a later release is left out."""
    known = (award for award in evening.awards if award.kind in AWARDS)
    return [(_(AWARDS[award.kind]), listed(award.names), feat(award)) for award in known]


def summary(evening: Evening) -> list[str]:
    """The standings and awards as lines of plain text. There are none before a game ends."""
    if not evening.standings:
        return []
    heading = [_(EVENING[key]) for key in ("standings", "wins", "games", "points")]
    rows = [
        [f"{line.place:>2}  {line.name}", str(line.wins), str(line.games), str(line.points)]
        for line in evening.standings
    ]
    awards = columns(award_rows(evening))
    return columns([heading, *rows], numbers=True) + ([""] if awards else []) + awards


def feat(award: Award) -> str:
    template = FEATS[award.kind]
    if award.number == 1:
        template = FEATS.get(f"{award.kind}_one", template)
    return _(template).format(number=award.number, seconds=seconds(award.number))
