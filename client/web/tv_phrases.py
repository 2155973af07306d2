"""The words that the big screen needs without the host. It also uses the phone's."""

from stirfry.client.text.i18n import N_

GROUPS = {
    "tv": {
        "sound_on": N_("Click for sound"),
        "sound_off": N_("Mute"),
        "enter": N_("Show the table"),
        "offline": N_("Looking for the table…"),
        "moved": N_("The table has moved"),
        "follow": N_("Follow it to whoever carries on:"),
        "refused": N_("This screen was not let in"),
        "trying": N_("It keeps trying by itself."),
    },
}
