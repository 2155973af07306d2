"""Whatever is offered is accepted, and whatever is withheld is refused for the reason given."""

from collections import Counter
from unittest.mock import Mock

from msgspec.structs import replace

from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card
from stirfry.protocol.permissions import in_charge, why_not
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import HAND
from tests.server.test_any_order import Crowd

UNTARGETED = (
    wire.DiscardPair(0, ()),
    wire.DiscardProtein(0, Card.PORK, Card.PORK),
    *(kind(0, ()) for kind in (wire.Cook, wire.PutBack)),
    *(kind(0) for kind in (wire.EndTurn, wire.Challenge, wire.Pass)),
    *(kind(on=True) for kind in (wire.AutoPass, wire.Ready, wire.Sit)),
    *(kind() for kind in (wire.AskHint, wire.Nudge, wire.GoOn, wire.Start, wire.MakeWay)),
    *(
        wire.PauseGame(),
        wire.Abandon(),
        wire.ClearQueue(),
        wire.AddBot("normal"),
        wire.Sit(on=False),
    ),
    *(wire.Configure(), wire.Configure(match=0)),
    *(wire.Configure(locked=locked) for locked in (True, False)),
)


def requests(view, room):
    players = [player.name for player in view.players]
    yield from UNTARGETED
    yield from map(wire.AskSeat, filter(None, (*players, room.namesake)))
    if in_charge(view, room):
        yield from (wire.MoveSeat(name, 0) for name in players)
        yield from map(wire.Kick, (*room.queue, *room.watchers))
        yield from (wire.AnswerSeat(asking.name, approve=True) for asking in room.requests)


def candidates(view, room):
    """All that a screen might offer, with real cards, and some that it offers only the owner."""
    found = list(requests(view, room))
    for player in view.players:
        found += [wire.Kick(player.name), wire.StandIn(player.name)]
    hand, dish = view.hand, view.best_dish()
    with_cards = {
        wire.DiscardPair: len(hand) > 1 and {"cards": hand[:2]},
        wire.DiscardProtein: hand and {"card": hand[0]},
        wire.Cook: dish and {"cards": dish},
        wire.PutBack: {"cards": hand[HAND:]},
    }
    for request in found:
        if not isinstance(request, wire.Move):
            yield request
        elif cards := with_cards.get(type(request), {"rev": 0}):
            yield replace(request, **cards | {"rev": view.rev})


def answer_to(ear, request):
    refusals, send = [], ear.guest.send

    def listen(message):
        if isinstance(message, wire.Refused) and message.code != "kicked":
            refusals.append(message.reason)
        send(message)

    ear.guest.send = listen
    ear.ask(request)
    ear.guest.send = send
    return refusals[0] if refusals else None


def try_one(crowd, seen):
    """Send one request, preferring the kinds and answers that have been seen least."""
    crowd.table.tick()
    crowd.table.post()  # Watchers hear of each other's arrival up to a second late.
    people = crowd.people
    in_charge = [ear for ear in people if ear.room.you in (ear.room.owner, ear.room.rescuer)]
    ear = crowd.rng.choice(people + in_charge)
    view, room = ear.view, ear.room

    def case(request):
        return type(request), why_not(request, view, room)

    found = list(candidates(view, room))
    (request,) = crowd.rng.choices(found, [1 / (1 + seen[case(each)]) for each in found])
    expected, answer = why_not(request, view, room), answer_to(ear, request)
    seen[case(request)] += 1
    if expected is None and answer in (Reason.JUST_NUDGED, Reason.ANSWERED):
        return  # No view shows a recent nudge, or a challenge that is still in the race.
    assert answer == expected, f"{request}\n{view}\n{room}"


def evening(seed, seen):
    crowd = Crowd(seed)
    crowd.table._coach = Mock()
    steps = [
        crowd.join,
        crowd.drop,
        crowd.wait,
        crowd.play,
        crowd.ask,
        lambda: try_one(crowd, seen),
    ]
    for step in crowd.rng.choices(steps, [8, 5, 2, 12, 13, 60], k=400):
        (step if crowd.people else crowd.join)()


def test_the_host_answers_as_the_permissions_say():
    accepted = wire.Kick, wire.AskSeat, wire.Start, wire.StandIn, wire.GoOn, wire.Challenge
    wanted = {(kind, None) for kind in accepted} | {
        (wire.Kick, Reason.ONLY_ACTING),
        (wire.Kick, Reason.KEEPS_SEAT),
        (wire.Start, Reason.TOO_FEW),
        (wire.AskSeat, Reason.NOT_VACANT),
    }
    seen = Counter()
    for seed in range(40):
        evening(seed, seen)
        if seed >= 5 and wanted <= seen.keys():
            break
    assert wanted <= seen.keys()
