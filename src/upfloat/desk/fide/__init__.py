"""FIDE mode. `policy` is the table of all its warnings, and `enforcing` applies it."""
