"""The pages that are about all the sections of an event together."""
