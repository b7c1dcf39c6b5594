#!/usr/bin/env python3
"""Times `blobscope track` on videos, beside FFmpeg decoding them and OpenCV doing the same work.

    whole_commands.py BLOBSCOPE VIDEO... [--opencv] [--rounds N]

Each figure is the best of the rounds, in seconds for the whole process.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

OPENCV_PROGRAM = """
import sys, cv2
video, model = cv2.VideoCapture(sys.argv[1]), cv2.createBackgroundSubtractorMOG2(detectShadows=False)
square = cv2.getStructuringElement(cv2.MORPH_RECT, (3, 3))
while (frame := video.read()[1]) is not None:
    mask = model.apply(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))
    cv2.connectedComponentsWithStats(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, square))
"""


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdin=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("videos", nargs="+")
    parser.add_argument("--opencv", action="store_true")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as work:
        for video in args.videos:
            track = [args.program, "track", video, "--overwrite", "--blobs", f"{work}/blobs.csv"]
            jobs = {
                "ffmpeg": ["ffmpeg", "-v", "error", "-i", video, "-an", "-f", "null", "-"],
                "track": track,
                "recording": [*track, "--record", f"{work}/run.blobs"],
                "raw": [*track, "--preset", "raw"],
            }
            if args.opencv:
                jobs["opencv"] = [sys.executable, "-c", OPENCV_PROGRAM, video]
            rounds = [{name: measure(job) for name, job in jobs.items()} for _ in range(args.rounds)]
            times = "  ".join(f"{name} {min(each[name][0] for each in rounds):.2f}" for name in jobs)
            print(f"{Path(video).name}: {times}  peak {rounds[-1]['track'][1]:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
