"""The computer's players. Like a person, they get views and events, and never the game's state."""
