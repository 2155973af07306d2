"""The rules and the wording that a page fetches as JSON."""

from collections.abc import Mapping
from itertools import combinations_with_replacement
from typing import get_args

from stirfry.client.model import guard, play, stage
from stirfry.client.text import choices, evening, game, hints, i18n, phrases, review
from stirfry.client.text import rules as manual
from stirfry.client.text.i18n import LANGUAGES, catalogue
from stirfry.client.web import tv_phrases
from stirfry.protocol import events, messages, rules, seats, settings, succession, talk, text
from stirfry.protocol.cards import COPIES, DECK, DRAWS, PROTEINS, Card, Claim, is_true
from stirfry.protocol.refusals import FINAL_CODES, Reason
from stirfry.protocol.scoring import VALUES, card_points, dish_fault
from stirfry.protocol.view import Level

TIMINGS = {
    "settle": guard.SETTLE,
    "lock": guard.LOCK,
    "still_timed": guard.STILL_TIMED,
    "repeat": guard.REPEAT,
    "let_go": guard.LET_GO,
    "first_repeat": guard.FIRST_REPEAT,
    "hold": stage.HOLD,
    "win_hold": stage.WIN_HOLD,
    "reminder": play.REMINDER,
    "slow_after": seats.SLOW_AFTER,
    "speech": stage.SPEECH,
    "heir_wait": succession.HEIR_WAIT,
}


def facts() -> dict[str, object]:
    """The rules that the page needs, as tables to look things up in."""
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
        "draws": DRAWS,
        "truths": {claim: _truths(claim) for claim in Claim},
        "proteins": PROTEINS,
        "dishes": [_dish(bits) for bits in range(2 ** len(Card))],
        "deck": len(DECK),
        "hand": rules.HAND,
        "fine": rules.FINE,
        "cheapest": rules.CHEAPEST_DISH,
        "seats": (rules.MIN_PLAYERS, rules.MAX_PLAYERS),
        "targets": (rules.MIN_TARGET, rules.MAX_TARGET),
        "variants": list(rules.Variant),
        "levels": get_args(Level),
        "excludes": {one: sorted(settings.excluded_by(one)) for one in rules.Variant},
        "first_game_window": settings.FIRST_GAME_WINDOW,
        "talk": [kind.__struct_config__.tag for kind in get_args(events.Talk)],
        "target": rules.TARGET,
        "taunts": list(messages.TAUNTS),
        "name_length": text.NAME_LENGTH,
        "chat_length": text.CHAT_LENGTH,
    }


def words(language: str) -> dict[str, object]:
    """Every phrase by group and key, and the rules, out of the terminal's catalogue."""
    translate = catalogue(language).gettext

    def wordings(paragraph: str) -> dict[str, str]:
        """A paragraph's usual wording under "", and its wording under each variant's id."""
        changed = {str(id_): text for id_, text in manual.CHANGES.get(paragraph, {}).items()}
        return {id_: translate(text) for id_, text in ({"": paragraph} | changed).items()}

    groups: dict[str, Mapping[str, str]] = {
        **phrases.GROUPS,
        **tv_phrases.GROUPS,
        "game": {
            "title": phrases.TITLE,
            "gist": manual.GIST,
            "comma": game.COMMA,
            "said": game.SAID,
            "stand_in": game.STAND_IN,
        },
        "card": game.CARDS,
        "short": game.SHORT_CARDS,
        "claim": game.CLAIMS,
        "event": game.EVENTS,
        "presence": game.PRESENCE,
        "evening": evening.EVENING,
        "award": evening.AWARDS,
        "feat": evening.FEATS,
        "news": game.NEWS,
        "unseated": game.UNSEATED,
        "hint": hints.HINTS,
        "coach": review.REVIEW,
        "taunt": messages.TAUNTS | talk.LINES,
        "refusal": {reason.value: reason.text for reason in Reason},
        "variant": {id_.value: name for id_, (name, _) in manual.VARIANTS.items()},
        "variant_help": {id_.value: effect for id_, (_, effect) in manual.VARIANTS.items()},
    }
    return {
        "phrases": {
            group: {key: translate(phrase) for key, phrase in table.items()}
            for group, table in groups.items()
        },
        "choices": _choices(language),
        "rules": [
            (translate(heading), [wordings(paragraph) for paragraph in paragraphs])
            for heading, paragraphs in (*manual.RULES, (phrases.TIPS, manual.TIPS))
        ],
    }


def _choices(language: str) -> dict[str, list[tuple[object, str]]]:
    """For each dial, the values that it offers, and each one's label."""
    before = i18n.language()
    i18n.set_language(language)
    try:
        values = settings.CHOICES | {"pace": tuple(choices.PACES)}
        return {key: [(one, choices.worded(key, one)) for one in values[key]] for key in values}
    finally:
        i18n.set_language(before)


def _dish(bits: int) -> list[int] | Reason:
    """The points of each card whose bit is set, or the reason why those cards make no dish."""
    cards = [card for place, card in enumerate(Card) if bits >> place & 1]
    return dish_fault(cards) or [card_points(card, cards)[0] for card in cards]


def _truths(claim: Claim) -> list[str]:
    discards = combinations_with_replacement(Card, 2 if claim is Claim.PAIR else 1)
    return [",".join(cards) for cards in discards if is_true(claim, cards)]
