"""A limit on the memory of this process, which ends when it is reached."""

import os
import sys
import threading
import time

OUT_OF_MEMORY = 77
"""The exit code."""


def limit_memory(most: int) -> None:
    """Let this process take at most so many bytes.

    Only Linux refuses more. Elsewhere a thread watches what has been taken.
    """
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            soft, hard = resource.getrlimit(resource.RLIMIT_AS)
            limit = most if soft == resource.RLIM_INFINITY else min(most, soft)
            resource.setrlimit(resource.RLIMIT_AS, (limit, hard))
            return
    threading.Thread(target=_watch, args=(most,), daemon=True).start()


def _watch(most: int) -> None:
    while _peak_bytes() <= most:
        time.sleep(0.005)
    os._exit(OUT_OF_MEMORY)


def _peak_bytes() -> int:
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS: two 32-bit numbers, then sizes, of which the peak is the first.
        counters, this_process = ctypes.create_string_buffer(128), ctypes.c_void_p(-1)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, counters, len(counters))
        return ctypes.c_size_t.from_buffer(counters, 8).value
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
