"""The Textual screens: they draw a view and post a move."""
