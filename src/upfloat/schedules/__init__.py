"""Fixed schedules: who meets whom in a round robin, a knockout and a match of two games."""
