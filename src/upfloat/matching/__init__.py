"""Graph matching. Nothing here knows about chess."""
