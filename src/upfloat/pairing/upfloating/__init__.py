"""What the systems share whose brackets pull players up: C.04.4.1, C.04.5 and C.04.6.

Nothing here knows more than a field of cards, and a system's criteria as rows.
"""
