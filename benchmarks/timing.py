"""Times whole processes, taking turns so that a slow moment of the machine falls on all alike."""

import compileall
import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median_low

NPREC = [sys.executable, "-m", "nprec_sql"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float  # peak resident memory


def run_once(command, timeout):
    """None if it fails, or is stopped at the timeout."""
    # A process inherits its parent's peak memory, so a small parent is started for it.
    words = [sys.executable, __file__, timeout, *command]
    figures = subprocess.check_output([str(word) for word in words]).split()
    return Timing(*map(float, figures)) if figures else None


def _measure(command, timeout):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    watchdog = threading.Timer(timeout, process.kill)
    watchdog.start()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    watchdog.cancel()
    return [] if process.returncode else [time.perf_counter() - start, usage.ru_maxrss / 1024]


def race(commands, rounds=3, timeout=120, slow=10, before_each=None):
    """The median time of each named command. One that takes `slow` seconds is run only twice.

    Once would not do, since the first run may be slow only because its files were not cached.
    """
    # pip compiles what it installs, as it has the peers, but not an editable checkout.
    compileall.compile_dir(Path(__file__).parents[1] / "nprec_sql", quiet=1)
    runs = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            done = runs[name]
            if all(done) and (len(done) < 2 or min(run.seconds for run in done) < slow):
                if before_each:
                    before_each()
                done.append(run_once(command, timeout))
    return {
        name: Timing(median_low(run.seconds for run in done), max(run.megabytes for run in done))
        if all(done)
        else None
        for name, done in runs.items()
    }


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells):
    print_row(*cells)
    print("|---" * len(cells) + "|")


if __name__ == "__main__":
    print(*_measure(sys.argv[2:], timeout=float(sys.argv[1])))
