#!/usr/bin/env python3
"""Loops a small video with recording and TUIO on, and prints memory, descriptors and time a frame as it goes.

soak.py BLOBSCOPE VIDEO [--frames N] [--device TEXT]
"""

import argparse
import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path


def frames_recorded(recording: Path) -> int:
    with closing(sqlite3.connect(f"{recording.as_uri()}?mode=ro", uri=True)) as database:
        return database.execute("SELECT coalesce(max(frame), 0) FROM frames").fetchone()[0]


def resident_megabytes(pid: int) -> float:
    return sum(map(int, re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("video")
    parser.add_argument("--frames", type=int, default=1_000_000)
    parser.add_argument("--device", default="")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as work, socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        recording = Path(work, "soak.blobs")
        process = subprocess.Popen(
            [
                args.program,
                "track",
                args.video,
                "--loop",
                "--frames",
                str(args.frames),
                "--device",
                args.device,
                "--record",
                str(recording),
                "--tuio",
                f"127.0.0.1:{receiver.getsockname()[1]}",
            ]
        )
        reported, reported_at = 0, time.perf_counter()
        while True:
            time.sleep(2)
            if process.poll() is not None:
                sys.exit(process.returncode)
            frames, now = frames_recorded(recording) if recording.exists() else 0, time.perf_counter()
            if frames - reported >= args.frames / 10:
                print(
                    f"frame {frames}: {resident_megabytes(process.pid):.1f} MB, "
                    f"{len(os.listdir(f'/proc/{process.pid}/fd'))} descriptors, "
                    f"{1e6 * (now - reported_at) / (frames - reported):.0f} us a frame",
                    flush=True,
                )
                reported, reported_at = frames, now


if __name__ == "__main__":
    main()
