"""Starting an event, and the rules that a section may have."""
