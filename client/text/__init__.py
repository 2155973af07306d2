"""What a player reads, in their language. The terminal and the phone share it."""
