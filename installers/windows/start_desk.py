"""What Upfloat.exe runs: `upfloat serve`, with its errors written to a file for a message box.

The first argument is that file, and the others are those of `serve`. It is run by pythonw.exe,
which has no console. Child processes use the same program, so they open no window either.
"""

import os
import sys

if __name__ == "__main__":
    report, *arguments = sys.argv[1:]
    sys.stderr = open(report, "w", buffering=1, encoding="utf-16-le", errors="replace")  # noqa: SIM115
    from upfloat.cli import main  # only now, so that a damaged installation is reported too

    os._exit(main(["serve", *arguments]))
