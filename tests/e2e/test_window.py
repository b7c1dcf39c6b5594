"""The window, used with real mouse and key events, and judged by the files that come out."""

import json
import os
import signal
import socket
import subprocess
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import ffmpeg, moving_discs, refusal, run, wait_for, write_video
from PIL import Image
from window_driver import Window, virtual_display, xdotool

STATE = Path(".state/blobscope/window.json")


@pytest.fixture(scope="module")
def server():
    with virtual_display("1024x600") as name:
        yield name


@pytest.fixture
def display(server, own_folder, monkeypatch):
    monkeypatch.setenv("DISPLAY", server)


@pytest.fixture
def launch(display, start, tmp_path, monkeypatch):
    def launch_one(*args, picture=True):
        landmarks = tmp_path / ".landmarks.json"
        landmarks.unlink(missing_ok=True)
        monkeypatch.setenv("BLOBSCOPE_LANDMARKS", str(landmarks))
        window = Window(start(*args), landmarks)
        window.wait_for_picture() if picture else window.hover("title")
        return window

    return launch_one


def ramp_picture():
    """Each column's luma is its x."""
    Image.fromarray(np.tile(np.arange(256, dtype=np.uint8), (100, 1))).save("ramp.png")
    return "ramp.png"


def saved_preset(window, name="saved.toml"):
    window.key("ctrl+shift+s")
    window.type(Path(name).absolute())
    return tomllib.loads(Path(name).read_text())


def places(text):
    return np.array([place.split(",") for place in text.split()], float)


def probe(path):
    command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", str(path)]
    return {stream["codec_type"]: stream for stream in json.loads(subprocess.check_output(command))["streams"]}


def test_the_threshold_slider_changes_the_points_and_record_keeps_them(launch):
    window = launch(write_video("ramp.nut", [np.tile(np.arange(256), (100, 1))] * 30), "--preset", "raw", "--loop")
    window.key("space")
    window.wait_text("status.state", "Paused")
    assert window.number("status.points") == 128 * 100
    window.drag("threshold", (0.5, 0.5), (0.25, 0.5))
    threshold = int(window.number("threshold"))
    assert 55 < threshold < 72
    wait_for(lambda: window.number("status.points") == threshold * 100)

    window.click("record")
    window.key("space")
    window.wait_text("record", "0:01")
    window.click("record")
    window.close()
    (recording,) = Path().glob("*.blobs")
    run("export", recording, "--points", "points.csv")
    frames = pd.read_csv("points.csv").groupby("frame")
    assert len(frames) >= 30
    assert (frames.size() == threshold * 100).all()
    assert (frames.x.max() == threshold - 1).all()


def test_values_are_typed_dragged_undone_and_reset(launch):
    window = launch(ramp_picture(), "--preset", "raw")
    for act, points in [
        (lambda: window.enter("threshold", "40"), 4000),
        (lambda: window.click("polarity.bright"), 21500),
        (lambda: window.key("ctrl+z"), 4000),
        (lambda: window.key("ctrl+z"), 12800),
        (lambda: window.key("ctrl+shift+z"), 4000),
        (lambda: window.click("threshold.reset"), 12800),
    ]:
        act()
        wait_for(lambda points=points: window.number("status.points") == points)
    window.enter("threshold", "900")
    assert "255" in window.text("message")
    assert window.number("threshold") == 128
    window.drag("histogram", (0.5, 0.5), (0.8, 0.5))
    assert 195 < window.number("threshold") < 215
    assert not window.find("radius")["enabled"]


def test_zoom_keeps_the_pixel_under_the_pointer(launch):
    window = launch(ramp_picture(), "--preset", "raw")
    window.hover("picture", 0.25, 0.5)
    fitted = window.number("zoom")
    for _ in range(2):
        _, x, _, _, _, _, luma = window.text("status.pixel").split()
        assert x == luma and abs(int(x) - 64) <= 1
        xdotool("click", "--repeat", 3, 4)
        window.settle()
    assert window.number("zoom") > 2 * fitted
    window.key("f")
    assert window.number("zoom") == fitted


def test_a_shadow_wall_is_tuned_saved_and_sent(launch):
    window = launch("demo")
    window.choose("preset", "shadow")
    window.key("space")
    window.click("tool-exclude")
    right_half = [(0.5, 0.02), (0.98, 0.02), (0.98, 0.8), (0.5, 0.8)]
    for corner in [*right_half, right_half[0]]:
        window.click("picture", *corner)
    window.drag("picture", right_half[3], (0.6, 0.7))
    window.key("z")
    for corner in [(0.1, 0.1), (0.3, 0.1), (0.2, 0.4)]:
        window.click("picture", *corner)
    window.key("Return", "c")
    window.drag("picture", (0, 0), (0.1, 0.2))
    window.drag("picture", (1, 0), (0.02, 0.6))  # it would fold the screen, so it is refused
    window.key("Escape", "space")

    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.bind(("127.0.0.1", 0))
        client.settimeout(60)
        target = f"127.0.0.1:{client.getsockname()[1]}"
        window.enter("tuio.add", target)
        wait_for(lambda: b"set" in client.recv(2048))
    window.click("menu.Tools")
    window.click("menu.save-background")
    window.type("wall")
    wait_for(Path("wall.png").exists)
    preset = saved_preset(window, "wall.toml")
    window.close()

    assert preset["compare"] == "ratio" and preset["tuio"] == [target]
    assert places(*preset["exclude"]) == pytest.approx(np.array([*right_half[:3], (0.6, 0.7)]), abs=0.01)
    assert places(preset["corners"]) == pytest.approx(np.array([(0.1, 0.2), (1, 0), (1, 1), (0, 1)]), abs=0.01)
    assert [zone.split(":")[0] for zone in preset["zone"]] == ["zone1"]
    run("track", "demo", "--preset", "wall.toml", "--frames", 60, "--points", "points.csv", "--max-points", 500)
    width, height = Image.open("wall.png").size
    points = pd.read_csv("points.csv")
    masked = points.x.between(0.62 * width, 0.96 * width) & points.y.between(0.04 * height, 0.68 * height)
    assert len(points) > 0 and not masked.any()


def test_fish_are_tracked_from_a_file_to_a_csv(launch):
    Path("tank").mkdir()
    fish = write_video("tank/рыбы 100%d ##魚.nut", moving_discs(60, 3))
    window = launch("demo")
    window.click("open.button")
    window.type("tank")
    window.click("chooser.all")
    window.click("chooser.entry." + Path(fish).name)
    window.click("chooser.accept")
    window.wait_text("title", "рыбы")
    window.wait_text("status.state", "Ended")
    window.choose("preset", "animals")
    window.enter("frame", "10")
    window.wait_text("frame", "10")
    window.key("Right", "Right", "Left")
    window.wait_text("frame", "11")
    window.key("space")
    window.wait_text("status.state", "Ended")
    window.click("picture", 138.5 / 160, 0.5)
    assert window.text("blob.Position") == "138.0, 60.0 px"

    window.key("s")
    window.click("picture", 0.25, 0.5)
    window.click("picture", 0.75, 0.5)
    window.enter("tool.scale-length", "40")
    window.enter("tool.scale-unit", "cm")
    preset = saved_preset(window)
    assert (preset["scale-length"], preset["scale-unit"]) == (40, "cm")
    window.click("export.button")
    window.click("export.start")
    window.wait_text("message", "Wrote all 60 frames")
    result = Path(fish.replace(".nut", "-blobs.csv"))
    written = result.read_bytes()
    window.key("ctrl+e")
    assert not window.find("export.start")["enabled"], "the file would be replaced unasked"
    window.key("Escape")
    window.close()

    assert written.decode() == run("track", fish, "--preset", "saved.toml", "--blobs", "-").stdout
    assert pd.read_csv(result).groupby("id").y.mean().round().tolist() == [30, 60, 90]


def test_an_effect_clip_is_exported_with_its_sound(launch, clip):
    ffmpeg("-i", clip, "-f", "lavfi", "-i", "sine=d=1", "-pix_fmt", "yuv420p", "dance.mp4")
    window = launch("dance.mp4")
    window.click("fold.Overlay")
    window.choose("look", "poster")
    window.click("show-links")
    assert window.text("look") == "custom"
    window.key("ctrl+shift+e")
    window.click("export.start")
    window.wait_text("message", "Wrote all 30 frames")
    window.close()

    streams = probe("dance-tracked.mp4")
    assert "audio" in streams
    assert [int(streams["video"][key]) for key in ("width", "height", "nb_read_frames")] == [160, 120, 30]
    ffmpeg("-i", "dance-tracked.mp4", "-vf", r"select=eq(n\,20)", "-frames:v", 1, "frame.png")
    frame = np.asarray(Image.open("frame.png").convert("RGB"))
    assert frame[5, 5].max() < 30 and frame[40, 56].max() > 150, "the poster look is colour on black"


def test_an_export_can_be_cancelled(launch):
    window = launch("demo")
    window.key("ctrl+e")
    window.enter("export.seconds", "80000")
    window.click("export.start")
    wait_for(lambda: window.number("export.progress") > 30)
    window.click("export.stop")
    window.wait_text("message", "Cancelled")
    window.close()
    assert pd.read_csv("demo-blobs.csv").frame.max() >= 30


def test_a_picked_colour_finds_its_subject(launch):
    picture = np.full((120, 160, 3), (200, 60, 60), np.uint8)
    picture[40:80, 20:60] = (40, 160, 60)
    Image.fromarray(picture).save("patch.png")
    window = launch("patch.png")
    window.key("p")
    window.click("picture", 0.25, 0.5)
    assert list(bytes.fromhex(window.text("color")[1:])) == pytest.approx([40, 160, 60], abs=3)
    wait_for(lambda: window.number("status.points") == pytest.approx(1600, rel=0.1))
    assert window.text("mode") == "color"


def test_a_recording_replays_on_the_timeline(launch, clip):
    run("track", clip, "--record", "run.blobs")
    window = launch("run.blobs")
    window.wait_text("status.state", "Ended")
    window.key("Left")
    window.wait_text("status.state", "Paused")
    window.click("timeline", 0.01)
    wait_for(lambda: window.number("frame") == 0)
    window.enter("frame", "20")
    wait_for(lambda: window.number("frame") == 20)
    window.click("picture", 60.5 / 160, 1 / 3)
    assert window.text("blob.Position") == "60.0, 40.0 px"
    assert not window.find("threshold")["enabled"]


def test_the_output_view_shows_only_the_mirrored_shapes(launch):
    Image.fromarray(np.tile(np.repeat(np.uint8([0, 255]), [40, 120]), (120, 1))).save("bar.png")
    window = launch("bar.png", "--preset", "raw", "--mirror")

    def screen_row():
        ffmpeg("-f", "x11grab", "-draw_mouse", 0, "-i", os.environ["DISPLAY"], "-frames:v", 1, "screen.png")
        return np.asarray(Image.open("screen.png").convert("L"))[300]

    xdotool("key", "F11")
    wait_for(lambda: (row := screen_row())[:760].max() == 0 and row[776:1020].min() == 255)
    xdotool("key", "Escape")
    window.wait_text("output-view", "off")


def test_the_state_comes_back_but_stays_apart_from_a_run_with_flags(launch):
    Path("mine.toml").write_text('preset = "raw"\n')
    window = launch(ramp_picture())
    window.click("menu.File")
    window.click("menu.load-preset")
    window.type(Path("mine.toml").absolute())
    window.wait_text("preset", "mine.toml")
    window.enter("threshold", "40")
    wait_for(lambda: STATE.exists() and "threshold = 40" in STATE.read_text())
    window.process.kill()
    assert Path("mine.toml").read_text() == 'preset = "raw"\n'

    window = launch("demo", "--preset", "people")
    window.close()
    window = launch()
    assert (window.text("title"), window.text("preset")) == ("ramp.png", "mine.toml, changed")
    wait_for(lambda: window.number("status.points") == 4000)
    window.close()
    run("ramp.png", "--frames", 1, "--points", "window.csv")
    assert Path("window.csv").read_text() == run("track", "ramp.png", "--points", "-").stdout

    STATE.write_text(STATE.read_text()[:100])
    assert launch("ramp.png").text("preset") == "auto"


def test_a_bad_source_is_explained_and_another_can_be_opened(launch):
    Path("notes.mp4").write_text("not a video")
    window = launch("notes.mp4", picture=False)
    assert "notes.mp4" in window.text("failure")
    window.key("ctrl+o")
    window.type(ramp_picture())
    window.wait_for_picture()
    window.close()
    launch("notes.mp4", picture=False).wait_text("status.state", "Failed")


def test_a_password_is_neither_shown_nor_saved(launch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        window = launch(ramp_picture())
        window.key("ctrl+l")
        window.type(f"http://me:sesame@127.0.0.1:{unanswered.getsockname()[1]}/a.mp4")
        window.wait_text("title", "127.0.0.1")
        assert "sesame" not in json.dumps(window.frame())
        assert "sesame" not in xdotool("search", "--class", "blobscope", "getwindowname")
        window.process.send_signal(signal.SIGTERM)
        window.process.wait(60)
    assert "ramp.png" in STATE.read_text() and "sesame" not in STATE.read_text()


@pytest.mark.parametrize(("limit", "frames"), [(12, 12), (500, 30)])
def test_outputs_and_frames_work_as_in_track(display, clip, limit, frames):
    run(clip, "--frames", limit, "--blobs", "blobs.csv", "--stats", "stats.json", "--screenshot", "shot.png")
    expected = run("track", clip, "--no-look-ahead", "--frames", limit, "--blobs", "-").stdout
    assert Path("blobs.csv").read_text() == expected
    assert json.loads(Path("stats.json").read_text())["frames"] == frames
    shot = Image.open("shot.png")
    assert shot.size == (1024, 600) and min(shot.getpixel((800, 80))[:3]) > 190
    assert not STATE.exists()


PRESETS = ["auto", "shadow", "touch", "animals", "people", "particles", "raw"]
MODES = ["level", "background", "local", "color"]


@pytest.mark.parametrize("source", ["scene.mkv", "scene.png"])
@pytest.mark.parametrize("choice", [f"--preset={name}" for name in PRESETS] + [f"--mode={name}" for name in MODES])
def test_the_window_and_track_find_the_same_blobs(display, source, choice):
    # The subjects grow and gain contrast, so whatever is learned from later frames changes the first ones.
    y, x = np.mgrid[:120, :160]
    frames = np.random.default_rng(1).normal(140, 2, (24, 120, 160, 3))
    for index, frame in enumerate(frames):
        for lane, color in enumerate([(-90, -90, -90), (100, 100, 100), (110, -120, -120)], 1):
            frame[np.hypot(x - 20 - 5 * index, y - 30 * lane) <= 3 + index / 3] += np.multiply(color, index + 4) / 27
    pixels = frames.clip(0, 255).astype(np.uint8)
    ffmpeg(*"-f rawvideo -pix_fmt rgb24 -s 160x120 -r 120 -i - -c:v ffv1 scene.mkv".split(), input=pixels.tobytes())
    Image.fromarray(pixels[-1]).save("scene.png")

    expected = run("track", source, choice, "--no-look-ahead", "--blobs", "-").stdout
    assert run(source, choice, "--frames", len(frames), "--blobs", "-").stdout == expected
    assert source == "scene.png" or expected.count("\n") > 1


def test_failures_end_a_run_of_so_many_frames(display, clip, monkeypatch):
    assert "missing.mp4" in refusal("missing.mp4", "--frames", 5, status=1)
    monkeypatch.setenv("OCL_ICD_VENDORS", "none")
    assert "OpenCL" in refusal(clip, "--frames", 5, status=1)


def test_no_display_is_one_line():
    assert "blobscope track" in refusal("demo", status=1)
