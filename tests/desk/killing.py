"""Kill the server at random moments while results come in, and look at the file after each.

Prints the kills, the results acknowledged, and the kills that fell within a write.
"""

import http.client
import json
import os
import random
import signal
import socket
import sqlite3
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.folder import Folder
from upfloat.web.app import create_app

RESULTS = ("1-0", "0-1", "1/2-1/2", "+-")


def fork_server(config):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not (child := os.fork()):
            uvicorn.Server(config).run([listener])
            os._exit(1)
        return child, listener.getsockname()[1]


def enter_until_killed(config, state, rng):
    """The results by White that the file may now have, and how many were acknowledged."""
    games = state.event.sections[0].tournament.round(1).games
    allowed, revision = {game.white: {game.result} for game in games}, state.revision
    child, port = fork_server(config)
    killer = threading.Timer(rng.uniform(0, 0.03), os.kill, (child, signal.SIGKILL))
    connection = http.client.HTTPConnection("127.0.0.1", port)
    with closing(connection), suppress(OSError, http.client.HTTPException):
        while True:
            white, black, *_ = rng.choice(games)
            result = rng.choice([it for it in RESULTS if it not in allowed[white]])
            name = "enter-result" if allowed[white] == {"*"} else "correct-result"
            do = {"action": name, "round": 1, "white": white, "black": black, "result": result}
            allowed[white].add(result)  # until it is answered, either will do
            body, kind = {"do": do, "revision": revision}, {"Content-Type": "application/json"}
            connection.request("POST", "/api/events/test-open/actions", json.dumps(body), kind)
            revision = json.load(connection.getresponse())["revision"]
            allowed[white] = {result}
            if revision == state.revision + 1:
                killer.start()
    killer.join()
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    return allowed, revision - state.revision


def main(place, kills):
    file, rng = stored(Folder(place), event(40)), random.Random(1)
    Arbiter(file).start_round()
    config = uvicorn.Config(create_app(Folder(place)), log_config=None, lifespan="off")
    config.load()
    state, acknowledged, in_a_write = file.state(), 0, 0
    for _ in range(kills):
        allowed, count = enter_until_killed(config, state, rng)
        acknowledged += count
        in_a_write += Path(f"{file.path}-journal").exists()
        before, state = state, EventFile(file.path).state()
        assert state.revision - before.revision in (count, count + 1)
        for game in state.event.sections[0].tournament.round(1).games:
            assert game.result in allowed[game.white]
        with closing(sqlite3.connect(file.path)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            [(entries,)] = connection.execute("SELECT count(DISTINCT revision) FROM changes")
        assert entries == state.revision
    print(kills, acknowledged, in_a_write)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
