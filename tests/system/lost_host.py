"""A host that dies in mid-game, for real: `python -m tests.system.lost_host`.

Three terminals and a browser, each in a network namespace of its own. The hosting laptop goes
dark, an heir carries on, the old host comes back, and the table is handed back before the end.
"""

import argparse
import os
import re
import shlex
import shutil
import signal
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from stirfry.protocol.scoring import dishes
from tests.system import lan
from tests.system.keyboard import CHOOSING, DIGIT, KEEPING, STIRFRY, hand_of, insist
from tests.system.lan import Laptop, wait_for
from tests.terminal import Terminal
from tests.web.browser import PHONE, Phone
from tests.web.players import play_step, worth_keeping


class Party:
    def __init__(self, folder, cleanup, show):
        self.folder, self.cleanup, self.show = Path(folder), cleanup, show
        self.laptops = {
            name: Laptop(name, f"10.18.0.{number}", folder, cleanup)
            for number, name in enumerate(["Ann", "Bo", "Cy", "Di"], 1)
        }
        for name in self.laptops:
            cleanup.callback(self.kill_all_on, name)
        self.terminals = {}

    def run(self, name, *arguments):
        laptop = self.laptops[name]
        command = [*laptop.prefix, *STIRFRY, *arguments, "--name", name]
        self.terminals[name] = self.cleanup.enter_context(Terminal(command, env=laptop.env))
        return self.terminals[name]

    def kill_all_on(self, name):
        """Kill each program that listens in this namespace, since a host outlives its terminal."""
        listening = self.laptops[name].run("ss", "-Hltnp").stdout
        for pid in set(re.findall(r"pid=(\d+)", listening)):
            with suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGKILL)

    def open_phone(self, url):
        from playwright.sync_api import sync_playwright

        launcher = self.folder / "chromium"
        command = shlex.join([*self.laptops["Di"].prefix, shutil.which("chromium")])
        launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n', encoding="utf-8")
        launcher.chmod(0o700)
        playwright = self.cleanup.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=launcher, args=["--disable-gpu"])
        self.cleanup.callback(browser.close)
        context = browser.new_context(**PHONE, locale="en", reduced_motion="reduce")
        self.phone = Phone(browser, 0, context)
        self.phone.page.goto(url)
        self.phone.join("Di")

    def follow_by_phone(self, heir, before):
        """The table waits for the phone, so until then nothing may have changed."""
        hands, phones_hand, scores = before
        now = {name: hand_of(self.terminals[name]) for name in hands}
        assert now == hands, (now, hands)
        with self.phone.context.expect_page() as opened:
            self.phone.page.get_by_role("link", name=heir).tap()
        self.phone.page.close()  # A phone's old tab is hidden and still; a headless one would dial.
        self.phone.page = opened.value
        self.phone.find(".hand").wait_for()  # A script that is imported sooner is a second copy.
        self.phone.until("state.link === 'online'")
        assert self.phone.hand() == phones_hand
        assert self.scores() == scores

    def play(self, turns):
        """Everyone cooks what they can. Returns when so many turns, or the game, are over."""
        while turns and (view := self.phone.view())["phase"] != "over":
            name = list(self.laptops)[view["active"]]  # They sat down in this order.
            if name == "Di":
                play_step(self.phone, view["rev"])
            elif name in self.terminals:
                _make_a_move(self.terminals[name], view["phase"])
            elif view.get("claimed") and not view["claimed"].get("why_not"):
                self.phone.page.locator("#pass").tap()  # A bot stands in, and may bluff.
            self.phone.until(f"state.game?.rev > {view['rev']}")
            turns -= self.phone.view().get("active") != view["active"]

    def state(self, *names):
        active = list(self.laptops)[self.phone.view()["active"]]
        for name in names:  # A terminal may draw the turn later than the phone does.
            self.terminals[name].wait_for("Your turn" if name == active else f"{active}'s turn")
        hands = {name: hand_of(self.terminals[name]) for name in names}
        return hands, self.phone.hand(), self.scores()

    def scores(self):
        return [player["score"] for player in self.phone.view()["seats"]]

    def look(self, *names):
        for name in names if self.show else ():
            print(f"--- {name}\n{self.terminals[name].text}")


def _make_a_move(terminal, phase):
    terminal.wait_for(re.escape(KEEPING if phase == "put_back" else CHOOSING))
    hand = hand_of(terminal)
    if phase == "put_back":
        terminal.press(*(DIGIT[card] for card in worth_keeping(hand)), "enter")
    else:
        terminal.press(*(("b", "c") if dishes(hand) else ("e",)), "enter")


def evening(party):
    rules = "--web", "--target", "25", "--window", "1", "--bot-delay", "2", "--seed", "1"
    ann = party.run("Ann", "host", *rules)
    address = ann.wait_for(r"stirfry join (\d[\d.]+)")[1]
    for name in ("Bo", "Cy"):
        party.run(name, "join", address).wait_for(rf"{name} \(you\)")
    bo, cy = party.terminals["Bo"], party.terminals["Cy"]
    party.open_phone(f"http://{address}:18080/")
    ann.wait_for("Di")
    ann.press("s")
    insist(ann, ["enter"], "first to 25")
    party.phone.until("state.scene.game?.phase === 'act'")
    party.play(turns=3)

    assert party.phone.view()["phase"] == "act"
    before = party.state("Bo", "Cy")
    party.laptops["Ann"].drop()
    party.terminals.pop("Ann").process.kill()
    party.kill_all_on("Ann")
    offered = wait_for(lambda: "Carry on here" in bo.text)
    cy.wait_for("Waiting for Bo")
    party.look("Bo", "Cy")
    bo.press("enter")
    wait_for(lambda: ":18018" in party.laptops["Bo"].run("ss", "-Hltn").stdout)
    followed = wait_for(lambda: "Waiting for Bo" not in cy.text)
    party.look("Bo", "Cy")
    party.follow_by_phone("Bo", before)
    print(
        f"Bo had the offer after {offered:.1f} s, and Cy followed {followed:.1f} s after Bo opened."
    )

    party.phone.until("!state.game.paused")
    party.look("Cy")
    party.laptops["Ann"].mend()
    party.run("Ann", "join", party.laptops["Bo"].address).wait_for(r"Ann \(you\)")
    party.phone.until("!['away', 'stand_in'].includes(state.game.seats[0].state)")
    party.play(turns=1)
    print("Ann came back to her own seat at Bo's table.")

    before = party.state("Ann", "Cy")
    bo.press("ctrl+q")
    bo.wait_for("Hand the table over")
    party.look("Bo")
    bo.press("y", "enter")
    bo.wait_for("Keep this computer on")
    (ann := party.terminals["Ann"]).wait_for("Carry on here")
    ann.press("enter")
    assert party.terminals.pop("Bo").wait_for_exit() == 0
    assert f"stirfry join {address}".encode() in bo.output.rpartition(b"Ann has the table")[2]
    ann.wait_for("Paused")
    cy.wait_for("Paused")
    party.follow_by_phone("Ann", before)
    party.play(turns=-1)
    for terminal in party.terminals.values():
        terminal.wait_for("wins?!")
    party.look("Cy")
    print(f"Bo handed the table to Ann, and the game was finished there: {party.scores()}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print the terminals on the way")
    options = parser.parse_args()
    lan.enter("tests.system.lost_host")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        evening(Party(folder, cleanup, options.show))


if __name__ == "__main__":
    main()
