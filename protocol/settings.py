"""The choices that screens offer for a table's settings, and what a change of them leads to."""

from collections.abc import Collection

from msgspec.structs import asdict, replace

from stirfry.protocol.messages import Configure
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import MASTER_CHEF_TARGET, MAX_MATCH, MAX_TARGET, MIN_TARGET, Variant
from stirfry.protocol.view import Settings

CHOICES = {
    "target": (10, 20, 30, 40, 50, 60, 75, 100, 150, 200, 300),
    "match": (0, 2, 3, 4, 5, 7, 10),
    "turn_time": (0, 15, 30, 60, 120),
    "window": (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30),
}
FIRST_GAME_WINDOW = 12  # Seconds to taste, offered while people are learning the game.
SHORTEST_TIME, LONGEST_TIME = 0.01, 3600.0
CLASHING = frozenset({Variant.BULLSEYE, Variant.CLOSE_THE_KITCHEN})
# The other settings cannot alter a game's result, so they may change during one.
FIXED_IN_A_GAME = ("target", "variants", "reveal", "match", "first", "bot_level")


def excluded_by(variant: Variant) -> frozenset[Variant]:
    """The variants that a screen unticks when this one is ticked."""
    return CLASHING - {variant} if variant in CLASHING else frozenset()


def with_variant(variants: Collection[str], variant: Variant) -> tuple[Variant, ...]:
    wanted = {*variants, variant} - excluded_by(variant)
    return tuple(known for known in Variant if known in wanted)


def configured(settings: Settings, change: Configure) -> Settings:
    """The settings after this change. Raises Refusal.

    Master chef means a target of 300. Naming another target switches it off, and switching it off
    brings back the target from before.
    """
    given = {key: value for key, value in asdict(change).items() if value is not None}
    new = replace(settings, **{key: given[key] for key in asdict(settings) if key in given})

    was_master, is_master = (Variant.MASTER_CHEF in each.variants for each in (settings, new))
    if is_master and not was_master:
        new = replace(new, usual_target=settings.target)
    if change.target is None and was_master != is_master:
        new = replace(new, target=MASTER_CHEF_TARGET if is_master else new.usual_target)
    variants = tuple(
        variant.value
        for variant in Variant
        if variant in new.variants
        and (variant is not Variant.MASTER_CHEF or new.target == MASTER_CHEF_TARGET)
    )

    if not MIN_TARGET <= new.target <= MAX_TARGET:
        raise Refusal(Reason.BAD_TARGET)
    if not 0 <= new.match <= MAX_MATCH:
        raise Refusal(Reason.BAD_MATCH)
    times = (new.window, new.turn_time or LONGEST_TIME)
    if not all(SHORTEST_TIME <= time <= LONGEST_TIME for time in times):
        raise Refusal(Reason.BAD_TIME)
    if CLASHING.issubset(variants):
        raise Refusal(Reason.VARIANTS_CLASH)
    return replace(new, variants=variants)
