"""The widgets of the table. Each is given the `Play`, and has a `redraw` that looks at it."""
