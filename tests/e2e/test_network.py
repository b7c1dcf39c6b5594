"""TUIO, OSC, remote control and the watchdog, as other people's programs see them over loopback."""

import json
import os
import runpy
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, refusal, run, wait_for, write_video

EXAMPLE = ROOT / "docs/examples/osc_receiver.py"
read_messages = runpy.run_path(str(EXAMPLE))["read_messages"]

WIDTH, HEIGHT, SIDE, TRAVEL = 640, 480, 12, 6
PLAIN = ["--mode", "level", "--polarity", "dark", "--threshold", 128, "--min-area", 0, "--close", 0]
PLAIN += ["--confirm-time", 0, "--hidden-time", 0, "--smoothing", 0, "--join-fragments=false"]
QT_PRESSED, QT_RELEASED = 1, 8


def squares(count):
    """A clip in which squares come, move right, rest and go; and where the first 200 start and rest."""
    cells = np.random.default_rng(1).permutation(300)[:count]
    corners = np.column_stack([cells % 20 * 31 + 5, cells // 20 * 31 + 5])
    frames = np.full((18, HEIGHT, WIDTH), 220, np.uint8)
    for index in range(2, 15):
        shift = np.clip(index - 4, 0, TRAVEL)
        for x, y in corners[: 200 if index < 4 else count]:
            frames[index, y : y + SIDE, x + shift : x + shift + SIDE] = 30
    starts = corners[:200] + SIDE / 2
    return write_video("squares.nut", frames, rate=8), as_set(starts), as_set(starts + [TRAVEL, 0])


def as_set(pixels):
    return {(round(x, 1), round(y, 1)) for x, y in pixels}


def in_pixels(fractions):
    return as_set((float(x) * WIDTH, float(y) * HEIGHT) for x, y in fractions)


def udp_socket():
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    opened.bind(("127.0.0.1", 0))
    opened.settimeout(60)
    return opened


def free_port():
    with udp_socket() as probe:
        return probe.getsockname()[1]


def listeners(port):
    """The local addresses, in the kernel's hexadecimal, of the UDP sockets on a port."""
    rows = [row.split() for table in Path("/proc/net").glob("udp*") for row in table.read_text().splitlines()]
    return [row[1].split(":")[0] for row in rows if row[1].endswith(f":{port:04X}")]


@pytest.fixture
def client():
    """Starts a command that takes a port last. Gives its address, and a function that reads its lines."""
    processes = []

    def start_one(*command):
        port = free_port()
        log = Path(f"{port}.log")
        with log.open("w") as output:
            processes.append(subprocess.Popen([*map(str, command), str(port)], stdout=output))
        wait_for(lambda: listeners(port))
        return f"127.0.0.1:{port}", lambda: log.read_text().split("\n")[:-1]

    yield start_one
    for process in processes:
        process.kill()
        process.wait()


def dumped(lines, address, word=None):
    """The arguments of oscdump's lines for an address, after `word` if they must start with one."""
    rows = [line.split()[3:] for line in lines if line.split()[1] == address]
    return rows if word is None else [row[1:] for row in rows if row[0] == f'"{word}"']


def check_paths(rows, starts, rests):
    """Rows of (id, x, y) hold one id for each square, from where it starts to where it rests."""
    last = {row[0]: row[1:3] for row in rows}
    assert len(last) == len(rests)
    assert in_pixels(last.values()) == rests
    assert in_pixels(row[1:3] for row in rows) >= starts


@pytest.mark.parametrize("count", [1, 16, 200, 300])
def test_oscdump_and_qt_see_blobs_come_move_and_go(client, count):
    video, starts, rests = squares(count)
    tuio, tuio_lines = client("oscdump", "-L")
    osc, osc_lines = client("oscdump", "-L")
    qt, qt_lines = client(sys.executable, Path(__file__).with_name("qt_tuio_client.py"))
    run("track", video, *PLAIN, "--realtime", "--tuio", tuio, "--tuio", qt, "--osc", osc)

    wait_for(lambda: dumped(tuio_lines(), "/tuio/2Dblb", "fseq").count(["-1"]) == 2)
    for profile in ("/tuio/2Dcur", "/tuio/2Dblb"):
        check_paths(dumped(tuio_lines(), profile, "set"), starts, rests)
        sizes = [len(ids) for ids in dumped(tuio_lines(), profile, "alive")]
        assert set(sizes) == {0, len(rests)}
        assert sizes[:2] == sizes[-2:] == [0, 0]

    wait_for(lambda: dumped(osc_lines(), "/blobscope/end").count(["-1"]) == 2)
    check_paths(dumped(osc_lines(), "/blobscope/blob"), starts, rests)
    entered = dumped(osc_lines(), "/blobscope/enter")
    assert len(entered) == len(rests)
    assert dumped(osc_lines(), "/blobscope/leave") == entered

    def touches(state=None):
        points = [point for line in qt_lines() for point in json.loads(line)]
        return [(key, x, y) for key, now, x, y in points if state in (None, now)]

    wait_for(lambda: len(touches(QT_RELEASED)) == len(rests))
    assert len(touches(QT_PRESSED)) == len(rests)
    check_paths(touches(), starts, rests)


def test_the_example_receiver_follows_a_blob_through_a_zone(client):
    video, _, ((x, y),) = squares(1)
    address, lines = client(sys.executable, EXAMPLE)
    zone = f"goal: {(x - 2) / WIDTH},0 1,0 1,1 {(x - 2) / WIDTH},1"
    run("track", video, *PLAIN, "--osc", address.replace("127.0.0.1", "localhost"), "--mirror", "--zone", zone)
    wait_for(lambda: "blob 1 went" in lines())
    assert [line for line in lines()[1:] if " is at " not in line] == [
        "blob 1 came",
        "blob 1 entered goal",
        "blob 1 went",
    ]
    assert lines()[-2] == f"blob 1 is at {1 - x / WIDTH:.3f} {y / HEIGHT:.3f}"


def test_tips_become_cursors_but_not_at_the_pictures_edge(client):
    frames = np.full((5, HEIGHT, WIDTH), 220, np.uint8)
    frames[:, 200:, 315:325] = 30
    address, lines = client("oscdump", "-L")
    run("track", write_video("finger.nut", frames), *PLAIN, "--tuio", address, "--tuio-cursors", "tips")
    wait_for(lambda: dumped(lines(), "/tuio/2Dcur", "fseq").count(["-1"]) == 2)
    cursors = dumped(lines(), "/tuio/2Dcur", "set")
    assert [cursor[0] for cursor in cursors] == ["1"] * 5
    assert np.allclose(*in_pixels(cursor[1:3] for cursor in cursors), (320, 200), atol=2)


class Controller:
    """Sends what liblo's oscsend encodes, and reads the replies."""

    def __init__(self):
        self.port = free_port()
        self.socket = udp_socket()

    def send(self, packet):
        self.socket.sendto(packet, ("127.0.0.1", self.port))

    def ask(self, command, *arguments):
        wait_for(lambda: listeners(self.port))
        self.send(subprocess.check_output(["oscsend", "-", f"/blobscope/{command}", *map(str, arguments)]))
        replies = read_messages(self.socket.recv(1472))
        return {address.removeprefix("/blobscope/reply/"): values for address, values in replies}

    def status(self, name):
        return self.ask("status")[f"status/{name}"][0]


@pytest.fixture
def remote(start):
    """Controls a run that keeps seeing 300 squares."""
    frames = np.full((1000, 90, 120), 220, np.uint8)
    frames[:, (np.arange(90)[:, None] % 6 < 3) & (np.arange(120) % 6 < 3)] = 30
    controller = Controller()
    start("track", write_video("still.nut", frames), *PLAIN, "--realtime", "--loop", "--control", controller.port)
    with controller.socket:
        yield controller


def test_remote_control_is_on_loopback_and_changes_what_is_sent(remote):
    with udp_socket() as receiver:

        def next_count():
            return dict(read_messages(receiver.recv(1472))).get("/blobscope/count")

        remote.ask("set/osc", "s", f"127.0.0.1:{receiver.getsockname()[1]}")
        assert listeners(remote.port) == ["0100007F"]
        wait_for(lambda: remote.status("blobs-left-out") == 100)
        assert remote.ask("set/threshold", "f", 10.5) == {"value/threshold": [10.5]}
        wait_for(lambda: remote.status("blobs-left-out") == 0)
        wait_for(lambda: next_count() == [0])


def test_remote_control_refuses_to_move_to_a_busy_port(remote):
    with udp_socket() as owner:
        assert "cannot listen" in remote.ask("set/control", "s", owner.getsockname()[1])["error"][0]
    assert remote.ask("get/control") == {"value/control": [str(remote.port)]}
    port = free_port()
    remote.ask("set/control", "s", port)
    remote.port = port
    assert remote.ask("get/control") == {"value/control": [str(port)]}


def test_remote_control_records_but_names_no_files(remote):
    for command in (["set/record-folder", "s", "elsewhere"], ["preset", "s", "site.toml"], ["record", "s", "a.blobs"]):
        assert list(remote.ask(*command)) == ["error"]
    assert remote.ask("relearn") == {"done": ["relearn"]}
    wait_for(lambda: remote.status("state") == "running")
    for wanted in (1, 0):
        assert remote.ask("record", "i", wanted) == {"done": ["record"]}
        wait_for(lambda wanted=wanted: remote.status("recording") == wanted)
    assert len(list(Path().glob("*.blobs"))) == 1


def test_a_recording_made_in_mid_run_counts_from_zero(remote):
    wait_for(lambda: remote.status("frames") > 20)
    remote.ask("record", "i", 1)
    wait_for(lambda: remote.status("recording") == 1)
    began = remote.status("frames")
    wait_for(lambda: remote.status("frames") > began + 10)
    remote.ask("record", "i", 0)
    wait_for(lambda: remote.status("recording") == 0)
    (recording,) = Path().glob("*.blobs")
    rows = run("export", recording, "--from", 0.1, "--to", 0.2, "--blobs", "-").stdout.splitlines()[1:]
    assert sorted({int(row.split(",")[0]) for row in rows}) == [3, 4, 5, 6]


def test_a_relearned_background_outlasts_a_change_of_settings(start):
    frames = np.full((1000, 90, 120), 220, np.uint8)
    write_video("empty.nut", frames[:1])
    frames[:, 30:60, 40:80] = 30
    remote = Controller()
    with remote.socket, udp_socket() as receiver, udp_socket() as later_receiver:

        def next_count(source):
            return wait_for(lambda: dict(read_messages(source.recv(1472))).get("/blobscope/count"))[0]

        flags = ["--mode", "background", "--background-file", "empty.nut", "--freeze-background", "--confirm-time", 0]
        flags += ["--realtime", "--loop", "--control", remote.port, "--osc", f"127.0.0.1:{receiver.getsockname()[1]}"]
        start("track", write_video("box.nut", frames), *flags)
        wait_for(lambda: next_count(receiver) == 1)
        remote.ask("relearn")
        wait_for(lambda: next_count(receiver) == 0)
        remote.ask("set/osc", "s", f"127.0.0.1:{later_receiver.getsockname()[1]}")
        assert [next_count(later_receiver) for _ in range(10)] == [0] * 10


def test_malformed_packets_are_counted_and_ignored(remote):
    assert remote.status("malformed-packets") == 0
    for packet in (b"", b"hello", b"/blobscope/record\0\0\0,i\0\0", b"#bundle\0" + b"\xff" * 12):
        remote.send(packet)
    assert remote.status("malformed-packets") == 4
    assert remote.status("recording") == 0


def test_addresses_and_corners_that_cannot_work_are_refused():
    assert "HOST:PORT" in refusal("track", "demo", "--tuio", "3333", status=2)
    assert "cross" in refusal("track", "demo", "--corners", "0,0 1,0 0,1 1,1", status=2)
    with udp_socket() as owner:
        assert "--control" in refusal("track", "demo", "--frames", 1, "--control", owner.getsockname()[1], status=1)


def test_the_pipeline_feeds_systemds_watchdog(start, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("notify")
        manager.settimeout(60)
        variables = {"NOTIFY_SOCKET": str(tmp_path / "notify"), "WATCHDOG_USEC": "200000"}
        process = start("track", "demo", "--realtime", env=os.environ | variables)
        assert [manager.recv(64) for _ in range(6)] == [b"READY=1"] + [b"WATCHDOG=1"] * 5
        process.terminate()
        wait_for(lambda: manager.recv(64) == b"STOPPING=1")
        assert process.wait(60) == 0
