"""Tables for people, each defined once."""
