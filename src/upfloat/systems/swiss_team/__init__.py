"""The swiss_team system."""
