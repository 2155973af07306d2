"""What the screens show and what a player may do, with no Textual in it."""
