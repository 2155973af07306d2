"""The whole scene."""

from stirfry.client.present.alerts import alerts
from stirfry.client.present.game import game
from stirfry.client.present.invitation import successors
from stirfry.client.present.lobby import lobby
from stirfry.client.present.scene import Scene
from stirfry.client.present.situation import Situation
from stirfry.client.text.game import EVENTS
from stirfry.client.text.i18n import _, speaking
from stirfry.protocol.view import Phase


def present(now: Situation, language: str) -> Scene:
    view, room = now.view, now.room
    with speaking(language):
        heirs = successors(now)
        handed_over = _(EVENTS["moved_handed"]) if heirs else ""
        return Scene(
            room.you,
            None if view.phase is Phase.LOBBY else game(now),
            None if view.playing else lobby(now),
            alerts(now),
            expected=view.seat is not None or room.queued > 0,
            heirs=heirs,
            held=view.hand_for_heir(now.log) if heirs else (),
            handed_over=handed_over
            and handed_over.format(handed_by=now.name(room.hosting or ""), name=heirs[0].name),
        )
