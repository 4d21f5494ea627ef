"""What follows from the results: tables, ties, prizes and forecasts."""
