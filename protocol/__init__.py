"""What host and client agree on. No I/O, and no import of either side."""
