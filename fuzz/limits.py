"""Try each stated limit at its edge and just past it, and each costly shape of input.

Each runs in a process of its own, under caps on memory and CPU time. Exits with 1 on a failure.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial

from fuzz.edges import LIMITS, MB, SHAPES, Job
from upfloat import InputError

_MEMORY = 2_000 * MB
_SECONDS_AT_A_LIMIT, _SECONDS_FOR_A_SHAPE = 60, 5


def _cases(heavy: bool) -> Iterator[tuple[str, Callable[[], Job], str, int]]:
    for name, limit in LIMITS.items():
        if heavy or not limit.is_heavy:
            at_edge = [(limit.most, "read")] * limit.is_tried_at_edge
            for size, due in (*at_edge, (limit.most + 1, "refused")):
                yield f"{name}: {size:,}", partial(limit.job, size), due, _SECONDS_AT_A_LIMIT
    for name, make in SHAPES.items():
        yield name, make, "", _SECONDS_FOR_A_SHAPE


def _attempt(make: Callable[[], Job], due: str, seconds: int) -> bool:
    job = make()
    start = time.process_time()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (int(start) + 1 + seconds,) * 2)
    try:
        job()
        outcome, said = "read", ""
    except InputError as error:
        outcome, said = "refused", error.problems[0]
    except Exception as error:
        outcome, said = "crashed", repr(error)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak // (MB if sys.platform == "darwin" else 1024)
    print(f"{time.process_time() - start:6.2f} s {megabytes:5} MB  {outcome:8}{said[:90]!a}")
    return outcome == due if due else outcome != "crashed"


def _in_own_process(make: Callable[[], Job], due: str, seconds: int) -> int:
    """Try a case with a temporary folder of its own, and return the status of its process."""
    with tempfile.TemporaryDirectory() as folder:
        if child := os.fork():
            return os.waitpid(child, 0)[1]
        is_right = False
        try:
            tempfile.tempdir = os.environ["UPFLOAT_HOME"] = folder
            is_right = _attempt(make, due, seconds)
        except BaseException:
            traceback.print_exc()
        finally:
            sys.stdout.flush()
            os._exit(not is_right)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fuzz.limits", description=__doc__)
    parser.add_argument("words", nargs="*", help="only the cases whose names hold one of these")
    parser.add_argument("--quick", action="store_true", help="leave out the largest inputs")
    options, failed = parser.parse_args(), []
    for name, *case in _cases(not options.quick):
        if options.words and not any(word in name for word in options.words):
            continue
        print(f"{name:50}", end="", flush=True)
        if status := _in_own_process(*case):
            failed.append(name)
        if os.WIFSIGNALED(status):
            print("stopped: out of time or memory")
    print(f"Failed: {'; '.join(failed)}" if failed else "All passed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
