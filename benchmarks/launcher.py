"""Run `LIMIT COMMAND...`, and print its exit code, its seconds and its peak memory in bytes.

On Linux a child's peak memory starts at its parent's, so the parent must be as small as this.
"""

import os
import signal
import sys
import time

BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


def main() -> None:
    limit, *command = sys.argv[1:]
    start = time.perf_counter()
    child = os.posix_spawn(
        command[0], command, os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)]
    )
    signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, float(limit))
    _, status, usage = os.wait4(child, 0)
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    seconds = time.perf_counter() - start
    print(os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss * BYTES_PER_UNIT)


if __name__ == "__main__":
    main()
