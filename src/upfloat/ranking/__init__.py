"""Standings, ratings, title norms and prizes: what the results are worth."""
