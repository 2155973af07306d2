"""The last phrase that is asked for by a key."""

from stirfry.client.text.i18n import _


def say(_key: str) -> str:
    return _("That password is wrong. Ask the host for it again.")
