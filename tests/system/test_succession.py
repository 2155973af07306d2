"""Changes of host, with real connections on a network in memory."""

import hashlib
from collections import Counter
from functools import cache

import pytest
import trio
from msgspec.structs import replace

from stirfry.client.net.connection import Connection
from stirfry.client.net.hand_over import fetch_table
from stirfry.client.net.link import Disconnected, Offline
from stirfry.protocol import history
from stirfry.protocol.events import Discarded, Moved, Redealt, Said
from stirfry.protocol.messages import AnswerSeat, AskSeat, Chat, DiscardPair, Kick, Leave, Start
from stirfry.protocol.succession import OldHost
from stirfry.protocol.view import Settings
from stirfry.server.coach.review import review
from stirfry.server.hand_over import HAND_OVER_WAIT
from stirfry.server.net.password import slow_digest
from stirfry.server.table import Saved, Venue, new_table
from tests.system.laptops import PORT, run_on_network, until
from tests.system.successions import HANDOVERS, simulate


@pytest.mark.slow
def test_games_outlive_their_host_in_every_phase():
    phases = [f"hosts lost in {phase}" for phase in ("lobby", "act", "taste", "put_back", "over")]
    losses = "second losses", "first heirs gone too", *HANDOVERS, "whole saves passed on"
    wanted = {*phases, *losses, "hands kept", "hands proven", "forged hands refused"}
    counts, games = Counter(), 0
    while games < 16 or (wanted - set(+counts) and games < 150):
        counts += simulate(games)
        games += 1
    assert (counts["games finished"], wanted - set(+counts)) == (games, set())


def test_a_game_outlives_its_host():
    assert simulate(1)["games finished"] == 1


async def dealt(network):
    """Ann hosts, Bo and Cy are the heirs, and nobody makes a move."""
    ann, bo, cy = laptops = [network.add(name) for name in ("Ann", "Bo", "Cy")]
    await ann.host(new_table(Settings(), Venue(seed=1)))
    ann.table.reserve("Ann")
    for laptop in laptops:
        laptop.plays = laptop.takes_offers = False
        await laptop.join(ann)
    ann.link.send(Start())
    await until(lambda: bo.model.view.playing and cy.model.view.playing)
    return laptops


def outages(laptop):
    return [notice for _, notice in laptop.notices if isinstance(notice, Offline)]


def dialled(laptop):
    return {wire.address for wire in laptop.wires}


def test_each_heir_has_the_offer_in_turn_and_the_others_read_whose_it_is():
    async def story(network):
        ann, bo, cy = await dealt(network)
        ann.switch_off()
        await trio.sleep(19.9)
        assert outages(bo) == outages(cy) == [Offline()]
        await trio.sleep(3)
        assert (outages(bo)[-1].offer, outages(cy)[-1]) == (True, Offline(heir="Bo"))
        cy.link.carry_on()
        await trio.sleep(20)
        assert (outages(bo)[-1].offer, outages(cy)[-1].offer, cy.table) == (True, True, None)
        hand = bo.model.view.hand
        cy.link.carry_on()
        await until(lambda: bo.is_at(cy), 5)
        assert (bo.model.view.hand, cy.link.hosting, bo.link.hosting) == (hand, True, False)

    run_on_network(story)


def test_an_heir_who_was_cut_off_alone_gets_nothing():
    async def story(network):
        ann, bo, cy = await dealt(network)
        hand, bo.takes_offers = cy.model.view.hand, True
        bo.down_until = trio.current_time() + 25
        await until(lambda: bo.is_at(bo), 60)
        await trio.sleep(120)
        assert (dialled(cy), cy.is_at(ann), cy.model.view.hand) == ({ann.address}, True, hand)
        assert [heir.name for heir in cy.model.room.heirs] == ["Cy"]

        bo.switch_off()
        await bo.join(ann)
        assert (bo.model.room.you, bo.model.view.seat) == ("Bo", 1)

    run_on_network(story)


def test_a_host_whose_network_died_joins_the_new_table_as_the_same_person():
    async def story(network):
        ann, bo, cy = await dealt(network)
        for guest in (bo, cy):
            for wire in guest.wires:
                wire.up.cut(tell=False)
                wire.down.cut(tell=False)
        ann.silent = bo.takes_offers = True
        await until(lambda: cy.is_at(bo), 60)
        assert ann.model.online and not ann.model.room.heirs
        ann.switch_off()
        await ann.join(bo)
        assert (ann.model.room.you, ann.model.view.seat) == ("Ann", 0)

    run_on_network(story)


def test_an_heir_who_pretends_gets_nothing_from_a_player_whose_host_comes_back():
    async def story(network):
        ann, bo, cy = await dealt(network)
        known = bo.link._succession.known
        await bo.take_over(known, None, bo.link._me.token)
        cy.down_until = trio.current_time() + 60
        await trio.sleep(70)
        assert cy.is_at(ann)
        assert not any(person.guest for person in bo.table.state.people)

    run_on_network(story)


def test_a_false_successor_is_told_nothing():
    async def story(network):
        ann, bo, cy = await dealt(network)
        ann.switch_off()
        bo.fingerprint, bo.takes_offers = "f" * 64, True  # Another computer at the heir's address.
        await until(lambda: bo.is_at(bo), 60)
        await trio.sleep(120)
        to_the_impostor = [wire for wire in cy.wires if wire.address == bo.address]
        assert to_the_impostor and not any(wire.sent for wire in to_the_impostor)
        assert not cy.model.online
        assert any(isinstance(event, Redealt) and event.seat == 2 for event in bo.model.log)

    run_on_network(story)


def test_an_heir_that_hosts_another_table_is_shown_no_token():
    async def story(network):
        ann, bo, cy = await dealt(network)
        token = cy.link._me.token.encode()
        await bo.host(new_table(Settings()))
        ann.switch_off()
        await trio.sleep(60)
        cy.switch_off()
        await cy.join(bo)
        heard = b"".join(wire.sent for wire in cy.wires if wire.address == bo.address)
        assert b"hello" in heard and token not in heard

    run_on_network(story)


def test_after_a_hand_over_everyone_reads_who_handed_the_table_to_whom():
    async def story(network):
        ann, bo, cy = await dealt(network)
        ann.link.hand_over()
        await trio.sleep(5)
        assert bo.model.outage.text.startswith("Ann handed the table to you.")
        assert cy.model.outage.text.startswith("Ann handed the table to Bo.")
        await trio.sleep(20)
        assert "handed" not in cy.model.outage.text and cy.model.outage.offer

    run_on_network(story)


def test_a_hand_over_loses_neither_a_hand_nor_the_claim_nor_the_history_nor_the_chat():
    async def story(network):
        ann, bo, cy = laptops = await dealt(network)
        cy.link.send(Chat("Before"))
        chef = laptops[ann.table.game.active]
        view = chef.model.view
        chef.link.send(DiscardPair(view.rev, view.hand[:2]))
        await until(lambda: ann.table.game.claim and ann.table.chat, 5)
        old, game = ann.table, ann.table.game
        cy.switch_off()  # So nobody brings this hand.
        ann.link.hand_over()
        await trio.sleep(2)
        assert not ann.taken_by
        bo.link.carry_on()
        await until(lambda: bo.is_at(bo), 5)
        assert (bo.table.game, ann.taken_by.name) == (game, "Bo")
        assert bo.table.whole().events == (*old.whole().events, Moved("Bo", "Ann", whole=True))
        assert [line.text for line in bo.model.talk if type(line) is Said] == ["Before"]
        # Ann has handed over, and Cy was away before that, so there is nobody to wait for.
        assert (bo.model.view.window.claim, bo.model.view.pause) == ("pair", None)
        setup = bo.began_with.setup
        assert old.setup.key not in repr(setup) and old.setup.host_token not in repr(setup)

        for laptop in (ann, cy):
            laptop.switch_off()
            await laptop.join(bo)
        for laptop in laptops:
            laptop.plays = True
            laptop._move()
        await until(lambda: all(laptop.model.record for laptop in laptops))
        for laptop in laptops:
            record = laptop.model.record
            assert record.revealed and not history.changed_host(record)
            assert all(event.cards for event in record.events if type(event) is Discarded)
            assert "new_host" not in review(record).caveats

    run_on_network(story)


def test_the_save_goes_only_to_an_heir_whose_turn_has_come_and_only_once():
    async def story(network):
        ann, bo, cy = await dealt(network)
        old, game = OldHost(ann.address.host, PORT, ann.fingerprint), ann.table.game
        tokens = {laptop: laptop.link._me.token for laptop in (ann, bo, cy)}
        assert not await fetch_table(old, tokens[bo], bo.dial)  # It has not been handed over.
        ann.link.hand_over()
        await trio.sleep(2)
        for token in (tokens[ann], tokens[cy], "a guess"):
            assert not await fetch_table(old, token, cy.dial)
        await trio.sleep(20)  # Bo does not want it.
        cy.link.carry_on()
        await until(lambda: bo.is_at(cy), 10)
        assert (cy.table.game, ann.taken_by.name) == (game, "Cy")
        assert not await fetch_table(old, tokens[bo], bo.dial)

    run_on_network(story)


@pytest.mark.parametrize(
    "trouble",
    [
        pytest.param("nobody answers in time", marks=pytest.mark.slow),
        "the heir cannot reach the host",
    ],
)
def test_without_the_save_a_handed_table_goes_on_with_the_proven_hands(trouble):
    async def story(network):
        ann, bo, cy = await dealt(network)
        hand = cy.model.view.hand
        ann.link.hand_over()
        await trio.sleep(2)
        if trouble == "nobody answers in time":
            await trio.sleep(HAND_OVER_WAIT)
        else:
            bo.link._outage.old_host = OldHost(cy.address.host, PORT, ann.fingerprint)
            bo.link._old_host = lambda: OldHost(cy.address.host, PORT, ann.fingerprint)
        bo.link.carry_on()
        await until(lambda: cy.is_at(bo), 10)
        assert (cy.model.view.hand, ann.taken_by) == (hand, None)

    run_on_network(story)


def test_an_old_host_who_resumed_her_save_in_vain_still_has_her_seat_at_the_heirs():
    async def story(network):
        ann, bo, cy = await dealt(network)
        save = Saved(ann.table.setup, ann.table.rev + 1, ann.table.game)
        ann.switch_off()
        bo.takes_offers = True
        await until(lambda: cy.is_at(bo), 60)
        await ann.host(save)
        await ann.join(ann)
        assert not ann.model.room.heirs
        ann.link.close_table()
        await trio.sleep(5)
        await ann.join(bo)
        assert (ann.model.room.you, ann.model.view.seat) == ("Ann", 0)

    run_on_network(story)


def test_a_guest_who_never_heard_of_the_heir_is_offered_her_own_seat():
    async def story(network):
        ann, bo, di = (network.add(name) for name in ("Ann", "Bo", "Di"))
        await ann.host(new_table(Settings(target=4), Venue(seed=1)))
        ann.table.reserve("Ann")
        await ann.join(ann)
        await di.join(ann)
        ann.link.send(Start())
        await until(lambda: di.model.record)
        standings = di.model.room.evening.standings
        di.link.send(Leave())
        await trio.sleep(5)
        await bo.join(ann)
        await until(lambda: ann.model.room.heirs, 5)
        ann.link.hand_over()
        await until(lambda: bo.is_at(bo), 10)

        await di.join(bo)
        assert (di.model.room.you, di.model.room.namesake) == ("Di 2", "Di")
        di.link.send(AskSeat("Di"))
        await until(lambda: bo.model.room.requests, 5)
        bo.link.send(AnswerSeat("Di 2", approve=True))
        await until(lambda: di.model.room.you == "Di", 5)
        assert di.model.room.evening.standings == standings

    run_on_network(story)


@pytest.mark.parametrize("away", [None, "Bo", "Cy"])
def test_a_removed_heir_is_shown_no_token(away):
    async def story(network):
        ann, bo, cy = await dealt(network)
        token, his_token = cy.link._me.token.encode(), bo.link._me.token
        known = bo.link._succession.known
        if away:
            {"Bo": bo, "Cy": cy}[away].switch_off()
            await trio.sleep(15)
        ann.link.send(Kick("Bo"))
        await trio.sleep(5)
        if away == "Cy":
            await cy.join(ann)
        cy.switch_off()
        bo.switch_off()
        await bo.take_over(known, None, his_token)
        await cy.join(bo, watch=True)
        heard = b"".join(wire.sent for wire in cy.wires if wire.address == bo.address)
        assert b"hello" in heard and token not in heard

    run_on_network(story)


def test_an_heir_is_given_only_the_slow_digest_and_checks_passwords_with_it(monkeypatch):
    async def in_no_time(work, *args, **options):
        """A real thread would let the mock clock run on."""
        threads.append(work)
        await trio.sleep(0.2)
        return work(*args)

    threads = []
    monkeypatch.setattr(trio.to_thread, "run_sync", in_no_time)
    monkeypatch.setattr(hashlib, "scrypt", cache(hashlib.scrypt))

    async def answer(laptop, host, password):
        link = Connection(host.address, laptop.name, password=password, dial=laptop.dial)
        try:
            await link.run(lambda notice: link.send(Leave()))
        except Disconnected as error:
            return error.reason or error.code
        return "welcome"

    async def story(network):
        ann, bo, cy, di = (network.add(name) for name in ("Ann", "Bo", "Cy", "Di"))
        setup = new_table(Settings(), password="wok").setup
        await ann.host(Saved(replace(setup, slow_password=slow_digest(setup.id, setup.password))))
        await bo.join(ann, password="wok")
        await until(lambda: bo.model.room.bequest, 5)
        assert setup.password not in repr(bo.model.room) and not threads
        ann.switch_off()
        await until(lambda: bo.is_at(bo), 60)
        assert (await answer(cy, bo, "wok"), threads) == ("welcome", [slow_digest])

        async def guess():
            answers.append(await answer(di, bo, "pan"))

        answers = []
        async with trio.open_nursery() as guesses:
            for _ in range(7):
                guesses.start_soon(guess)
        assert Counter(answers) == {"password": 5, "guesses": 2}

    run_on_network(story)
