"""Seconds of a recording that `kill -9` loses. Standard output is the witness of when each frame was known.

kill_loss.py PROGRAM [KILLS]
"""

import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path


def seconds_lost(program: str, path: Path, chance: random.Random) -> float:
    pace = chance.choice([["--realtime"], []])
    command = [program, "track", "demo", "--preset", "raw", *pace, "--record", str(path), "--blobs", "-"]
    known_at: dict[bytes, float] = {}
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:

        def watch() -> None:
            for line in process.stdout or []:
                known_at.setdefault(line.split(b",")[0], time.monotonic())

        watcher = threading.Thread(target=watch)
        watcher.start()
        while not path.exists() and process.poll() is None:
            time.sleep(0.01)
        time.sleep(chance.uniform(0, 1.5))
        killed_at = time.monotonic()
        process.kill()
        watcher.join()
    with closing(sqlite3.connect(path)) as recording:
        (kept,) = recording.execute("SELECT count(*) FROM frames").fetchone()
    return max(killed_at - known_at.get(b"%d" % kept, killed_at), 0)


def main() -> None:
    kills = int(sys.argv[2]) if len(sys.argv) > 2 else 40
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        losses = [seconds_lost(sys.argv[1], Path(folder, f"{kill}.blobs"), chance) for kill in range(kills)]
    print(f"{kills} kills: median loss {statistics.median(losses):.3f} s, largest {max(losses):.3f} s")


if __name__ == "__main__":
    main()
