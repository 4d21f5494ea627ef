"""Upfloat beside other engines, and against its targets.

Answers:  conformance, cross_check, system_peers, team_conformance, drop_in, tiebreaks,
          team_tiebreaks
Time:     speed, cliffs, systems, teams, standings, explain, forecast, desk, hall, printouts,
          rating_lists
Shared:   options, engines, launcher, stopwatch, report

Run each from the repository's root, as in `python -m benchmarks.speed --help`. They need Linux or
macOS.
"""
