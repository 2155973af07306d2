"""The phrases of the pages, by group and key. The terminal shows many of them too.

A script asks for one with `t("move.cook")`, and Python with `say("move.cook")`.
Other modules take their shared words from here, and not the other way round, because
`stirfry --help` imports this one and must not wait for the protocol to load.
"""

from stirfry.client.text.choices import DIALS, SECONDS, SWITCHES
from stirfry.client.text.i18n import N_, _

TITLE = N_("Stir Fry Eighteen")
TIPS = N_("Tips")

GROUPS = {
    "join": {
        "name": N_("Your name"),
        "password": N_("Password"),
        "sit": N_("Take a seat"),
        "back": N_("Back to my seat"),
        "watch": N_("Just watch"),
        "mine": N_("That is my seat"),
        "joining": N_("Joining"),
        "no_host": N_("The table does not answer. Are you on the host's Wi-Fi? Trying again…"),
        "wrong": N_("That password is wrong. Ask the host for it again."),
    },
    "link": {
        "offline": N_("Connection lost. Reconnecting… Your seat is kept."),
        "proxy": N_(
            "The page loads, but a proxy in front of the game rewrites the Host header. Ask the "
            "host to make it pass that header on unchanged, and to allow its name with --web-name."
        ),
        "blocked": N_(
            "The page loads, but the game cannot connect. Turn off iCloud Private Relay "
            "(Limit IP Address Tracking) or your VPN, or try another browser."
        ),
        "stranger": N_("Another table is at this address. Waiting for yours…"),
        "reopen": N_("If it opens again, this page goes back by itself."),
        "another": N_("Another table has opened."),
        "join_it": N_("Join it"),
        "heir": N_("{name} is asked to carry on. Tap Follow when they say that the table is open."),
        "tried": N_("Did the new tab show an error? Wait for {name}, then tap Follow again."),
        "followed": N_("Your game goes on in the new tab. You can close this one."),
        "follow": N_("Follow {name}"),
        "unsent": N_("Not sent: you are offline. Try again when the table is back."),
    },
    "alert": {
        "title": N_("Notice"),
        "close": N_("Close"),
        "idle": N_("A bot is playing for you."),
        "back": N_("I'm back"),
        "namesake": N_("{name} is away. Is that you?"),
        "rescue": N_("Everyone has gone. Take over a seat, or end the game in the menu."),
        "redealt": N_("Dealt a new hand: {names}."),
        "deserted": N_("Everyone has gone. You may take over a seat."),
        "dozes": N_("This browser cannot keep the screen on. If it locks, your seat is kept."),
    },
    "lobby": {
        "title": N_("Lobby"),
        "seats": N_("Seats"),
        "add_bot": N_("Add a bot"),
        "invite": N_("Friends on this Wi-Fi can open {url}"),
        "move_up": N_("Move {name} up a seat."),
        "remove": N_("Remove {name} from the table."),
        "sure": N_("Remove {name} from the table?"),
        "removal": N_("Remove"),
        "lock_too": N_("Remove and lock"),
        "locked": N_("Locked: nobody new can join."),
        "watching": N_("{count} watching"),
        "tv": N_("A big screen can show the table at {url}"),
        "queue": N_("Waiting to play: {names}"),
        "make_way": N_("Last place makes way: {name}"),
        "offer": N_("{name} has won three running. Try {level} bots?"),
        "raise": N_("Make the bots {level}"),
        "without": N_("Deal without {names}? They keep their wins, and join the queue."),
        "deal": N_("Deal"),
        "next": N_("Rules of this table"),
        "window": N_("{seconds} s for a taste"),
        "turn_time": N_("{seconds} s for a move"),
        "seeded": N_("Seeded: the host can foresee the cards."),
        "first": N_("Who ate stir fry last?"),
        "random": N_("at random"),
        "slow": N_("First game? Allow {seconds} s"),
        "change": N_("Change the rules"),
        "start": N_("Start the game"),
        "rematch": N_("Rematch"),
        "ready": N_("I'm ready"),
        "waiting": N_("{name} starts the game."),
    },
    "invite": {
        "wifi": N_("Join the host's Wi-Fi first."),
        "data": N_("If the page does not load, turn mobile data off."),
    },
    "people": {
        "queued": N_("number {place} in the queue"),
        "take_over": N_("Take over"),
        "stand_in": N_("Bot plays"),
        "nudge": N_("Nudge"),
        "stand": N_("Stand up to watch"),
        "stand_after": N_("Watch after this game"),
        "rename": N_("Rename"),
    },
    "setting": {
        "seconds": SECONDS,
        **{key: label for key, (label, _about) in (DIALS | SWITCHES).items()},
    },
    "level": {"easy": N_("easy"), "normal": N_("normal"), "sharp": N_("sharp"), "hard": N_("hard")},
    "seat": {
        "you": N_("you"),
        "owner": N_("owner"),
        "bot": N_("bot"),
        "away": N_("away"),
        "ready": N_("✓ ready"),
        "wins": N_("Wins: {wins}"),
        "stand_in": N_("stand-in"),
        "deciding": N_("deciding"),
        "passed": N_("passed"),
        "cannot_taste": N_("sits out"),
        "passing": N_("passing"),
        "leaving": N_("leaving"),
        "caught": N_("caught"),
        "needs": N_("needs {points}"),
        "summary": N_("Score {score}. Cards {cards}. Extra draws {bonus}."),
    },
    "table": {
        "target": N_("first to {target}"),
        "exactly": N_("exactly {target}"),
        "match": N_("match to {wins}"),
        "last_round": N_("Last turns: {count}"),
        "deck": N_("Deck {count}"),
        "unsaved": N_("Not being saved: check the host's disk."),
    },
    "prompt": {
        "pick_three": N_("Pick the three cards to keep."),
        "keep": N_("The rest go back into the deck."),
        "answer": N_("Do you believe it?"),
        "window": N_("Will anybody taste it?"),
        "waiting": N_("Waiting for {names}"),
        "limit": N_("{seconds} s left"),
        "thinking": N_("thinking for {seconds} s"),
        "grace": N_("{name} is away. In {seconds} s the table plays their turn safely."),
        "grace_bot": N_("{name} is away. In {seconds} s a bot stands in."),
        "over": N_("Game over"),
    },
    "pause": {
        "owner": N_("{name} paused the game."),
        "alone": N_("Waiting for {names} to come back."),
        "resumed": N_("The game was restored. Waiting for {names}."),
        "moved": N_("The table has moved. Waiting for {names}."),
        "until": N_("Play goes on in {seconds} s."),
        "go_on": N_("Go on"),
    },
    "hand": {
        "title": N_("Your hand"),
        "card": N_(
            "{card}: you hold {held} of the game's {copies}, {picked} picked. Points: {points}."
        ),
        "copies": N_("{held} of {copies}"),
        "bonus": N_("{points} with {cards}"),
        "base": N_("needed"),
        "new": N_("new"),
        "lacked": N_("You do not hold that card."),
        "hide": N_("Hide or show your hand"),
        "show": N_("Show"),
        "pick": N_("Pick"),
    },
    "move": {
        "title": N_("Your moves"),
        "best": N_("Best dish"),
        "clear": N_("Clear"),
        "cook": N_("Cook"),
        "discard": N_("Discard"),
        "pair": N_("Call a pair"),
        "end": N_("End turn"),
        "end_anyway": N_("End anyway"),
        "back": N_("Back"),
        "keep": N_("Keep these three"),
        "auto_pass": N_("Pass until my turn"),
        "draw": N_("draw {count}"),
        "draw_short": N_("draw {count} of {owed}"),
        "call_it": N_("What do you say it is? It need not be true."),
        "sure": N_("You could cook for {points}. End your turn anyway?"),
        "sure_hidden": N_("End your turn without cooking."),
        "no_dish": N_("No dish yet: it takes noodles and two other ingredients."),
        "no_score": N_("No dish in your hand would score."),
        "pick_dish": N_("Cook 3-5 different cards, with noodles."),
        "pick_discard": N_("Pick any two cards for a pair, or any one for a protein."),
        "both_used": N_("You have used both discards this turn."),
    },
    # These two groups are keyed by the kinds of discard that are still open.
    "tap": {
        "none": N_("Tap 3 to 5 cards to cook, or end the turn."),
        "pair": N_("Tap 2 cards to discard and draw, or 3 to 5 to cook."),
        "protein": N_("Tap 1 card to discard and draw, or 3 to 5 to cook."),
        "pair_protein": N_("Tap 1 or 2 cards to discard and draw, or 3 to 5 to cook."),
    },
    "unused": {
        "none": N_("Cooking ends your turn."),
        "pair": N_("Cooking ends your turn, with your pair discard unused."),
        "protein": N_("Cooking ends your turn, with your protein discard unused."),
        "pair_protein": N_("Cooking ends your turn, with both discards unused."),
    },
    "stage": {
        "title": N_("The kitchen"),
        "dish": N_("Your dish"),
        "total": N_("Takes you to {score}."),
        "better": N_("Your best is {points}."),
        "miss": N_("Misses the bullseye."),
        "one_card": N_("Any one card can be discarded as a protein."),
        "two_cards": N_("Any two cards can be discarded as a pair."),
        "may_lie": N_("You may lie: any cards will do."),
        "risk": N_("If a lie is caught, you draw no more this turn."),
        "untrue": N_("Not true. If caught, you draw no more this turn."),
        "keeping": N_("Cards to keep"),
        "cooked": N_("{name} cooked"),
        "honest": N_("Honest"),
        "lie": N_("A bluff!"),
        "bonus": N_("{name} draws +1 next turn."),
        "bonus_you": N_("You draw +1 next turn."),
        "caught": N_("{name} draws no more, but may still cook."),
        "caught_you": N_("You draw no more, but may still cook."),
    },
    "taste": {
        "says": N_("{name} says it is"),
        "draws": N_("and would draw {count}"),
        "record": N_("caught {caught} of {tasted}"),
        "you_say": N_("You say it is"),
        "taste": N_("TASTE: it's a lie!"),
        "right": N_("Right: you draw +1."),
        "wrong": N_("Wrong: you lose your hand."),
        "fined": N_("Wrong: you lose {points} points."),
        "pass": N_("Pass"),
        "safe": N_("let it go"),
        "alarm": N_("Taste test! {name} claims {claim}. Taste it, or pass."),
        "early": N_("Too early"),
        "locked": N_("locked for {seconds} s"),
        "offline": N_("You are offline."),
        "sent": N_("Tasting…"),
        "passed": N_("You passed."),
        "sat_out": N_("This one goes by without you."),
        "yours": N_("Keep a straight face."),
    },
    "tip": {
        "turn": N_(
            "Cook dishes to reach {target} points. A dish is Noodles plus 2 to 4 different cards."
        ),
        "dish": N_("You can cook for {points}! Tap Best dish, then Cook. That ends your turn."),
        "lie": N_(
            "You may lie! Discard {card} and call it {claim}: you draw {count}, unless caught."
        ),
        "lie_any": N_(
            "You may lie! Discard any card and call it {claim}: you draw {count}, unless caught."
        ),
        "taste": N_("Taste if you smell a lie. Wrong, and you lose your hand. Passing is safe."),
        "keep": N_(
            "Only three cards stay for your next turn. Keep Noodles: every dish needs them."
        ),
        "next": N_("Got it"),
        "never": N_("No more tips"),
    },
    "watch": {
        "take_over": N_("Take over a seat"),
        "same": N_("{name} says that they are {seat_of}. Give them the seat?"),
        "sit": N_("Play next game"),
        "ask": N_("Ask for {name}'s seat"),
        "asked": N_("You have asked for {name}'s seat. The owner decides."),
        "request": N_("{name} asks for the seat of {seat_of}."),
        "approve": N_("Yes"),
        "decline": N_("No"),
    },
    "recap": {
        "title": N_("Last game"),
        "own": N_("Your bluffs that got through: {count}"),
        "chart": N_("Scores, turn by turn"),
        "best": N_("Best dish: {points} points, by {name}"),
        "bluffs": N_("Bluffs that got through: {count}"),
        "bluff": N_("{name} passed off {cards} as {claim}."),
        "none": N_("Not one lie got through."),
        "secret": N_("This table keeps other people's bluffs secret."),
        "moved": N_("This game changed host, so its bluffs stay a mystery."),
    },
    "review": {
        "title": N_("Review"),
        "waiting": N_("The coach is going over your game…"),
        "open": N_("Was it me, or the cards?"),
        "chances": N_("Your chance to win"),
        "fair": N_("The coach judges by what you could know at the time."),
    },
    "panel": {
        "chat": N_("Chat"),
        "log": N_("Log"),
        "rules": N_("How to play"),
        "menu": N_("Menu"),
        "hint": N_("Hint"),
        "thinking": N_("Working it out…"),
        "people": N_("People"),
        "invite": N_("Invite a friend"),
        "rename": N_("Change your name"),
        "ask": N_("Confirm"),
    },
    "chat": {
        "say": N_("Say something"),
        "send": N_("Send"),
        "lost": N_("Not sent:"),
        "again": N_("Send again"),
    },
    "log": {
        "player": N_("Name"),
        "claims": N_("Claims"),
        "caught": N_("Caught"),
        "tastes": N_("Tastes"),
        "wins": N_("Wins"),
    },
    "rules": {
        "card": N_("Cards"),
        "points": N_("Points"),
        "bonus": N_("With partners"),
        "credit": N_("Stir Fry Eighteen is a game by Marshall Britt. This version is unofficial."),
    },
    "menu": {
        "pause": N_("Pause"),
        "lock": N_("Lock the table"),
        "unlock": N_("Unlock the table"),
        "abandon": N_("End the game"),
        "abandon_sure": N_("End this game with no winner, and go back to the lobby?"),
        "leave": N_("Leave"),
        "leave_game": N_("Leave? Joining again gives you your seat back."),
        "leave_sure": N_("Leave this table?"),
        "language": N_("Language"),
        "theme": N_("Theme"),
        "sound": N_("Sound"),
        "tips": N_("Tips for a first game"),
        "vibrate": N_("Vibrate"),
    },
    "theme": {
        "auto": N_("automatic"),
        "dark": N_("dark"),
        "light": N_("light"),
    },
}


def phrase(key: str) -> str:
    """The English of a phrase, for a label that is translated later."""
    group, name = key.split(".")
    return GROUPS[group][name]


def say(key: str, /, **fields: object) -> str:
    """A phrase in the reader's language, with its fields filled in."""
    return _(phrase(key)).format_map(fields)
