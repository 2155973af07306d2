"""The fuzzers' targets stay runnable, and what they found stays fixed. Needs no atheris."""

from typing import get_args

import pytest
from msgspec.structs import replace

from stirfry.protocol.events import Turn
from stirfry.protocol.framing import unpack
from stirfry.protocol.messages import ClientMessage, Configure
from stirfry.server.failure import HostError
from stirfry.server.store import journal
from tests.system.fuzz_targets import TARGETS, Bench, mutated, real_game, stages


@pytest.mark.parametrize("rounds", [2, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", TARGETS)
def test_seeds_and_their_mutations_are_survived(name, rounds):
    target, seeds = TARGETS[name]
    for number, seed in enumerate(list(seeds()) * rounds):
        target(mutated(seed, number) or seed)


def test_every_message_that_a_client_can_send_has_a_seed():
    seeded = {unpack(seed)["type"] for seed in TARGETS["messages"][1]()}
    assert {kind.__struct_config__.tag for kind in get_args(ClientMessage)} <= seeded


@pytest.mark.parametrize("seconds", [1e-320, 1e-6])
def test_a_turn_time_that_would_spin_the_host_for_ever_is_refused(seconds):
    bench = Bench(stages()[0])
    owner = bench.guests[0]
    bench.table.request(owner, Configure(turn_time=seconds))
    assert owner.outlet.heard[-1].reason == "bad_time"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda entry: replace(entry, rev=2**64 - 1),
        lambda entry: replace(entry, game=replace(entry.game, scores=(-1, 0, 0))),
        lambda entry: replace(entry, game=replace(entry.game, bonuses=(-1, 0, 0))),
        lambda entry: replace(entry, game=replace(entry.game, target=0)),
        lambda entry: replace(entry, setup=replace(entry.setup, id="x" * 300)),
        lambda entry: replace(entry, events=(Turn(4),)),
        lambda entry: replace(entry, setup=replace(entry.setup, owner=9)),
        lambda entry: replace(entry, setup=replace(entry.setup, queue=(0, 1, 2))),
    ],
    ids=["rev", "score", "bonus", "target", "id", "seat", "owner", "queue"],
)
def test_a_journal_with_sound_checksums_and_impossible_values_is_damaged(spoil):
    dealt = next(entry for entry in real_game()[0] if entry.game and entry.setup)
    assert journal.parse(journal.FIRST_LINE + journal.record(dealt))[0].game == dealt.game
    with pytest.raises(HostError, match="damaged"):
        journal.parse(journal.FIRST_LINE + journal.record(spoil(dealt)))
