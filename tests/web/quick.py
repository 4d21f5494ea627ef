"""What the quick page's tests share: the command line's answer, to hold the page to."""

import json
from contextlib import redirect_stderr
from io import StringIO

from upfloat.cli import main

NAMES = "Zoë Müller\nJosé Núñez\nŁukasz Żak\nÅsa Öberg\nЮлия\nمريم\n李雷\nO'Neil\nDvořák"
RATED = "".join(f"{name}, {1400 + 97 * (n * 4 % 9)}\n" for n, name in enumerate(NAMES.split("\n")))


def paired_by_command(folder, players, results, system, rounds=""):
    """The names on each board, or None if it pairs nothing."""
    lists, answer = {"players": players, "results": results}, folder / "answer.json"
    words = ["pair", "--system", system, "-o", str(answer), *(["--rounds", rounds] * bool(rounds))]
    for name, text in lists.items():
        (folder / name).write_text(text, "utf-8")
        words += [f"--{name}", text if text.isdecimal() else str(folder / name)]
    with redirect_stderr(StringIO()):
        if main(words):
            return None
    boards = json.loads(answer.read_text("utf-8"))["boards"]
    return [name for it in boards for name in (it["white"]["name"], it["black"]["name"])]


def on_boards(page, part="coming"):
    shown = page.locator(f"#{part} .boards bdi").all_text_contents()
    return [name.strip("\u2068\u2069") for name in shown]
