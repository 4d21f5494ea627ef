"""The team records of a TRF. Nothing here is imported for a file without teams."""
