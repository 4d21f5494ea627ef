"""The Standings tab."""
