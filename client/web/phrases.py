"""The words that a page needs without the host: at the door, offline, and on its own controls.

A script asks for one with `t("join.name")`. All that is about a table comes from the presenter.
"""

from stirfry.client.text.game import EVENTS
from stirfry.client.text.i18n import N_
from stirfry.client.text.rules import GIST, TITLE

GROUPS = {
    "game": {"title": TITLE, "gist": GIST, "your_turn": EVENTS["turn_you"]},
    "join": {
        "name": N_("Your name"),
        "password": N_("Password"),
        "sit": N_("Take a seat"),
        "next": N_("Play next game"),
        "back": N_("Back to my seat"),
        "learn": N_("Learn to play"),
        "new": N_("New to the game? A coach shows you in three minutes."),
        "watch": N_("Just watch"),
        "mine": N_("That is my seat"),
        "joining": N_("Joining"),
        "rename": N_("Rename"),
        "wrong": N_("That password is wrong. Ask the host for it again."),
        "silent": N_("The table does not answer. Are you on the host's Wi-Fi? Trying again…"),
    },
    "link": {
        "offline": N_("Connection lost. Reconnecting… Your seat is kept."),
        "proxy": N_(
            "The page loads, but a proxy in front of the game rewrites the Host header. Ask the "
            "host to make it pass that header on unchanged, and to allow its name with --web-name."
        ),
        "stranger": N_("Another table is at this address. Waiting for yours…"),
        "reopen": N_("If it opens again, this page goes back by itself."),
        "another": N_("Another table has opened."),
        "join_it": N_("Join it"),
        "heir": N_("{name} is asked to carry on. Tap Follow when they say that the table is open."),
        "maybe_heir": N_(
            "The host does not answer. Check your Wi-Fi, or tap Follow if {name} has taken over."
        ),
        "tried": N_("Did the new tab show an error? Wait for {name}, then tap Follow again."),
        "moved": EVENTS["moved"],
        "followed": N_("Your game goes on in the new tab. You can close this one."),
        "follow": N_("Follow {name}"),
        "unsent": N_("Not sent: you are offline. Try again when the table is back."),
        "unsure": N_("“{action}” may not have reached the table. Check, and try it again."),
    },
    "alert": {
        "title": N_("Notice"),
        "close": N_("Close"),
        "dozes": N_("This browser cannot keep the screen on. If it locks, your seat is kept."),
    },
    "lobby": {"title": N_("Lobby"), "recap": N_("Last game")},
    "table": {
        "seats": N_("Seats"),
        "seat": N_("Score {score}. Cards {cards}. Extra draws {bonus}."),
        "stage": N_("The kitchen"),
        "dish": N_("Your dish"),
        "moves": N_("Your moves"),
        "clear": N_("Clear"),
        "back": N_("Back"),
    },
    "hand": {
        "title": N_("Your hand"),
        "card": N_(
            "{card}: you hold {held} of the game's {copies}, {picked} picked. Points: {points}."
        ),
        "copies": N_("{held} of {copies}"),
        "base": N_("needed"),
        "new": N_("new"),
        "lacked": N_("You do not hold that card."),
        "hide": N_("Hide or show your hand"),
        "show": N_("Show"),
    },
    "taste": {
        "taste": N_("TASTE: it's a lie!"),
        "pass": N_("Pass"),
        "safe": N_("let it go"),
        "early": N_("Too early"),
        "locked": N_("locked for {seconds} s"),
        "offline": N_("You are offline."),
        "challenge_sent": N_("Tasting…"),
        "pass_sent": N_("You passed."),
    },
    "tip": {"next": N_("Got it"), "never": N_("No more tips")},
    "panel": {
        "chat": N_("Chat"),
        "log": N_("Log"),
        "rules": N_("How to play"),
        "menu": N_("Menu"),
        "hint": N_("Hint"),
        "rename": N_("Change your name"),
        "ask": N_("Confirm"),
    },
    "chat": {
        "say": N_("Say something"),
        "send": N_("Send"),
        "lost": N_("Not sent:"),
        "again": N_("Send again"),
    },
    "menu": {
        "leave": N_("Leave"),
        "leave_game": N_("Leave? Joining again gives you your seat back."),
        "leave_sure": N_("Leave this table?"),
        "language": N_("Language"),
        "theme": N_("Theme"),
        "sound": N_("Sound"),
        "tips": N_("Tips for a first game"),
        "vibrate": N_("Vibrate"),
    },
    "theme": {"auto": N_("automatic"), "dark": N_("dark"), "light": N_("light")},
}
