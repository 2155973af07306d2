"""Reaching a table across the network, and staying at it."""
