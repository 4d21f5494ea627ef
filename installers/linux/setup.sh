#!/bin/sh
# Installs or removes Upfloat for this user. It does what its name says: install, or uninstall.
script=$(readlink -f "$0")
exec "$(dirname "$script")/python" "$(dirname "$script")/../setup.py" "$(basename "$script")"
