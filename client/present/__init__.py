"""The presenter decides, once for every screen, what a player reads and what they are offered.

`whole.present` turns a `Situation` into a `Scene`. It is pure: no sockets, no clock and no Textual.
The terminal calls it, and the host calls it for each page. Screens only lay a scene out.

    scene, blocks   the shapes of what is shown
    situation       what one reader knows of the table
    game            a game in progress: its `seats`, `stage`, `prompt`, `moves` and `tips`
    lobby           the time between games: `people`, `house_rules`, `recap` and `evening`
    actions         what can be done besides playing cards, and the menu that holds it
    news, alerts    what has just happened, and what cannot wait
    replay, story   a finished game step by step, and the facts of its record; `past` lists them
    lesson, guide   the guided game's script, and what to tap in it
    panels          what a page opens on request

Every function here but `present` words its text in the current language: see `i18n.speaking`.
"""
