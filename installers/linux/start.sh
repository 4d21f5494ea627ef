#!/bin/sh
# Starts the desk from the menu or for a file. With no terminal, a failure is shown in a window.
here=$(dirname "$(readlink -f "$0")")
[ -t 2 ] && exec "$here/upfloat" serve "$@"

report=$(mktemp --suffix=.txt) || exec "$here/upfloat" serve "$@"
"$here/upfloat" serve "$@" 2>"$report"
status=$?
if [ "$status" -ne 0 ]; then
    said=$(printf 'Upfloat could not continue. The exit code was %s.\n\n' "$status"; tail -n 12 "$report")
    printf '%s\n' "$said" | tee "$report" >&2
    if command -v zenity >/dev/null; then
        zenity --error --no-markup --title=Upfloat --text="$said"
    elif command -v kdialog >/dev/null; then
        kdialog --title Upfloat --error "$said"
    else
        xdg-open "$report"
        exit "$status" # and leave the file, which the editor may not have read yet
    fi
fi
rm -f "$report"
exit "$status"
