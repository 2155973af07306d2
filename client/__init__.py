"""What runs on each player's machine."""
