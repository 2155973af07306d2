"""What the host keeps on disk: journals, saves and its certificate."""
