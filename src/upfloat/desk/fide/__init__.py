"""FIDE mode. `policy` is the table of all its warnings, and `judging` applies it."""
