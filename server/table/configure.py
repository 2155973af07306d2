"""Check a change of settings, from the command line or from the lobby."""

from msgspec.structs import asdict, replace

from stirfry.protocol.messages import Configure
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import (
    MASTER_CHEF_TARGET,
    MAX_MATCH,
    MAX_TARGET,
    MIN_TARGET,
    TARGET,
    Variant,
)
from stirfry.protocol.view import Settings

SHORTEST_TIME, LONGEST_TIME = 0.01, 3600.0


def configured(settings: Settings, change: Configure) -> Settings:
    """Raises Refusal. Master-chef is a target of 300, so naming another target switches it off."""
    given = {key: value for key, value in asdict(change).items() if value is not None}
    new = replace(settings, **{key: given[key] for key in asdict(settings) if key in given})

    target = new.target
    was_master, is_master = (Variant.MASTER_CHEF in s.variants for s in (settings, new))
    if change.target is None and was_master != is_master:
        target = MASTER_CHEF_TARGET if is_master else TARGET
    variants = tuple(
        variant.value
        for variant in Variant
        if variant in new.variants
        and (variant is not Variant.MASTER_CHEF or target == MASTER_CHEF_TARGET)
    )

    if not MIN_TARGET <= target <= MAX_TARGET:
        raise Refusal(Reason.BAD_TARGET)
    if not 0 <= new.match <= MAX_MATCH:
        raise Refusal(Reason.BAD_MATCH)
    times = (new.window, new.turn_time or LONGEST_TIME)
    if not all(SHORTEST_TIME <= time <= LONGEST_TIME for time in times):
        raise Refusal(Reason.BAD_TIME)
    if Variant.BULLSEYE in variants and Variant.CLOSE_THE_KITCHEN in variants:
        raise Refusal(Reason.VARIANTS_CLASH)
    return replace(new, target=target, variants=variants)
