"""Games that lose their host, on a mock clock: `python -m tests.system.successions --games 500`.

The tables, doors, bots, connections and token files are the real ones.
"""

import argparse
import time
from collections import Counter

import trio
import trio.testing

from stirfry.protocol.cards import in_order
from stirfry.protocol.events import Moved, Redealt, TakenBack
from stirfry.protocol.messages import Start
from stirfry.protocol.succession import HEIR_WAIT
from stirfry.protocol.view import Phase, Settings
from stirfry.server.table import Venue, new_table
from stirfry.server.table.saved import REV_JUMP
from tests.system.laptops import run_on_network, until

VARIANTS = [(), (), ("close-the-kitchen",), ("bullseye",), ("empty-pantry",)]
MOMENTS = ["lobby", "act", "act", "taste", "taste", "put_back", "over"]
HANDOVERS = ["handovers", "handovers with the lid shut at once"]


class Evening:
    """One game, and one or two losses of its host."""

    def __init__(self, network):
        self.network, self.rng, self.counts = network, network.rng, Counter()
        self.host = network.add("Host")
        self.guests = [network.add(f"P{n}") for n in range(self.rng.randint(2, 4))]

    @property
    def table(self):
        return self.host.table

    async def play(self):
        rng = self.rng
        settings = Settings(target=rng.randint(12, 20), variants=rng.choice(VARIANTS), window=2.0)
        await self.host.host(new_table(settings, Venue(seed=self.network.seed), password="wok"))
        if rng.random() < 0.7:
            self.table.reserve(self.host.name)
            await self.host.join(self.host)
        for guest in self.guests:
            await guest.join(self.host, password="wok")
        room = 5 - len(self.table.setup.seats)
        self.table.add_bots(rng.randint(0, room), rng.choice(["easy", "normal", "hard"]))
        await trio.sleep(3)

        moments = rng.sample(MOMENTS, rng.randint(1, 2))
        for number, moment in enumerate(sorted(moments, key=MOMENTS.index), 1):
            if number == 2 and self.table.playing and self.table.game.undealt:
                moment = "moved"
            if self.guests:
                await self._reach(moment)
                await self._lose_the_host()
                self.counts["second losses"] += number == 2
        if not self._results():
            await self._reach("over")
        for laptop in self._present():
            await until(lambda model=laptop.model: any(s.wins for s in _standings(model)), 60)
        self.counts["games finished"] += 1

    def _present(self):
        return [laptop for laptop in self.network.laptops.values() if laptop.link]

    def _results(self):
        """The standings and awards, once a game has been won."""
        return self.table.room.evening

    async def _reach(self, moment):
        """Play until the table is in this phase, or the game is over."""
        table = self.table
        if moment in ("lobby", "moved") or self._results():
            return
        if table.game is None:
            if len(self._present()) < 2:
                table.add_bots(1, "easy")
            await until(lambda: any(laptop.owns for laptop in self._present()), 60)
            next(laptop for laptop in self._present() if laptop.owns).link.send(Start())
            await until(lambda: table.game, 60)
        await trio.sleep(self.rng.uniform(0, 6))
        changed = trio.lowlevel.ParkingLot()
        table.on_change.append(changed.unpark_all)
        with trio.fail_after(4 * 3600):
            while table.game.phase not in (moment, Phase.OVER) or table.game.undealt:
                await changed.park()
        await trio.sleep(1e-6)  # Let the table send its last update.

    async def _lose_the_host(self):
        rng, old, table = self.rng, self.host, self.table
        by_name = {laptop.name: laptop for laptop in self.network.laptops.values()}
        heirs = [by_name[heir.name] for heir in table.room.heirs]
        how = rng.choice(["crashes", "power cuts", "power cuts in mid-update", *HANDOVERS])
        if how in HANDOVERS and not old.link:
            how = "crashes"
        for guest in self.guests:
            guest.forges = rng.random() < 0.2
        if how in HANDOVERS:
            old.link.hand_over()
            await until(lambda: table.closed, 60)
            await trio.sleep(1e-6)
        game, results, setup = table.game, self._results(), table.setup
        lost_at = trio.current_time()
        even = how != "power cuts in mid-update"
        if not even:
            for wire in (wire for guest in self.guests for wire in guest.wires[-1:]):
                wire.down.cut(tell=False)
        if how != "handovers":
            old.switch_off(silent=how != "crashes")
        moment = "lobby" if game is None else "moved" if game.undealt else game.phase.value
        self.counts.update([how, f"hosts lost in {moment}"])

        turn = 0
        if len(heirs) > 1 and rng.random() < 0.25:
            heirs[0].switch_off(silent=True)
            self.counts["first heirs gone too"] += 1
            turn = 1
        heir = self.host = heirs[turn]
        await until(lambda: heir.table and not heir.table.closed, 120)
        if how == "handovers":
            await until(lambda: old.taken_by, 5)
            assert old.taken_by.name == heir.name
            old.switch_off()
        offered = next(t for t, n in heir.notices if t > lost_at - 1 and getattr(n, "offer", False))
        due = HEIR_WAIT * (turn + (how not in HANDOVERS))
        assert due - 2.5 < offered - lost_at < due + 6, "the offer came at the wrong time"
        await until(lambda: all(laptop.is_at(heir) for laptop in self._present()), 60)
        took = trio.current_time() - heir.opened_at
        self.counts[f"heirs followed by all {'within' if took <= 5 else 'after'} 5 s"] += 1
        self.guests = [laptop for laptop in self._present() if laptop is not heir]
        assert (heir.table.setup.settings, heir.table.setup.password) == (
            setup.settings,
            setup.password,
        )
        if how == "handovers":
            self._check_the_save(table, heir.began_with)
        elif heir.began_with.unfinished:
            self._check_the_hands(heir)
        if even and how != "handovers":
            assert heir.began_with.setup.rows == setup.rows
            if heir.table.playing or not heir.began_with.unfinished:  # No game has ended since.
                assert self._results() == results
            if game and game.phase is not Phase.OVER:
                self._check_the_game(game, setup, heir.opened_at)
        if old.model and rng.random() < 0.5:
            await old.join(heir)
            assert old.model.room.you == old.name, "the old host came back as someone else"
            self.guests.append(old)
            self.counts["old hosts back"] += 1
        await trio.sleep(0.5)

    def _check_the_save(self, old, saved):
        whole = old.whole()
        assert (saved.game, saved.finished, saved.chat) == (old.game, whole.finished, old.chat)
        assert tuple(saved.history[: len(whole.events)]) == whole.events
        assert (saved.setup.rows, saved.setup.reveal) == (old.setup.rows, old.setup.reveal)
        self.counts["whole saves passed on"] += 1

    def _check_the_hands(self, heir):
        """Whatever anyone missed or forged, a hand that is kept is one that the old host gave."""
        rev = heir.began_with.rev - REV_JUMP
        given = self.network.games[rev]
        for seat, hand in heir.brought.items():
            if not (given.undealt and given.undealt.hands[seat]):
                discard = given.discard if seat == given.active else ()
                assert hand == in_order(given.hands[seat] + discard), "a false hand was accepted"
                self.counts["hands proven"] += 1

    def _check_the_game(self, old, setup, since):
        """Each survivor's first view of the new table must match their last view of the old one."""
        assert [seat.level for seat in self.table.setup.seats] == [s.level for s in setup.seats]
        for laptop in self._present():
            first = next(n for t, n in laptop.notices if t >= since and getattr(n, "log", None))
            view, news = first.view, first.log + first.events
            seat, after = view.seat, news[max(i for i, e in enumerate(news) if type(e) is Moved) :]
            assert [(p.score, p.bonus) for p in view.players] == list(
                zip(old.scores, old.bonuses, strict=True)
            )
            assert (view.active, view.caught, view.deck) == (old.active, old.caught, old.deck_size)
            assert (old.claim is not None) == any(type(e) is TakenBack for e in after)
            assert view.used == (old.used[:-1] if old.claim else old.used)
            if seat is None or (old.undealt and old.undealt.hands[seat]):
                continue
            if laptop.forges and laptop is not self.host:
                assert seat not in self.host.brought, "a forged hand was accepted"
                self.counts["forged hands refused"] += 1
            else:
                discard = old.discard if seat == old.active else ()
                assert view.hand == in_order(old.hands[seat] + discard), "a hand changed"
                assert not any(type(e) is Redealt and e.seat == seat for e in after)
                self.counts["hands kept"] += 1


def _standings(model):
    return model.room.evening.standings if model.room.evening else ()


def simulate(seed):
    """Play one game, and count what it went through. Raises if anything was lost."""

    async def story(network):
        await (evening := Evening(network)).play()
        return evening.counts

    return run_on_network(story, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    options = parser.parse_args()
    counts = Counter()
    for seed in range(options.seed, options.seed + options.games):
        try:
            counts += simulate(seed)
        except Exception as error:
            error.add_note(f"To see it again: --games 1 --seed {seed}")
            raise
    for what, count in sorted(counts.items()):
        print(f"{count:>7,} {what}")
    print(f"Nothing was lost. {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
