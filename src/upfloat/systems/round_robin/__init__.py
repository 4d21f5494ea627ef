"""The round_robin system."""
