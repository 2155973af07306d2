"""The browsers' way in: HTTP and the WebSocket."""
