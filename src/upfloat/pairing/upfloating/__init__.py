"""What the systems share whose brackets pull players up: Dubov and Double-Swiss.

Nothing here knows more than a field of cards, and a system's criteria as rows.
"""
