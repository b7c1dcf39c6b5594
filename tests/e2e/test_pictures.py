"""Pictures mean what their files say: rotation, transparency, channels, and whether they form a sequence."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import moving_discs, run
from PIL import Image, ImageOps

DISC = moving_discs(1, 2)[0][:60]  # dark, around (20, 40), in 160x60


def blobs_of(*args):
    return pd.read_csv(io.StringIO(run("track", *args, "--blobs", "-").stdout))


@pytest.mark.parametrize("ending", ["png", "webp", "jpg", "tif"])
def test_every_exif_orientation_counts(ending):
    Path("set").mkdir()
    expected = []
    for orientation in range(1, 9):
        picture = Image.fromarray(DISC).convert("RGB")
        picture.getexif()[0x0112] = orientation
        picture.save(f"set/{orientation}.{ending}", exif=picture.getexif().tobytes())
        expected.append(np.argwhere(np.asarray(ImageOps.exif_transpose(picture))[..., 0] < 128).mean(0))
    assert np.allclose(blobs_of("set", "--preset", "raw")[["y", "x"]], expected, atol=0.3)


@pytest.mark.parametrize("luma", [0, 255])
@pytest.mark.parametrize(
    "mode, ending", [("RGBA", "png"), ("LA", "png"), ("P", "png"), ("P", "gif"), ("RGBA", "tif"), ("RGBA", "webp")]
)
def test_a_shape_on_a_transparent_ground_is_one_blob(luma, mode, ending):
    shape = DISC < 128
    if mode == "P":
        picture = Image.fromarray(shape.astype(np.uint8), "P")
        picture.putpalette([luma] * 6)
        picture.save(f"shape.{ending}", transparency=0, optimize=False)
    else:
        picture = Image.new(mode, (160, 60), "white" if luma else "black")
        picture.putalpha(Image.fromarray(shape))
        picture.save(f"shape.{ending}")
    assert np.allclose(blobs_of(f"shape.{ending}")[["x", "y"]], [[20, 40]], atol=0.3)


def test_black_and_white_shapes_both_show_on_a_transparent_ground():
    black, white = DISC < 128, np.roll(DISC < 128, 70, 1)
    Image.fromarray(np.dstack([white, black | white]).astype(np.uint8) * 255).save("both.png")
    assert np.allclose(sorted(blobs_of("both.png", "--polarity", "both").x), [20, 90], atol=0.3)


def test_the_masked_edge_of_a_scene_is_no_blob():
    alpha = np.full_like(DISC, 255)
    alpha[:, 130:] = 0
    Image.fromarray(np.dstack([DISC & alpha, alpha])).save("masked.png")
    assert np.allclose(blobs_of("masked.png", "--preset", "raw")[["x", "y"]], [[20, 40]])


def test_a_fourth_channel_that_is_never_set_hides_nothing():
    Image.fromarray(np.dstack([DISC] * 3 + [DISC * 0])).save("screen.png")
    assert np.allclose(blobs_of("screen.png", "--preset", "raw")[["x", "y"]], [[20, 40]])


def test_a_stack_names_its_channels_and_gives_the_chosen_one():
    pages = [Image.fromarray(np.roll(DISC, 5 * n + 60 * channel, 1)) for n in range(4) for channel in range(2)]
    description = "ImageJ=1.54f\nimages=8\nchannels=2\nframes=4\nfinterval=2.5\n"
    pages[0].save("stack.tif", save_all=True, append_images=pages[1:], description=description)
    assert "--channel" in run("track", "stack.tif").stderr
    blobs = blobs_of("stack.tif", "--preset", "raw", "--channel", 2)
    assert np.allclose(blobs[["time", "x"]], [[2.5 * n, 80 + 5 * n] for n in range(4)])


@pytest.mark.parametrize("preset", ["auto", "animals"])
def test_unrelated_photographs_are_each_analysed_alone(preset):
    Path("dishes").mkdir()
    random = np.random.default_rng(3)
    y, x = np.mgrid[:240, :320]
    for dish in range(8):
        picture = np.full((240, 320), 200, np.uint8)
        for place in random.permutation(48)[: 5 + dish]:
            picture[np.hypot(x - 20 - 40 * (place % 8), y - 20 - 40 * (place // 8)) < 8] = 40
        Image.fromarray(picture).save(f"dishes/dish{dish + (dish > 3)}.png")
    assert list(blobs_of("dishes", "--preset", preset).groupby("frame").size()) == [5 + dish for dish in range(8)]
    assert "--image-rate" in run("track", "dishes").stderr
    as_sequence = run("track", "dishes", "--image-rate", 1, status=1).stderr
    assert "lacks 1 picture" in as_sequence and "unrelated" not in as_sequence


def test_two_pictures_that_differ_much_are_named_as_doubtful():
    Path("pair").mkdir()
    for n in range(2):
        Image.fromarray(np.roll(DISC, 70 * n, 1)).save(f"pair/{n}.png")
    assert "open each alone" in run("track", "pair").stderr
