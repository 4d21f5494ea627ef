"""The limits of size that every door enforces."""

MOST_PLAYERS = 1_000_000
MOST_ROUNDS = 999
HIGHEST_RATING = 9_999
LONGEST_TEXT = 1_000
MOST_POINTS = 1_000
