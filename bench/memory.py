"""The peak memory of a bare interpreter that runs some code."""

from bench.processes import NATIVE, output_of
from bench.rows import PYTHON

# On Linux `ru_maxrss` starts at the parent's size, which would hide a small child's.
_PRINT_PEAK_BYTES = """
import sys
if sys.platform == "linux":
    with open("/proc/self/status") as status:
        print(next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM")))
else:
    import resource
    unit = 1 if sys.platform == "darwin" else 1024
    print(unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def peak_bytes(code: str, environment: dict[str, str] = NATIVE) -> int:
    return int(output_of([PYTHON.get(), "-c", code + _PRINT_PEAK_BYTES], environment))
