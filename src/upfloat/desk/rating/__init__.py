"""Where ratings come from, and the report by which an event is rated."""
