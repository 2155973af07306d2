"""Connections: finding the host, TLS, sessions and their limits."""
