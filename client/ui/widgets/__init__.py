"""The widgets. Each draws what it is given, and posts messages."""
