"""Why a host says no."""

from enum import StrEnum

# A refusal with one of these codes is the connection's last message.
FINAL_CODES = frozenset(
    {"version", "password", "full", "in_progress", "bad_token", "bad_frame"}
    | {"too_fast", "replaced", "kicked", "closed", "locked", "far_away"}
)


def N_(text: str) -> str:
    """Mark text for the translation catalogue, without translating it here."""
    return text


class Reason(StrEnum):
    """The cause of a refusal. Several share one wire `code`; `text` is English."""

    code: str
    text: str

    def __new__(cls, value: str, code: str = "", text: str = "") -> "Reason":
        reason = str.__new__(cls, value)
        reason._value_, reason.code, reason.text = value, code, text
        return reason

    VERSION = "version", "version", N_("The host runs another version. Upgrade the older stirfry.")
    PASSWORD = "password", "password", N_("This table needs its password. Ask the host for it.")
    GUESSES = "guesses", "too_fast", N_("Too many wrong passwords. Wait a minute, then try again.")
    FULL = "full", "full", N_("All five seats are taken. You can still watch.")
    GALLERY_FULL = "gallery_full", "full", N_("Too many people are watching. Try again later.")
    IN_PROGRESS = (
        "in_progress",
        "in_progress",
        N_("A game is under way. You can watch, and take a free seat in the next one."),
    )
    SEAT_KEPT = (
        "seat_kept",
        "in_progress",
        N_("A game is under way, and someone of your name is away. Is that you?"),
    )
    BAD_TOKEN = "bad_token", "bad_token", N_("That seat is no longer yours. Join afresh.")
    BAD_FRAME = "bad_frame", "bad_frame", N_("The host could not read that. Join with stirfry.")
    NO_HELLO = "no_hello", "bad_frame", N_("The host waited 5 s for a greeting. Join again.")
    TOO_FAST = "too_fast", "too_fast", N_("Too many messages at once. Slow down and join again.")
    REPLACED = "replaced", "replaced", N_("Your seat was taken up in another window.")
    KICKED = "kicked", "kicked", N_("The table's owner removed you.")
    CLOSED = "closed", "closed", N_("The host closed the table.")
    LOCKED = "locked", "locked", N_("This table is locked. Ask its owner to unlock it.")
    MOVED = "moved", "closed", N_("The table is moving to another computer. Join it there.")
    FAR_AWAY = (
        "far_away",
        "far_away",
        N_("This table is only for its own network. Join the host's Wi-Fi or VPN."),
    )

    STALE = "stale", "stale", N_("Too late: the table has moved on.")
    NOT_OWNER = "not_owner", "not_owner", N_("Only the table's owner can do that.")
    UNKNOWN = "unknown", "unknown", N_("This host does not know that request. Ask them to upgrade.")
    BAD_MESSAGE = "bad_message", "bad_message", N_("A field is missing or has the wrong type.")
    HELLO_FIRST = "hello_first", "bad_message", N_("Send hello before anything else.")
    NO_NAME = "no_name", "bad_message", N_("Give a name with at least one visible character.")

    GREETED = "greeted", "illegal", N_("You have already joined this table.")
    WATCHING = "watching", "illegal", N_("You are watching. Take a seat to play.")
    CROWDED = "crowded", "illegal", N_("Too many watchers are talking. Try again in a moment.")
    LESSONS_FULL = (
        "lessons_full",
        "illegal",
        N_("Twelve people are learning, which is the limit. Try again in a minute."),
    )
    DEALT_IN = "dealt_in", "illegal", N_("You are in this game. You can learn when it is over.")
    SLOW_DOWN = "slow_down", "illegal", N_("Not so fast. Try again in a moment.")
    SCREEN = "screen", "illegal", N_("A big screen only shows the table. Join to take part.")
    SEATED = "seated", "illegal", N_("You already have a seat.")
    NO_GAME = "no_game", "illegal", N_("No game is under way. The owner can start one.")
    NO_RECORD = (
        "no_record",
        "illegal",
        N_("This table has no such finished game. It keeps only its latest ones."),
    )
    PLAYING = "playing", "illegal", N_("That has to wait until this game is over.")
    PAUSED = "paused", "illegal", N_("The game is paused. Play when it goes on.")
    NOT_PAUSED = "not_paused", "illegal", N_("The game is not paused.")
    TOO_FEW = "too_few", "illegal", N_("It takes two to play. Wait for a friend, or add a bot.")
    NO_ROOM = "no_room", "illegal", N_("All five seats are taken. Free one first.")
    NOBODY = "nobody", "illegal", N_("Nobody of that name is at the table now.")
    KEEPS_SEAT = "keeps_seat", "illegal", N_("The owner and the host cannot be removed.")
    NOT_VACANT = "not_vacant", "illegal", N_("That seat is in use. Ask for one that is away.")
    NO_WAIT = "no_wait", "illegal", N_("The table is not waiting for anybody else.")
    AWAY = "away", "illegal", N_("They are away, so a nudge cannot reach them.")
    JUST_NUDGED = "just_nudged", "illegal", N_("They have just been nudged. Give them a moment.")
    NO_QUEUE = "no_queue", "illegal", N_("Nobody has to make way for the next game.")
    EMPTY_QUEUE = "empty_queue", "illegal", N_("Nobody is waiting for a seat.")
    A_BOT = "a_bot", "illegal", N_("A bot is playing that seat already.")
    ONLY_ACTING = (
        "rescuer",
        "not_owner",
        N_("You are acting for the owner. You can remove people after ten minutes of that."),
    )
    OWN_WORD = (
        "own_word",
        "not_owner",
        N_("That would show someone else's cards, so another player has to agree to it."),
    )
    NOT_AUDIENCE = "not_audience", "illegal", N_("Only those without a seat can guess.")
    NO_HINTS = "no_hints", "illegal", N_("Hints are off at this table.")
    BAD_MATCH = "bad_match", "illegal", N_("Choose a match of 1 to 99 wins, or 0 for none.")
    BAD_TARGET = "bad_target", "illegal", N_("Choose a target from 4 to 1,000,000 points.")
    BAD_TIME = "bad_time", "illegal", N_("Choose a time from 0.01 seconds to an hour.")
    VARIANTS_CLASH = (
        "variants_clash",
        "illegal",
        N_("Bullseye and close-the-kitchen end a game in different ways. Choose one."),
    )
    NO_WEB = "no_web", "illegal", N_("The page for phones could not start. Try another --web-port.")

    NOT_YOUR_TURN = "not_your_turn", "illegal", N_("It is not your turn. Wait for it.")
    WINDOW_OPEN = "window_open", "illegal", N_("The others are deciding. Wait for them.")
    PUT_BACK_FIRST = "put_back_first", "illegal", N_("Choose three cards to keep first.")
    NOT_PUTTING_BACK = "not_putting_back", "illegal", N_("Cook or end your turn first.")
    KEEP_THREE = "keep_three", "illegal", N_("Keep exactly three cards.")
    NOT_IN_HAND = "not_in_hand", "illegal", N_("Choose cards that you hold.")
    PAIR_USED = "pair_used", "illegal", N_("You have already discarded a pair this turn.")
    PROTEIN_USED = "protein_used", "illegal", N_("You have already discarded a protein this turn.")
    CAUGHT = "caught", "illegal", N_("You were caught: no more discards this turn.")
    PAIR_IS_TWO = "pair_is_two", "illegal", N_("A pair is two cards. Pick exactly two.")
    NOT_A_PROTEIN = "not_a_protein", "illegal", N_("Call it chicken, pork or shrimp.")
    NO_NOODLES = "no_noodles", "illegal", N_("A dish needs noodles.")
    TWO_OF_A_KIND = "two_of_a_kind", "illegal", N_("A dish cannot hold two of a kind.")
    DISH_TOO_SMALL = "dish_too_small", "illegal", N_("A dish needs at least three cards.")
    DISH_TOO_LARGE = "dish_too_large", "illegal", N_("A dish holds at most five cards.")
    NO_WINDOW = "no_window", "illegal", N_("There is nothing to taste. Wait for a discard.")
    OWN_DISCARD = "own_discard", "illegal", N_("That is your own discard.")
    CANNOT_TASTE = "cannot_taste", "illegal", N_("You need a card or 5 points to taste.")
    ANSWERED = "answered", "stale", N_("You have already answered this one.")


class Refusal(Exception):
    """A request that changes nothing. `detail` never holds a hidden card."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(f"{reason.text} {detail}".strip())
        self.reason = reason
