from upfloat.cli import run

run()
