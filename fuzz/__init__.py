"""Bad input, tried by machine. Run each from the repository's root, on Linux or macOS.

`python -m fuzz` mutates files, `fuzz.limits` tries the stated limits, and `fuzz.api` the JSON API.
"""
