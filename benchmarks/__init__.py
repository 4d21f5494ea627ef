"""Upfloat beside other engines: `conformance` for the answers, `speed` and `cliffs` for the time.

Run each from the repository's root, as in `python -m benchmarks.speed --help`. They need Linux or
macOS.
"""
