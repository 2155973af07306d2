"""The Textual screens: they draw the model, and post what the player asks for."""
