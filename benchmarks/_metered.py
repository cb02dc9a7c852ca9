"""Runs a command, and then prints its seconds and its peak memory in MiB.

A child's peak starts from its parent's size, so the parent must be as small as this one.
"""

import os
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    print(f"\n{time.perf_counter() - start} {usage.ru_maxrss / unit}")
    sys.exit(os.waitstatus_to_exitcode(status))
