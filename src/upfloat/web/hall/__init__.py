"""What phones and the projector can reach."""
