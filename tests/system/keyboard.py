"""Two people play a game at real terminals: they read the screen, and press keys."""

import os
import re
import time
from contextlib import contextmanager, suppress

from stirfry.protocol.cards import PROTEINS, Card
from stirfry.protocol.scoring import dishes
from tests import host_process
from tests.host_process import WAIT_LIMIT
from tests.terminal import Terminal

# STIRFRY_COMMAND names an installed program to play with instead.
STIRFRY = [path] if (path := os.environ.get("STIRFRY_COMMAND")) else host_process.STIRFRY
DIGIT = {card: str(place) for place, card in enumerate(Card, 1)}
RULES = ["--seed", "1", "--target", "20", "--window", "120"]
CHOOSING, KEEPING = "Your turn. Pick cards", "Pick the three cards to keep"
OVER = "You win!"


@contextmanager
def two_at_a_table(*options, prefixes=((), ()), envs=(None, None)):
    """Ana hosts, and Bo types the line that her screen shows."""
    host = [*prefixes[0], *STIRFRY, "host", "--name", "Ana", *RULES, *options]
    with Terminal(host, env=envs[0]) as ana:
        ana.address = ana.wait_for(r"stirfry join (\S+) +[│|]")[1]
        join = [*prefixes[1], *STIRFRY, "join", ana.address, "--name", "Bo"]
        with Terminal(join, env=envs[1]) as bo:
            bo.wait_for(r"Bo \(you\)")
            ana.wait_for(r"2 Bo")
            yield ana, bo


def first_to_show(*choices):
    """Wait until one of these terminals shows its text, and return that (terminal, text) pair."""
    deadline = time.monotonic() + WAIT_LIMIT
    while time.monotonic() < deadline:
        for terminal, text in choices:
            if text in terminal.text:
                return terminal, text
        time.sleep(0.02)
    raise AssertionError("\n\n".join(f"never saw {text!r} in:\n{t.text}" for t, text in choices))


def insist(terminal, keys, pattern):
    """Press again after a rest, as a person would: the screens ignore a press that is too early."""
    for _try in range(WAIT_LIMIT // 2):
        time.sleep(0.4)
        terminal.press(*keys)
        with suppress(AssertionError):
            return terminal.wait_for(pattern, 1.6)
    return terminal.wait_for(pattern, 0)


def deal(ana, bo):
    """Returns whoever goes first, and then the other."""
    ana.press("s")
    insist(ana, ["enter"], "first to 20")
    first, _text = first_to_show((ana, CHOOSING), (bo, CHOOSING))
    return (ana, bo) if first is ana else (bo, ana)


def hand_of(terminal):
    """Read the count under each card, such as "2 of 5". Waits until the deal is drawn."""
    deadline = time.monotonic() + WAIT_LIMIT
    while True:
        lines, hand = terminal.text.splitlines(), []
        borders = lines[-4].ljust(80)
        for place, card in enumerate(Card):
            border = borders[10 * place : 10 * place + 10]
            if held := re.search(r"(\d) of \d", border):
                hand += [card] * int(held[1])
        if any("(you)" in line and line.count("▮") == len(hand) for line in lines):
            return hand
        assert time.monotonic() < deadline, "\n".join(lines)
        time.sleep(0.02)


def discard(chef, other, card, claim):
    chef.press(DIGIT[card], "d")
    chef.wait_for("What do you say")
    chef.press(DIGIT[claim], "enter")
    other.wait_for("TASTE")
    chef.wait_for("The others decide")


def taste(chef, other, verdict):
    insist(other, ["ctrl+t"], f"Taste test: {verdict}")
    chef.wait_for(f"Taste test: {verdict}")


def play_turn(chef, other, verdicts):
    """Be caught in a lie once, and be doubted wrongly once. True if that turn won the game."""
    hand = hand_of(chef)
    proteins = [card for card in hand if card in PROTEINS]
    if "a lie" not in verdicts:
        discard(chef, other, hand[0], next(card for card in PROTEINS if card is not hand[0]))
        taste(chef, other, "a lie")
        verdicts.append("a lie")
    elif "the truth" not in verdicts and proteins:
        discard(chef, other, proteins[0], proteins[0])
        taste(chef, other, "the truth")
        verdicts.append("the truth")
        assert hand_of(other) == []
    elif not dishes(hand) and hand_of(other):
        discard(chef, other, hand[-1], Card.SHRIMP)
        insist(other, ["space"], r"\A(?![\s\S]*TASTE)")
    if first_to_show((chef, CHOOSING), (other, CHOOSING))[0] is other:
        return False

    if not dishes(hand_of(chef)):
        chef.press("e", "enter")
    elif len(verdicts) == 2:
        chef.press("b", "c", "enter")
    else:  # Nobody may win before both have been seen.
        chef.press("e", "enter")
        chef.wait_for("End your turn anyway")
        insist(chef, ["enter"], r"\A(?![\s\S]*End your turn anyway)")
    _terminal, shown = first_to_show((chef, KEEPING), (other, CHOOSING), (chef, OVER))
    if shown == KEEPING:
        hand = hand_of(chef)
        best_first = sorted(
            set(hand), key=lambda card: (card is not Card.NOODLES, -int(DIGIT[card]))
        )
        spare = [card for card in set(hand) for _copy in range(hand.count(card) - 1)]
        chef.press(*(DIGIT[card] for card in (best_first + sorted(spare))[:3]), "enter")
        other.wait_for(CHOOSING)
    return shown == OVER


def play_to_a_winner(ana, bo):
    """Returns the winner's name, and how many turns it took."""
    (chef, other), verdicts, turns = deal(ana, bo), [], 1
    while not play_turn(chef, other, verdicts):
        chef.wait_for("(Ana|Bo)'s turn")
        chef, other, turns = other, chef, turns + 1
    assert verdicts == ["a lie", "the truth"]
    winner = "Ana" if chef is ana else "Bo"
    other.wait_for(f"{winner} wins!")
    return winner, turns
