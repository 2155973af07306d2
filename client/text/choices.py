"""The words for a table's settings. `protocol.settings` lists the values that are offered."""

from stirfry.client.text.i18n import N_, _, ngettext

# Each is keyed by its field of Settings, and has a label and an explanation.
DIALS = {
    "target": (N_("Points to win"), N_("The usual game is to 50. A good dish scores 10 to 20.")),
    "match": (N_("Match"), N_("The first to win so many games takes the match.")),
    "pace": (N_("Bots' pace"), N_("How long the bots pause, for you to read what they did.")),
    "turn_time": (
        N_("Time for a move"),
        N_("When it runs out, the turn is ended safely, with no claim."),
    ),
    "window": (N_("Time to taste"), N_("How long everyone has to call a discard a lie.")),
}
SWITCHES = {
    "hints": (N_("Hints"), N_("Anyone may ask for the odds, worked out from their own cards.")),
    "reveal": (N_("Reveal bluffs afterwards"), N_("The recap shows every lie that got through.")),
    "stand_ins": (
        N_("Bots stand in"),
        N_("A bot plays for anyone who drops out, until they return."),
    ),
    "rotate": (
        N_("Seats rotate"),
        N_("With more than five, each deal goes to those who have played the fewest games."),
    ),
    "talk": (N_("Bots talk"), N_("Now and then a bot says something. It gives nothing away.")),
}
SECONDS = N_("{seconds} s")
PACES = {"slow": N_("slow"), "steady": N_("steady"), "quick": N_("quick")}


def worded(key: str, value: float | str) -> str:
    """The value of one of the dials, as a player reads it."""
    if isinstance(value, str):
        return _(PACES.get(value, value))
    if key == "target":
        return str(value)
    if key == "match":
        wins = ngettext("{count} win", "{count} wins", int(value))
        return wins.format(count=value) if value else _("none")
    return _(SECONDS).format(seconds=f"{value:g}") if value else _("no limit")
