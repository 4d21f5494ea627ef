"""The desk in a browser. It parses, calls the desk or the library, and renders; it has no rules."""
