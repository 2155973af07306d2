"""The page that phones play on, and what it is told of the rules and the wording."""
