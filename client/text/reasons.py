"""Why one move is better than another. `server.coach.explain` chooses these and their figures."""

from stirfry.client.text.i18n import N_

# {move} is a phrase such as "Discarding your Pork first", and always begins its sentence.
REASONS = {
    # What was wrong with the move that was played
    "uncooked": N_("Ending the turn leaves a dish of {number} uncooked: {cards}."),
    "short": N_("{number} leaves you {other} short, so you need another dish anyway."),
    "emptied_0": N_("{number} leaves you {other} short, with no card to build the next dish on."),
    "emptied_1": N_("{number} leaves you {other} short, with one card to build the next dish on."),
    "emptied_2": N_("{number} leaves you {other} short, with two cards to build the next dish on."),
    "missed": N_("That dish misses the bullseye, so it uses up your cards and scores nothing."),
    "awkward": N_("That dish leaves exactly {number} to score, which few dishes make."),
    "gave_up": N_("That discard gives up your {cards}."),
    "caught": N_("That bluff is caught about {number_times} in 10, and then you draw nothing."),
    # Winning in this very turn
    "needed": N_("You need {number} to win."),
    "needed_exactly": N_("You need exactly {number} to win."),
    "wins_sure": N_("{move} wins the game on the spot."),
    "wins": N_("{move} wins this very turn about {number_times} in 10."),
    "wins_more": N_("{move} wins this very turn about {number_times} in 10, against {other}."),
    "threat": N_(
        "You can hardly wait: {name} needs {number}, and gets that in one turn about "
        "{other_times} in 10."
    ),
    # Close the kitchen
    "closes": N_("A dish of {number} closes the kitchen, and then the others get one more turn."),
    "last_turn": N_("This is your last turn, and you need {number} to catch {name}."),
    "beaten": N_("A dish of {number} is then beaten about {other_times} in 10."),
    "holds_sure": N_("{move} scores {number}, which nobody can beat."),
    "holds": N_("{move} scores {number}, which stays on top about {other_times} in 10."),
    "reaches": N_("{move} gets there about {number_times} in 10."),
    "reaches_more": N_("{move} gets there about {number_times} in 10, against {other}."),
    "waits": N_("{move} leaves the kitchen open, so that you can close it with a bigger lead."),
    # Points in this turn
    "points_sure_alone": N_("{move} is a sure {number}."),
    "points_sure_sure": N_("{move} scores {number} instead of {other}."),
    "points_sure_mean": N_("{move} is a sure {number}. The discard makes {other} on average."),
    "points_mean_alone": N_("{move} makes {number} this turn, on average."),
    "points_mean_sure": N_("{move} makes {number} this turn on average, instead of {other}."),
    "points_mean_mean": N_("{move} makes {number} this turn on average, against {other}."),
    # Cards
    "safe_discard": N_("{move} draws {number}, and no taste can hurt you."),
    "safe_dish": N_("{move} is a sure {number}."),
    "safe_end": N_("{move} keeps your cards, and gives nobody an extra one."),
    "order": N_("{move} shows you {number} new cards before you give up any others."),
    "draws_more": N_("{move} draws {number} cards instead of {other}."),
    "draws": N_("{move} draws {number} new cards."),
    "restocks": N_("{move} draws {number} new cards, for this turn's dish and the next."),
    "saves": N_("{move} keeps those cards for a bigger dish next turn."),
    "keep_noodles": N_("{move} holds on to Noodles, which every dish needs."),
    "keep_protein": N_("{move} holds on to a protein, which scores most or swaps for new cards."),
    "keep_pair": N_("{move} holds on to a true pair, which draws 3 at no risk."),
    # The advice is a bluff
    "vouched": N_(
        "You hold the only {claim}, so nobody can be sure of the lie: it gets through about "
        "{number_times} in 10."
    ),
    "gets_through": N_("The lie gets through about {number_times} in 10."),
    "long_shot": N_("That allows for being caught: the lie works about {number_times} in 10."),
    # The race
    "sooner": N_("You then need about {turns} more turns to finish, instead of {other_turns}."),
    "sooner_named": N_("{move} leaves you about {turns} turns from the finish, not {other_turns}."),
    "rival_needs": N_("{name} needs about {turns}."),
    # A rival's claim
    "often_true": N_("Such a claim is true about {number_times} in 10."),
    "may_be_true": N_("It may well be a lie, but it is true about {number_times} in 10."),
    "loses_hand": N_("Then a taste costs you your hand: {cards}."),
    "loses_points": N_("Then a taste costs you {number} points."),
    "set_back": N_("You would need about {turns} more turns to finish, instead of {other_turns}."),
    "sure_lie": N_("You have seen the only {claim}, so this is a lie, and a taste cannot fail."),
    "often_lie": N_("Such a claim is a lie about {number_times} in 10."),
    "stops_draw": N_("Catching it stops {name} from drawing {number}, and earns you a card."),
    "stops_win": N_("{name} needs only {other} to finish. Catching it stops a draw of {number}."),
    "little_to_lose": N_("A wrong taste costs you only one card: {cards}."),
    "only_fine": N_("You have no cards to lose, only {number} points."),
}
