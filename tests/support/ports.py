"""Ports on loopback for the tests' own servers."""

import socket


def free_port():
    """Return a port on which nothing listens just now."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
