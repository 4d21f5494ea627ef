"""The program, for `python -m upfloat`."""

from upfloat.cli import run

if __name__ == "__main__":
    run()
