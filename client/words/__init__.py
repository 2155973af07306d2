"""Wording that the terminal and the phone share. No widgets."""
