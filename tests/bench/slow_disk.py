"""How late TUIO frames arrive while recordings start and stop on a slow disk.

    slow_disk.py PROGRAM [SYNC_MILLISECONDS]

The demo plays at 30 fps, and remote control records for 2 s in every 5. Each sync of a recording is made slow by
slow_disk.c. A frame's delay is the time from when it was due until its packet arrives, less that of the quickest frame.
A program that falls behind by 250 ms takes up its pace anew, so the longest gap between two frames is given too.
"""

import os
import socket
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

RATE = 30
ROUNDS = 6


def receive(program: str, sync_milliseconds: str, records: bool) -> tuple[list[float], int]:
    """When each frame arrived, and how many recordings were made."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(type=socket.SOCK_DGRAM) as client:
        library = Path(folder, "slow_disk.so")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c")], check=True)
        client.bind(("127.0.0.1", 0))
        client.settimeout(60)
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            control = probe.getsockname()
        command = [program, "track", "demo", "--realtime", "--record-folder", folder, "--control", str(control[1])]
        command += ["--tuio", f"127.0.0.1:{client.getsockname()[1]}"]
        slow = {"LD_PRELOAD": str(library), "SLOW_DISK_FOLDER": folder, "SLOW_DISK_MS": sync_milliseconds}
        arrivals: dict[int, float] = {}
        with subprocess.Popen(command, env=os.environ | slow) as process:
            try:
                while len(arrivals) < (1 + 5 * ROUNDS) * RATE:
                    packet = client.recv(2048)
                    (frame,) = struct.unpack(">i", packet[-4:])  # a bundle ends with its fseq
                    if not packet.startswith(b"#bundle") or frame < 0 or frame in arrivals:
                        continue
                    arrivals[frame] = time.monotonic()
                    on = {RATE: 1, 3 * RATE: 0}.get(len(arrivals) % (5 * RATE))
                    if records and on is not None and len(arrivals) < 5 * ROUNDS * RATE:
                        client.sendto(b"/blobscope/record\0\0\0,i\0\0" + struct.pack(">i", on), control)
            finally:
                process.terminate()
        return list(arrivals.values()), len(list(Path(folder).glob("*.blobs")))


def delays(arrivals: list[float]) -> list[float]:
    """A frame is due one period after the last was, but never after it has arrived or 250 ms before."""
    due = arrivals[0]
    late = []
    for arrival in arrivals[1:]:
        due = min(due + 1 / RATE, arrival)
        late.append(arrival - due)
        if late[-1] > 0.25:
            due = arrival
    return late


def main() -> None:
    sync_milliseconds = sys.argv[2] if len(sys.argv) > 2 else "200"
    for records in (False, True):
        arrivals, recordings = receive(sys.argv[1], sync_milliseconds, records)
        steady = arrivals[RATE // 2 :]
        p50, p99 = 1000 * np.percentile(delays(steady), [50, 99])
        gap = 1000 * np.diff(steady).max()
        print(f"{recordings} recordings: delay p50 {p50:.1f} ms, p99 {p99:.1f} ms; longest gap {gap:.0f} ms")


if __name__ == "__main__":
    main()
