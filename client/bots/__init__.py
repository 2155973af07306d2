"""A bot that somebody wrote, as a guest at a table."""
