"""The coach: hints during a game, and a review after it. Both use the `hard` bot's evaluator.

`service` answers a table's requests. `review` follows a record with `replay`, has `judge` price
each decision and `fortune` measure chances and luck, and has `explain` choose the sentences.
"""
