"""What phones and the projector can reach. A module here may have `ROUTES`."""
