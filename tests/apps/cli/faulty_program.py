"""An outside player for tests: `faulty_program.py FAULT FOLDER`. It speaks either protocol.

It starts with `-S` and imports little, to be quick. In FOLDER it leaves an empty file named by the
id of each of its processes.
"""

import os
import sys
import time

FAULT, FOLDER = sys.argv[1:]


def register(process):
    os.close(os.open(f"{FOLDER}/{process}", os.O_CREAT))


def leave_a_child(*, in_its_own_session):
    if sys.platform == "win32":
        import subprocess

        sleep = [sys.executable, "-S", "-c", "import time; time.sleep(100)"]
        register(subprocess.Popen(sleep, stdout=sys.stdout, stderr=sys.stderr).pid)
        return
    if child := os.fork():
        register(child)
        return
    if in_its_own_session:
        os.setsid()
    time.sleep(100)
    os._exit(0)


def move(prefix, usual):
    if FAULT == "crash":
        leave_a_child(in_its_own_session=False)  # It keeps the pipes open.
        sys.exit("out of ideas")
    if FAULT == "hang":
        leave_a_child(in_its_own_session=True)
        time.sleep(100)
    while FAULT == "chatter":
        print("info string thinking", flush=True)
    print(prefix + ("resign" if FAULT in ("nonsense", "once") else usual), flush=True)


register(os.getpid())
is_first_start = len(os.listdir(FOLDER)) == 1  # noqa: PTH208
if FAULT == "broken" or (FAULT == "once" and not is_first_start):
    sys.exit("no such file")
if FAULT == "mute":
    time.sleep(100)
for line in sys.stdin:
    command = line.split()[0]
    if command in ("ugi", "isready"):
        print({"ugi": "ugiok", "isready": "readyok"}[command], flush=True)
    elif command == "go":
        move("bestmove ", "5-5")
    elif line.strip().isdigit():
        offered = [next(sys.stdin).strip() for _ in range(int(line))]
        move("", "4 4" if FAULT == "stubborn" else offered[0])
