"""What a page knows without a table: the cards, some timings, and the words for its own parts."""

import msgspec

from stirfry.client.model import guard, play
from stirfry.client.present import stage
from stirfry.client.present.rules import bonus_words, rules
from stirfry.client.text import game
from stirfry.client.text.i18n import LANGUAGES, _, speaking
from stirfry.client.web import phrases, tv_phrases
from stirfry.protocol import messages, seats, succession, text
from stirfry.protocol.cards import COPIES, DECK, Card
from stirfry.protocol.refusals import FINAL_CODES, Reason
from stirfry.protocol.scoring import VALUES, card_points, dish_fault

TIMINGS = {
    "settle": guard.SETTLE,
    "lock": guard.LOCK,
    "still_timed": guard.STILL_TIMED,
    "repeat": guard.REPEAT,
    "let_go": guard.LET_GO,
    "first_repeat": guard.FIRST_REPEAT,
    "reminder": play.REMINDER,
    "slow_after": seats.SLOW_AFTER,
    "speech": stage.SPEECH_MS / 1000,
    "heir_wait": succession.HEIR_WAIT,
}


def facts() -> dict[str, object]:
    return {
        "versions": messages.VERSIONS,
        "silence": messages.SILENCE,
        "ms": {name: round(seconds * 1000) for name, seconds in TIMINGS.items()},
        "final": sorted(FINAL_CODES),
        "languages": LANGUAGES,
        "cards": list(Card),
        "copies": COPIES,
        "values": {
            card: [(points, partners) for partners, points in VALUES[card].items()] for card in Card
        },
        "dishes": _dishes(),
        "deck": len(DECK),
        "taunts": list(messages.TAUNTS),
        "name_length": text.NAME_LENGTH,
        "chat_length": text.CHAT_LENGTH,
    }


def words(language: str) -> dict[str, object]:
    """Every phrase by group and key, and the usual rules."""
    said_at_the_door = (each for each in Reason if each.code in FINAL_CODES)
    groups = {
        **phrases.GROUPS,
        **tv_phrases.GROUPS,
        "card": game.CARDS,
        "short": game.SHORT_CARDS,
        "taunt": messages.TAUNTS,
        "refusal": {each.value: each.text for each in (*said_at_the_door, Reason.NO_WINDOW)},
    }
    with speaking(language):
        worded = {
            name: {key: _(text) for key, text in each.items()} for name, each in groups.items()
        }
        worded["bonus"] = {card: bonus_words(card) for card in Card}
        return {"phrases": worded, "rules": msgspec.to_builtins(rules())}


def _dishes() -> dict[int, list[int]]:
    """The figure on each card of a dish. The key has a bit for each kind of card in it."""
    hands = {
        bits: [card for place, card in enumerate(Card) if bits >> place & 1]
        for bits in range(2 ** len(Card))
    }
    return {
        bits: [card_points(card, cards)[0] for card in cards]
        for bits, cards in hands.items()
        if not dish_fault(cards)
    }
