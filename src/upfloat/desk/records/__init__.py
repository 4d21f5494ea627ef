"""What the desk keeps of an event beside its tournaments. Plain values, stored as facts."""
