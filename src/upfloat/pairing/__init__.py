"""The pairing systems, and what they share."""
