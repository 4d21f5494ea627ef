"""The list of players or teams: who is on it, with which number, and in which rounds."""
