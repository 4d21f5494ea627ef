"""The authorities whose certificates Upfloat trusts when it connects to a server."""

import ssl

import certifi


def trusted_roots() -> ssl.SSLContext:
    """Return the system's roots with Mozilla's, since a fresh Windows or macOS may lack some."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
