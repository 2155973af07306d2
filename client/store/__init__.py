"""What this machine remembers: settings, seat tokens and finished games."""
