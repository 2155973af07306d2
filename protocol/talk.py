"""What the built-in bots say. A line travels as its id, for each reader to translate."""

from enum import StrEnum

from stirfry.protocol.refusals import N_


class Occasion(StrEnum):
    CAUGHT = "caught"  # Its lie was tasted.
    CATCHES = "catches"  # It tasted a lie.
    DOUBTED = "doubted"  # Its true claim was tasted.
    BURNT = "burnt"  # It tasted a true claim.
    AHEAD = "ahead"  # It has nearly won.
    BEHIND = "behind"  # Somebody else has.


# A line fits beside a seat: 30 columns at most, in any language. Add lines at the end of a list,
# as a line's place is part of its id.
CHARACTERS = {
    "Basil": {  # A grand head chef.
        Occasion.CAUGHT: [N_("I call it a reinterpretation."), N_("The menu had a misprint.")],
        Occasion.CATCHES: [N_("Not in my kitchen."), N_("Send it back. It's a fake.")],
        Occasion.DOUBTED: [N_("One does not doubt the chef."), N_("Critics. Always so hungry.")],
        Occasion.BURNT: [N_("I was merely being thorough."), N_("My palate is on holiday.")],
        Occasion.AHEAD: [N_("Do start polishing my star."), N_("And now, the final garnish.")],
        Occasion.BEHIND: [N_("Great cooking takes time."), N_("Fast food. How vulgar.")],
    },
    "Pepper": {  # A hothead.
        Occasion.CAUGHT: [N_("Who turned the lights on?!"), N_("Fine! FINE! It was a lie!")],
        Occasion.CATCHES: [N_("Ha! Roasted!"), N_("Liar, liar, wok on fire!")],
        Occasion.DOUBTED: [N_("Too hot for you?"), N_("Bite me again. I dare you.")],
        Occasion.BURNT: [N_("Argh! My tongue!"), N_("And I'd do it again!")],
        Occasion.AHEAD: [N_("Smell that? That's victory."), N_("Full flame! Stand back!")],
        Occasion.BEHIND: [N_("Somebody stop that wok!"), N_("That makes my oil boil.")],
    },
    "Sesame": {  # Small, sweet and sorry.
        Occasion.CAUGHT: [N_("Oops. Wrong card. Honest!"), N_("It was only a little fib.")],
        Occasion.CATCHES: [N_("Sorry! I only had a nibble."), N_("Open sesame! Oh, dear.")],
        Occasion.DOUBTED: [N_("But I told you the truth!"), N_("Aw. That looked expensive.")],
        Occasion.BURNT: [N_("Sorry I doubted you!"), N_("I'm toast.")],
        Occasion.AHEAD: [N_("Oh! Is that my score?"), N_("Small seed, big dinner!")],
        Occasion.BEHIND: [N_("Wait for me!"), N_("Save me a bite?")],
    },
    "Clove": {  # A weary detective.
        Occasion.CAUGHT: [N_("I want my lawyer."), N_("That card was planted.")],
        Occasion.CATCHES: [N_("Case closed."), N_("Something smelled fishy.")],
        Occasion.DOUBTED: [N_("You had no evidence."), N_("My alibi is delicious.")],
        Occasion.BURNT: [N_("Wrong suspect. It happens."), N_("The trail went cold.")],
        Occasion.AHEAD: [N_("One loose noodle to tie up."), N_("Time to wrap this up. To go.")],
        Occasion.BEHIND: [N_("The suspect is getting away."), N_("The sauce thickens.")],
    },
    "Anise": {  # A fortune teller.
        Occasion.CAUGHT: [N_("I did not foresee that."), N_("It was true in a past life.")],
        Occasion.CATCHES: [N_("The tea leaves told on you."), N_("It was written in the stars.")],
        Occasion.DOUBTED: [N_("The cards never lie. Today."), N_("That is karma, dear.")],
        Occasion.BURNT: [N_("My crystal ball steamed up."), N_("Mercury must be in the soup.")],
        Occasion.AHEAD: [N_("I see a feast in my future."), N_("The stars are lining up.")],
        Occasion.BEHIND: [N_("I sense a great upset."), N_("A bad omen, that score.")],
    },
}
BOT_NAMES = tuple(CHARACTERS)


def lines_for(name: str, occasion: Occasion) -> dict[str, str]:
    """What the bot of this name may say, in English, by id."""
    lines = CHARACTERS.get(name, {}).get(occasion, [])
    return {f"{name.lower()}.{occasion}.{number}": line for number, line in enumerate(lines, 1)}


LINES = {
    line_id: line
    for name in CHARACTERS
    for occasion in Occasion
    for line_id, line in lines_for(name, occasion).items()
}
