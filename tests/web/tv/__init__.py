"""The page at /tv."""
