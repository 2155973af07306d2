"""The computer's players. They get what a person gets: views and events, never the state."""
