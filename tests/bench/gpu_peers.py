"""Run detect_label_bench and add CUB, NPP and CuPy, timed on the same pictures. Needs nvcc and CuPy.

python3 tests/bench/gpu_peers.py build/detect_label_bench [ITS OPTIONS]
"""

import csv
import ctypes
import importlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Only a CUDA machine has these, so type checkers are not asked to find them.
cupy = importlib.import_module("cupy")
ndimage = importlib.import_module("cupyx.scipy.ndimage")

THRESHOLD = 128
Timer = Callable[[ctypes.CDLL, Any], dict[str, float]]


def median_microseconds(call: Callable[[], object]) -> float:
    """By the same rule as timing.hpp."""
    call()
    call()
    times: list[float] = []
    end = time.perf_counter() + 0.04
    while len(times) < 5 or time.perf_counter() < end:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return round(statistics.median(times) * 1e6, 1)


def time_cupy(call: Callable[[], object]) -> float:
    return median_microseconds(lambda: (call(), cupy.cuda.Stream.null.synchronize()))


def time_native(function: Callable[..., int], *arguments: Any) -> float:
    plain = [ctypes.c_void_p(a.data.ptr) if isinstance(a, cupy.ndarray) else a for a in arguments]
    cupy.cuda.Stream.null.synchronize()
    if status := function(*plain):
        sys.exit(f"{function.__name__} failed with {status}")
    return median_microseconds(lambda: function(*plain))


def time_compaction(native: ctypes.CDLL, luma: Any) -> dict[str, float]:
    indices, count, scratch = (cupy.empty(size, cupy.int32) for size in (luma.size, 1, luma.size))
    room = ctypes.c_size_t(scratch.nbytes)
    return {
        "cub": time_native(native.cubSelect, luma, luma.size, indices, count, scratch, room),
        "cupy": time_cupy(lambda: cupy.flatnonzero(luma < THRESHOLD)),
    }


def time_labelling(native: ctypes.CDLL, luma: Any) -> dict[str, float]:
    """Labels only, left on the device; NPP is even spared the threshold."""
    height, width = luma.shape
    mask = (luma < THRESHOLD).astype(cupy.uint8)
    labels, scratch = (cupy.empty(size, cupy.uint32) for size in (luma.size, 4 * luma.size))
    neighbours = [[1] * 3] * 3
    return {
        "npp": time_native(native.nppLabel, mask, width, height, labels, scratch),
        "cupy": time_cupy(lambda: ndimage.label(luma < THRESHOLD, neighbours)),
    }


def build_native(folder: Path) -> ctypes.CDLL:
    source, library = Path(__file__).with_suffix(".cu"), folder / "peers.so"
    flags = ["-O3", "-arch=native", "-shared", "-Xcompiler=-fPIC", "-lnppif", "-lnppc"]
    subprocess.run(["nvcc", source, "-o", library, *flags], check=True)
    return ctypes.CDLL(str(library))


def print_table(command: list[str], timer: Timer, native: ctypes.CDLL, folder: Path) -> None:
    lines = subprocess.check_output([*command, "--save", str(folder)], text=True).splitlines()
    rows: list[dict[str, object]] = []
    for row in csv.DictReader(lines):
        picture = folder / f"{row['width']},{row['height']},{row['scene']}"
        luma = cupy.fromfile(picture, cupy.uint8).reshape(int(row["height"]), int(row["width"]))
        rows.append({**row, **timer(native, luma)})
    if rows:
        table = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
        table.writeheader()
        table.writerows(rows)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    program, *options = sys.argv[1:]
    with tempfile.TemporaryDirectory() as work:
        native = build_native(Path(work))
        print_table([program, "compact", *options], time_compaction, native, Path(work))
        print_table([program, "label", *options], time_labelling, native, Path(work))


if __name__ == "__main__":
    main()
