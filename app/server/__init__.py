"""The HTTP server and the Panel server."""
