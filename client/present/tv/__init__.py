"""The presenter's part for the big screen, which has no reader of its own and offers no action.

`whole.big_screen` turns a `Situation` into a `Screen`.

    scene     the shapes of what is shown
    counter   the players' faces and signs, and the board of those who wait or guess
    game      the stage during a game
    between   the stage between games
"""
