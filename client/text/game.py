"""The names of cards and claims, and a sentence for each event.

The tables are plain data, so that the phone's page can be given the same wording.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from stirfry.client.text.i18n import N_, _
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.messages import TAUNTS, Refused
from stirfry.protocol.refusals import Reason
from stirfry.protocol.talk import LINES

CARDS = {
    "noodles": N_("Noodles"),
    "soy": N_("Soy Sauce"),
    "mushrooms": N_("Mushrooms"),
    "ginger": N_("Ginger"),
    "onion": N_("Green Onion"),
    "chicken": N_("Chicken"),
    "pork": N_("Pork"),
    "shrimp": N_("Shrimp"),
}
SHORT_CARDS = CARDS | {"soy": N_("Soy"), "mushrooms": N_("Mushroom"), "onion": N_("Onion")}
CLAIMS = {"pair": N_("a pair")} | {name: CARDS[name] for name in ("chicken", "pork", "shrimp")}
COMMA = N_("{first}, {second}")

# Each key is an event's type, followed by its kind. A key that ends in `_you` is for the seat that
# the event is about, and one that ends in `_seen` is for a reader who may see its hidden cards.
EVENTS = {
    "started": N_("{name} goes first."),
    "started_you": N_("You go first."),
    "turn": N_("{name}'s turn."),
    "turn_you": N_("Your turn."),
    "turn_bonus": N_("{name}'s turn, with +{bonus} for bluffs caught."),
    "turn_bonus_you": N_("Your turn, with +{bonus} for bluffs caught."),
    "drew": N_("{name} drew {count}."),
    "drew_seen": N_("{name} drew {cards}."),
    "drew_you": N_("You drew {cards}."),
    "drew_short": N_("{name} drew {count} of {owed}: the deck ran out."),
    "drew_short_seen": N_("{name} drew {cards}, and the deck ran out."),
    "drew_short_you": N_("You drew {cards}, and the deck ran out."),
    "drew_nothing": N_("{name} drew nothing: the deck is empty."),
    "drew_nothing_you": N_("You drew nothing: the deck is empty."),
    "discarded": N_("{name} claimed {claim}."),
    "discarded_seen": N_("{name} claimed {claim}, discarding {cards}."),
    "discarded_you": N_("You claimed {claim}."),
    "untasted": N_("Nobody tasted it."),
    "tasted_true": N_("{name} tasted, but it really was {cards}."),
    "tasted_true_you": N_("You tasted, but it really was {cards}."),
    "tasted_lie": N_("{name} caught {chef} bluffing with {cards}."),
    "tasted_lie_you": N_("You caught {chef} bluffing with {cards}."),
    "tasted_lie_chef": N_("{name} caught you bluffing with {cards}."),
    "forfeited": N_("{name} lost a hand of {count}."),
    "forfeited_seen": N_("{name} lost {cards}."),
    "forfeited_you": N_("A wrong taste cost you {cards}."),
    "fined": N_("{name} lost {points} points."),
    "fined_you": N_("A wrong taste cost you {points} points."),
    "cooked": N_("{name} cooked {cards} for {points}."),
    "cooked_you": N_("You cooked {cards} for {points}."),
    "cooked_miss": N_("{name} cooked {cards}, but missed the bullseye."),
    "cooked_miss_you": N_("You cooked {cards}, but missed the bullseye."),
    "ended": N_("{name} did not cook."),
    "ended_you": N_("You did not cook."),
    "ended_forced": N_("{name} has too few cards left to cook."),
    "ended_forced_you": N_("Your turn ended: you were caught, with too few cards to cook."),
    "returned": N_("{name} put back {count}."),
    "returned_seen": N_("{name} put back {cards}."),
    "returned_you": N_("You put back {cards}."),
    "last_round": N_("{name} closed the kitchen. Everyone else has one more turn."),
    "last_round_you": N_("You closed the kitchen. Everyone else has one more turn."),
    "won": N_("{name} wins!"),
    "won_you": N_("You win!"),
    "won_shared": N_("{name} share the win!"),
    "late": N_("{name} tasted {seconds} s after {winner}."),
    "late_you": N_("{winner} was {seconds} s faster. You lose nothing."),
    "timed_out": N_("Time ran out, so the table played for {name}."),
    "timed_out_you": N_("Time ran out, so the table played for you."),
    "abandoned": N_("The owner ended the game early."),
    "moved": N_("The table has moved to {name}'s computer."),
    "moved_handed": N_("{handed_by} handed the table to {name}."),
    "taken_back": N_("{name}'s claim of {claim} is taken back."),
    "taken_back_you": N_("Your claim of {claim} is taken back."),
    "redealt": N_("{name} was dealt a new hand of {count}."),
    "redealt_seen": N_("{name} was dealt a new hand: {cards}."),
    "redealt_you": N_("You were dealt a new hand: {cards}."),
    "redealt_misfit": N_("{name}'s hand did not fit the table, and was dealt again."),
    "redealt_misfit_you": N_("Your hand did not fit the table. You were dealt {cards}."),
    "reshuffled": N_("This turn's face-down discards were dealt again."),
}
STAND_IN = N_("Your bot")  # It takes the place of "you" in a move that a stand-in made.
# The key is the event's `why`, or its `change` if it has none.
PRESENCE = {
    "joined": N_("{name} joined."),
    "left": N_("{name} left."),
    "missed_deal": N_("{name} is away, and misses this game."),
    "sat_down": N_("{name} sat down."),
    "away": N_("{name} is away."),
    "back": N_("{name} is back."),
    "kicked": N_("{name} was removed."),
    "stand_in": N_("A bot plays for {name} until they return."),
    "idle": N_("A bot plays for {name} until they act again."),
    "declined": N_("The owner did not give {name} the seat."),
}
# The key is the event's type. It ends in `_you` for a reader who is one of the event's `names`,
# and in `_shared` if there are several names.
NEWS = {
    "renamed": N_("{was} is now {name}."),
    "took_seat": N_("{name} took over from {seat_of}."),
    "stood_up": N_("{name} stood up to watch."),
    "nudged": N_("{name} nudged {names}."),
    "nudged_you": N_("{name} nudged you: the table is waiting."),
    "match_won": N_("{name} takes the match!"),
    "match_won_shared": N_("{name} share the match!"),
    "guessed_lie": N_("{right} of {count} smelled it."),
    "guessed_true": N_("{right} of {count} believed it."),
}
SAID = N_("{name}: {text}")


def card_name(card: Card, short: bool = False) -> str:
    return _((SHORT_CARDS if short else CARDS)[card])


def claim_name(claim: Claim) -> str:
    return _(CLAIMS[claim])


def listed(words: Iterable[str]) -> str:
    text = ""
    for word in words:
        text = _(COMMA).format(first=text, second=word) if text else word
    return text


def one_line(*sentences: str) -> str:
    """Sentences one after another. Chinese has no space between them."""
    text = ""
    for each in filter(None, sentences):
        text = _("{sentence} {next}").format(sentence=text, next=each) if text else each
    return text


def card_names(cards: Iterable[Card]) -> str:
    return listed(card_name(card, short=True) for card in cards)


def seconds(ms: int) -> str:
    """The margin of a race. It is never rounded down to zero."""
    return f"{max(ms, 10) / 1000:.2f}"


def spoken(said: events.Said) -> str:
    """What was said. A taunt or a bot's line is given in the reader's language."""
    english = TAUNTS.get(said.taunt or "") or LINES.get(said.taunt or "")
    return _(english) if english else said.text


def talk_line(event: events.Talk, you: str = "") -> str:
    """A line of chat, or news of the people at the table, told to the person named `you`."""
    if isinstance(event, events.Presence):
        return _(PRESENCE.get(event.why or "", PRESENCE[event.change])).format(name=event.name)
    if isinstance(event, events.Said):
        return _(SAID).format(name=event.name, text=spoken(event))
    if isinstance(event, events.Guessed):
        text = _(NEWS["guessed_true" if event.honest else "guessed_lie"])
        return text.format(right=event.right, count=event.right + event.wrong)
    key, fields = str(event.__struct_config__.tag), asdict(event)
    names = fields.get("names", ())
    if you in names and f"{key}_you" in NEWS:
        key += "_you"
    elif len(names) > 1 and f"{key}_shared" in NEWS:
        key += "_shared"
    return _(NEWS[key]).format_map({"name": listed(names)} | fields | {"names": listed(names)})


def refusal_line(refused: Refused) -> str:
    for known in (refused.reason, refused.code):
        if known in tuple(Reason):
            return _(Reason(known).text)
    return refused.text


def sentence(event: events.Event, names: Sequence[str], you: int | None = None) -> str:
    """What happened, told to the seat `you`. Cards that the event does not hold go unnamed."""
    if isinstance(event, events.Talk):
        return talk_line(event)
    if by_stand_in(event, you):
        names, you = [_(STAND_IN) if seat == you else name for seat, name in enumerate(names)], None
    key = _key(event, you)
    fields = {field: getattr(event, field) for field in event.__struct_fields__}
    seats = fields.get("winners") or [fields[f] for f in ("seat",) if f in fields]
    hidden = isinstance(event, events.Secret) and fields["cards"] is None
    form = f"{key}_you" if list(seats) == [you] else f"{key}_seen"
    template = EVENTS[key if hidden or form not in EVENTS else form]

    def named(seat: int) -> str:
        return names[seat] if seat < len(names) else "?"

    fields |= {field: named(fields[field]) for field in ("chef", "winner") if field in fields}
    fields.setdefault("name", listed(map(named, seats)))
    fields["cards"] = card_names(fields.get("cards") or ())
    fields["owed"] = fields.get("count", 0) + fields.get("short", 0)
    fields["seconds"] = seconds(fields.get("ms") or 0)
    if "claim" in fields:
        fields["claim"] = claim_name(fields["claim"])
    return _(template).format_map(fields)


def by_stand_in(event: events.Event, you: int | None) -> bool:
    """Whether this is a move that a bot made in the place of the player at the seat `you`."""
    return getattr(event, "stand_in", False) and getattr(event, "seat", None) == you


def _key(event: events.Event, you: int | None) -> str:
    match event:
        case events.Turn(bonus=bonus) if bonus:
            return "turn_bonus"
        case events.Drew(count=0):
            return "drew_nothing"
        case events.Drew(short=short) if short:
            return "drew_short"
        case events.Tasted(honest=True):
            return "tasted_true"
        case events.Tasted(chef=chef):
            return "tasted_lie_chef" if chef == you else "tasted_lie"
        case events.Cooked(points=0):
            return "cooked_miss"
        case events.Ended(forced=True):
            return "ended_forced"
        case events.Moved(handed_by=name) if name:
            return "moved_handed"
        case events.Redealt(misfit=True):
            return "redealt_misfit"
        case events.Won(winners=winners) if len(winners) > 1:
            return "won_shared"
    return str(event.__struct_config__.tag)
