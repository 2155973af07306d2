"""The big screen's own phrases, by group and key. It also uses the phone's."""

from stirfry.client.text.i18n import N_

GROUPS = {
    "tv": {
        "scan": N_("Scan to play"),
        "free": N_("free seat"),
        "locked": N_("table locked"),
        "sound_on": N_("Click for sound"),
        "sound_off": N_("Mute"),
        "enter": N_("Show the table"),
        "offline": N_("Looking for the table…"),
        "moved": N_("The table has moved"),
        "follow": N_("Follow it to whoever carries on:"),
        "tasted": N_("{name} tasted it."),
        "race": N_("{name} won the race by {seconds} s."),
        "rows": N_("{first} to {last} of {count}"),
        "bluff": N_("Bluff {number} of {count}"),
    },
}
