"""URLs and standard input, against servers on the loopback interface."""

import http.server
import json
import signal
import socket
import sqlite3
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import ffmpeg, moving_discs, refusal, run, wait_for, write_video


@pytest.fixture
def serve():
    """Starts a server that answers with `answer(request)`; gives it with its HOST:PORT."""
    servers = []

    def serve_one(answer, port=0):
        members = {"do_GET": answer, "log_message": lambda *_: None}
        handler = type("Handler", (http.server.BaseHTTPRequestHandler,), members)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", port), handler)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        servers.append(server)
        return server, f"127.0.0.1:{server.server_port}"

    yield serve_one
    for server in servers:
        server.shutdown()
        server.server_close()


def endless_discs(discs, until, then=lambda: None):
    """An answer that sends discs at 30 fps up to the event `until`, and then calls `then`."""
    frame = moving_discs(1, discs)[0].tobytes()

    def answer(request):
        request.send_response(200)
        request.end_headers()
        try:
            request.wfile.write(b"YUV4MPEG2 W160 H120 F30:1 Cmono\n")
            while not until.wait(1 / 30):
                request.wfile.write(b"FRAME\n" + frame)
        except OSError:
            return
        then()

    return answer


def download(data, with_length=True):
    """An answer that sends `data` and knows no Range."""

    def answer(request):
        request.send_response(200)
        if with_length:
            request.send_header("Content-Length", str(len(data)))
        request.end_headers()
        request.wfile.write(data)

    return answer


class LiveRun:
    def __init__(self, start, address):
        self.process = start(
            "track",
            f"http://ann:hunter2@{address}/",
            "--preset",
            "raw",
            "--blobs",
            "live.csv",
            "--record",
            "live.blobs",
            stderr=subprocess.PIPE,
            text=True,
        )

    def wait_for_discs(self, count):
        def seen():
            try:
                with sqlite3.connect("file:live.blobs?mode=ro", uri=True) as recording:
                    return recording.execute("SELECT max(id) FROM blobs").fetchone()[0] == count
            except sqlite3.Error:
                return False

        wait_for(seen)

    def finish_after_resuming(self):
        self.wait_for_discs(2)
        self.process.send_signal(signal.SIGTERM)
        log = self.process.communicate(timeout=60)[1]
        assert self.process.returncode == 0, log
        assert "hunter2" not in log
        assert not any(b"hunter2" in path.read_bytes() for path in Path().glob("live.*"))
        firsts = pd.read_csv("live.csv").query("id == 1")
        assert (np.diff(firsts.time) > 0).all() and (np.diff(firsts.frame) > 0).all()


def test_a_stream_that_stalls_is_opened_again(start, serve):
    stall, over = threading.Event(), threading.Event()
    first, second = endless_discs(1, stall, then=over.wait), endless_discs(2, over)
    _, address = serve(lambda request: (second if stall.is_set() else first)(request))
    live = LiveRun(start, address)
    live.wait_for_discs(1)
    stall.set()
    live.finish_after_resuming()
    over.set()


def test_a_stream_whose_server_restarts_is_opened_again(start, serve):
    gone, over = threading.Event(), threading.Event()
    server, address = serve(endless_discs(1, gone))
    live = LiveRun(start, address)
    live.wait_for_discs(1)
    server.shutdown()
    server.server_close()
    gone.set()
    time.sleep(1)  # some tries are refused
    serve(endless_discs(2, over), server.server_port)
    live.finish_after_resuming()
    over.set()


def test_a_stream_that_ends_at_once_when_it_is_opened_again_stays_live(start, serve):
    gone, over = threading.Event(), threading.Event()
    brief = download(b"YUV4MPEG2 W160 H120 F30:1 Cmono\n" + 20 * (b"FRAME\n" + moving_discs(1, 1).tobytes()), False)
    answers = [endless_discs(2, over), brief, endless_discs(1, gone)]
    live = LiveRun(start, serve(lambda request: answers.pop()(request))[1])
    live.wait_for_discs(1)
    gone.set()
    live.finish_after_resuming()
    over.set()


def test_a_url_of_finite_length_and_standard_input_lose_no_frame(serve):
    video = write_video(Path("clip.nut"), moving_discs(60)).read_bytes()

    outputs = ("--preset", "raw", "--blobs", "-", "--stats", "stats.json", "--overwrite")
    expected = run("track", "clip.nut", *outputs).stdout
    assert run("track", f"http://{serve(download(video))[1]}/clip.nut", *outputs).stdout == expected
    assert run("track", "-", *outputs, input=video).stdout.decode() == expected
    assert json.loads(Path("stats.json").read_text())["frames"] == 60


def test_a_download_without_a_length_is_damaged_only_if_it_is_cut(serve):
    video = write_video(Path("clip.mkv"), moving_discs(), encoding=("-c:v", "ffv1")).read_bytes()
    open_ended = ffmpeg("-i", "clip.mkv", "-c", "copy", "-f", "matroska", "-", stdout=subprocess.PIPE).stdout
    outputs = ("--preset", "raw", "--blobs", "-")
    expected = run("track", "clip.mkv", *outputs).stdout
    for data in (video, open_ended):
        assert run("track", f"http://{serve(download(data, False))[1]}/clip.mkv", *outputs).stdout == expected
    _, address = serve(download(video[: len(video) * 2 // 3], False))
    assert "cut off" in run("track", f"http://{address}/clip.mkv", *outputs, status=1).stderr


def test_an_mp4_with_its_index_at_the_end_needs_more_than_one_pass(serve):
    noise = np.random.default_rng(1).integers(0, 256, (20, 120, 160))
    video = write_video(Path("clip.mp4"), noise, encoding=("-qp", "0", "-preset", "ultrafast")).read_bytes()
    assert b"one pass" in refusal("track", "-", "--blobs", "-", input=video, status=1)
    assert "one pass" in refusal("track", f"http://{serve(download(video))[1]}/clip.mp4", "--blobs", "-", status=1)


def test_a_picture_that_cannot_be_sought_gives_the_blobs_of_the_file(serve):
    picture = write_video(Path("one.png"), moving_discs(1), encoding=()).read_bytes()
    expected = run("track", "one.png", "--blobs", "-").stdout
    assert len(expected.splitlines()) == 3
    assert run("track", "-", "--blobs", "-", input=picture).stdout.decode() == expected
    assert run("track", f"http://{serve(download(picture))[1]}/one.png", "--blobs", "-").stdout == expected


def test_a_file_that_cannot_be_reached_fails_and_a_stream_is_waited_for(start):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = f"http://127.0.0.1:{closed.getsockname()[1]}"
        for name in ("clip.MP4?v=2", "cells.png"):
            assert "cannot reach" in refusal("track", f"{server}/{name}", "--blobs", "-", status=1)
        for name in ("live.m3u8", "live.ts", "video?as=clip.mp4"):
            process = start("track", f"{server}/{name}", "--blobs", "-", stderr=subprocess.PIPE, text=True)
            assert "cannot reach" in process.stderr.readline()
            process.send_signal(signal.SIGTERM)
            assert "check the address" not in process.communicate(timeout=60)[1]
            assert process.returncode == 0


def test_a_refused_login_fails_without_showing_the_password(serve):
    _, address = serve(lambda request: request.send_error(403))
    message = refusal("track", f"http://ann:hunter2@{address}/?token=hunter2", "--blobs", "-", status=1)
    assert "403" in message and "hunter2" not in message


def test_a_local_playlist_opens_no_network_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/part.ts"
        Path("list.m3u8").write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}\n#EXT-X-ENDLIST\n")
        Path("list.ffconcat").write_text(f"ffconcat version 1.0\nfile {url}\n")
        for name in ("list.m3u8", "list.ffconcat"):
            refusal("track", name, "--blobs", "-", status=1)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("container, path", [("webm", "clip.webm"), ("mpegts", "get?id=3"), ("yuv4mpegpipe", "clip")])
def test_a_download_with_neither_length_nor_duration_is_read_once(serve, container, path):
    write_video(Path("clip.nut"), moving_discs(60))
    Path("clip").write_bytes(ffmpeg("-i", "clip.nut", "-f", container, "-", stdout=subprocess.PIPE).stdout)
    outputs = ("--preset", "raw", "--blobs", "-")
    _, address = serve(download(Path("clip").read_bytes(), False))
    assert run("track", f"http://{address}/{path}", *outputs).stdout == run("track", "clip", *outputs).stdout


def test_a_whole_wmv_on_standard_input_is_not_damaged():
    video = write_video(Path("clip.wmv"), moving_discs(), encoding=()).read_bytes()
    outputs = ("--preset", "raw", "--blobs", "-")
    assert run("track", "-", *outputs, input=video).stdout.decode() == run("track", "clip.wmv", *outputs).stdout
    assert b"cut off" in run("track", "-", *outputs, input=video[: len(video) * 2 // 3], status=1).stderr


def test_a_chunked_download_at_twice_real_time_is_read_once(serve):
    video = write_video(Path("clip.ts"), moving_discs(90), encoding=("-pix_fmt", "yuv420p")).read_bytes()

    def answer(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
        size = len(video) // 10 + 1
        for start in range(0, len(video), size):
            chunk = video[start : start + size]
            request.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
            time.sleep(0.15)
        request.wfile.write(b"0\r\n\r\n")

    outputs = ("--preset", "raw", "--blobs", "-")
    expected = run("track", "clip.ts", *outputs).stdout
    assert run("track", f"http://{serve(answer)[1]}/clip.ts", *outputs, timeout=30).stdout == expected


def test_a_slow_stream_stays_open(serve):
    picture = write_video(Path("one.jpg"), moving_discs(1), encoding=()).read_bytes()
    part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(picture), picture)
    requests, over = [], threading.Event()

    def answer(request):
        requests.append(request.path)
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        request.wfile.write(part)
        while not over.wait(2):
            request.wfile.write(part)

    done = run("track", f"http://{serve(answer)[1]}/", "--preset", "raw", "--frames", "3", "--blobs", "-")
    over.set()
    assert len(requests) == 1 and "waiting" not in done.stderr
