"""The commands: the only place that imports both the host and the client."""
