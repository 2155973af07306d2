"""The coach: hints during a game, a review after it, and practice. All use `hard`'s evaluator.

`service` answers a table's requests, and `coaching` a screen's. `review` follows a record with
`replay`, has `judge` price each decision, `explain` give the reasons and `fortune` measure luck.
None of those can reach the engine. `playout` and `practice` run it, on cards of their own dealing.
"""
