"""What the solvers of the pairing systems share."""
