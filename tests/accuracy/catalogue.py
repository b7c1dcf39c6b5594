"""Every case of the suite, named GROUP/CASE. A sweep changes one thing about the base scene at a time."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import clips
from camera import Bump, HuntingExposure, MeteredExposure, Sensor, SettlingExposure, Vibration, WhiteBalance
from figures import Figure
from grounds import Ground
from lights import Clouds, FlickerBands, Hotspot, Lamp, Shade, Switch
from motion import Motion
from restless import Leaves, Screen, Water
from scene import Scene, h264, mjpeg
from stage import Effect, Tone

DEFAULT_SEED = 1
# How long a detector may take to mend a wrong background, or to learn a restless one.
RECOVERY_SECONDS = 3
# When a sudden trouble strikes: the subjects are in view by then.
EVENT = 2.5

BASE = Scene()
PLAIN = Ground(texture=1, colourfulness=1)
WALL = Ground(Tone(200, -4, 3), texture=3, colourfulness=1)
RED = Tone(90, -20, 60)


@dataclass(frozen=True)
class Case:
    name: str
    scene: Scene
    flags: tuple[str, ...] = ()

    @property
    def group(self) -> str:
        return self.name.partition("/")[0]

    def clip(self, seed: int, folder: Path) -> clips.Clip:
        # The cases of a group share their ground and paths, so that they differ only in what is swept.
        return clips.rendered(self.name, self.scene, f"{seed}/{self.group}", folder)


def pair(**changes: Any) -> tuple[Figure, ...]:
    """The base scene's two subjects, changed alike."""
    return tuple(replace(figure, **changes) for figure in BASE.figures)


def entering(first: float, second: float) -> tuple[Figure, ...]:
    """The base scene's two subjects, coming in at other times."""
    timed = zip(BASE.figures, (first, second), strict=True)
    return tuple(replace(figure, motion=replace(figure.motion, enters=time)) for figure, time in timed)


def off_ground(luma: float = 0, cb: float = 0, cr: float = 0) -> Tone:
    """A tone by its difference from the ground's."""
    ground = BASE.ground.tone
    return Tone(ground.luma + luma, ground.cb + cb, ground.cr + cr)


def plain(*tones: Tone, lower_tone: Tone | None = None) -> Scene:
    """Even subjects on an even ground, where their contrast is the same everywhere."""
    figures = pair(texture=1, lower_tone=lower_tone)
    return Scene(ground=PLAIN, figures=(replace(figures[0], tone=tones[0]), replace(figures[1], tone=tones[-1])))


def troubled(*troubles: Effect) -> Scene:
    return Scene(troubles=troubles)


def shaken(trouble: Effect) -> Scene:
    """Camera motion shows only at edges, so these are strong."""
    return Scene(ground=Ground(texture=20), figures=pair(tone=Tone(50, 6, 2)), troubles=(trouble,))


def recovering(event: float, scene: Scene) -> Scene:
    return replace(scene, scored_from=event + RECOVERY_SECONDS, duration=event + RECOVERY_SECONDS + 2.5)


def restless(effect: Effect) -> Scene:
    upper, lower = entering(RECOVERY_SECONDS, RECOVERY_SECONDS + 0.5)
    figures = (replace(upper, tone=RED), replace(lower, tone=Tone(45, 12, 0)))
    return Scene(restless=(effect,), figures=figures, scored_from=RECOVERY_SECONDS, duration=7)


def short(width: int, height: int) -> Scene:
    return Scene(size=(width, height), rate=15, duration=2.8, figures=entering(0.6, 0.8))


def resting(**changes: Any) -> Scene:
    """It rests for over twice the time in which the background adapts, and then moves on."""
    figure = Figure(coverage=0.08, motion=Motion(rests_until=27), **changes)
    return Scene(rate=10, duration=30, figures=(figure,))


def present(rests_until: float, coverage: float) -> Scene:
    figure = Figure(coverage=coverage, motion=Motion(enters=None, rests_until=rests_until))
    return recovering(rests_until, Scene(figures=(figure,)))


def empty(scene: Scene) -> Scene:
    return replace(scene, figures=())


def faint(scene: Scene) -> Scene:
    return replace(scene, ground=Ground(texture=7, colourfulness=4), figures=pair(tone=off_ground(-26), texture=3))


def single(coverage: float, **changes: Any) -> tuple[Figure, ...]:
    return (Figure(coverage=coverage, **changes),)


def crowd(ground: Tone, faintest: float, strongest: float, **changes: Any) -> Scene:
    """Eight subjects of mixed contrast on a plain ground. Each creeps by less than its width, in a lane of its own."""
    count = 8
    figures = tuple(
        Figure(
            coverage=0.004,
            tone=Tone(ground.luma + faintest * (strongest / faintest) ** (index / (count - 1))),
            texture=1,
            motion=Motion(enters=None, speed=0.01, lane=(index / count, (index + 1) / count)),
        )
        for index in range(count)
    )
    return Scene(ground=Ground(ground, texture=0.5, colourfulness=0), figures=figures, duration=3, **changes)


SWEEPS = {
    "base/base": BASE,
    "coverage/0.1": Scene(figures=pair(coverage=0.001)),
    "coverage/0.5": Scene(figures=pair(coverage=0.005)),
    "coverage/20": Scene(figures=single(0.2)),
    "coverage/40": Scene(figures=single(0.4)),
    "coverage/60": Scene(figures=single(0.6)),
    "contrast/dark-8": plain(off_ground(-8)),
    "contrast/dark-16": plain(off_ground(-16)),
    "contrast/dark-110": plain(off_ground(-110)),
    "contrast/bright-10": plain(off_ground(10)),
    "contrast/bright-100": plain(off_ground(100)),
    "contrast/dark-and-bright": plain(off_ground(-50), off_ground(50)),
    "contrast/faint-beside-strong": plain(off_ground(-100), off_ground(-14)),
    "contrast/faint-parts": plain(off_ground(-90), lower_tone=off_ground(-10)),
    **{f"softness/{p}px": Scene(figures=single(0.08, softness=p / BASE.size[1])) for p in (2, 4, 8)},
    "texture/plain-ground": Scene(ground=PLAIN),
    "texture/busy-ground": Scene(ground=Ground(texture=30, colourfulness=20)),
    "texture/busy-subject": Scene(figures=pair(texture=30)),
    "texture/camouflage": Scene(figures=pair(tone=off_ground(), texture=35)),
    "colour/vivid": Scene(figures=pair(tone=RED)),
    "colour/equal-luma": plain(off_ground(cb=-15, cr=35), off_ground(cb=35, cr=-15)),
    "colour/equal-luma-faint": plain(off_ground(cr=10), off_ground(cb=10)),
    "colour/grey-camera": Scene(encoding="-c:v rawvideo -pix_fmt gray"),
    **{f"noise/{noise}": Scene(sensor=Sensor(noise)) for noise in (0, 6, 12)},
    "noise/grainy": Scene(sensor=Sensor(5, grain_pixels=1.2)),
    "dim/half": troubled(Shade(0.04)),
    "dim/whole": troubled(Switch(0.04, since=0)),
    "size/160x120": Scene(size=(160, 120)),
    **{f"size/{width}x{height}": short(width, height) for width, height in ((640, 480), (1280, 720), (1920, 1080))},
    "size/1920x1080-specks": replace(
        short(1920, 1080), figures=tuple(replace(figure, coverage=8e-6) for figure in entering(0.6, 0.8))
    ),
    **{f"rate/{rate}": Scene(rate=rate) for rate in (5, 15, 60)},
    "rate/120": Scene(rate=120, duration=4),
    "restless/leaves": restless(Leaves()),
    "restless/water": restless(Water()),
    "restless/screen": restless(Screen()),
}

TROUBLES = {
    "exposure/from-bright": recovering(0, troubled(SettlingExposure(8))),
    "exposure/from-half-clipped": recovering(0, replace(troubled(SettlingExposure(4)), ground=Ground(texture=20))),
    "exposure/from-dark": recovering(0, troubled(SettlingExposure(1 / 16))),
    "exposure/hunting": troubled(HuntingExposure()),
    "exposure/large-subject": Scene(figures=single(0.4), troubles=(MeteredExposure(),)),
    "balance/drift": troubled(WhiteBalance(0.25, since=0.5, until=6)),
    "balance/step": troubled(WhiteBalance(-0.25, since=EVENT, until=EVENT + 0.1)),
    "flicker/slow": troubled(FlickerBands(0.15, beat_hertz=0.4)),
    "flicker/fast": troubled(FlickerBands(0.25, beat_hertz=9.9)),
    "codec/mjpeg": Scene(encoding=mjpeg(5)),
    "codec/mjpeg-coarse": Scene(encoding=mjpeg(16)),
    "codec/h264": Scene(encoding=h264(24)),
    "codec/h264-coarse": Scene(encoding=h264(34)),
    "shake/vibration-1px": shaken(Vibration(1)),
    "shake/vibration-3px": shaken(Vibration(3)),
    "shake/bump-2px": recovering(EVENT, shaken(Bump(2, at=EVENT))),
    "shake/bump-10px": recovering(EVENT, shaken(Bump(10, at=EVENT))),
    "light/off-and-on": recovering(EVENT + 1.5, troubled(Switch(0.003, EVENT, EVENT + 1.5), MeteredExposure())),
    "light/dimmed": recovering(EVENT, troubled(Switch(0.25, since=EVENT))),
    "light/infrared": recovering(EVENT, Scene(infrared_from=EVENT, troubles=(Hotspot(since=EVENT),))),
    "light/lamp": recovering(EVENT, troubled(Lamp(at=EVENT))),
    "light/clouds": Scene(troubles=(Clouds(),), duration=8),
    "webcam/everything": recovering(
        0,
        Scene(
            troubles=(FlickerBands(0.06, 0.4), SettlingExposure(4), HuntingExposure(0.15), WhiteBalance(0.1, 0, 5)),
            sensor=Sensor(4, grain_pixels=0.7),
            encoding=mjpeg(6),
        ),
    ),
}

# Strong subjects survive a detector that meets a trouble by going numb. These do not.
FAINT = {
    "faint/calm": faint(BASE),
    "faint/from-bright": faint(TROUBLES["exposure/from-bright"]),
    "faint/hunting": faint(TROUBLES["exposure/hunting"]),
    "faint/balance": faint(TROUBLES["balance/step"]),
    "faint/flicker": faint(TROUBLES["flicker/slow"]),
    "faint/h264": faint(TROUBLES["codec/h264-coarse"]),
    "faint/vibration": faint(TROUBLES["shake/vibration-3px"]),
    "faint/lamp": faint(TROUBLES["light/lamp"]),
}

# With no subject to set a scale of contrast, every flaw in the background shows.
EMPTY = {
    "empty/calm": empty(BASE),
    "empty/noisy": empty(SWEEPS["noise/grainy"]),
    "empty/leaves": empty(SWEEPS["restless/leaves"]),
    "empty/hunting": empty(TROUBLES["exposure/hunting"]),
    "empty/h264": empty(TROUBLES["codec/h264-coarse"]),
    "empty/bump": empty(TROUBLES["shake/bump-10px"]),
    "empty/vibration": empty(TROUBLES["shake/vibration-1px"]),
    "empty/half-clipped": empty(TROUBLES["exposure/from-half-clipped"]),
    "empty/infrared": empty(TROUBLES["light/infrared"]),
    "empty/lamp": empty(TROUBLES["light/lamp"]),
    "empty/clouds": empty(TROUBLES["light/clouds"]),
}

PRESENCE = {
    "start/moving": present(rests_until=0, coverage=0.08),
    "start/standing": present(rests_until=2, coverage=0.08),
    "start/large": present(rests_until=1, coverage=0.2),
    "rest/hard": resting(),
    "rest/soft": resting(softness=0.035, texture=0),
    "crowd/bright": crowd(Tone(30), 12, 180),
    "crowd/dark-uneven": crowd(Tone(200), -18, -150, troubles=(Hotspot(),)),
}

WALL_SHADOWS = {
    "small": Scene(ground=WALL, figures=pair(light=0.3, softness=0.006), troubles=(Hotspot(),)),
    "faint": Scene(ground=WALL, figures=pair(light=0.7, softness=0.006), troubles=(Hotspot(),)),
    "large": Scene(ground=WALL, figures=single(0.4, light=0.3, softness=0.015), troubles=(Hotspot(),)),
}

LIGHT_AS_GROUND = {
    "cast-shadow": Scene(figures=pair(tone=Tone(60, 14, -6), texture=10, cast_shadow=0.5)),
    "light-patch": Scene(figures=(Figure(0.08, light=1.7, softness=0.015, is_subject=False), *BASE.figures)),
}

# The figure of another hue is drawn first, so that it never hides a subject.
ONE_HUE = Scene(figures=(Figure(tone=Tone(100, 40, -30), is_subject=False), *pair(tone=RED, texture=3)))
HUES = {"even-light": ONE_HUE, "through-shade": replace(ONE_HUE, troubles=(Shade(0.15),))}


def _group(group: str, scenes: dict[str, Scene], *flags: str) -> list[Case]:
    return [Case(f"{group}/{name}", scene, flags) for name, scene in scenes.items()]


CASES = {
    case.name: case
    for case in (
        *(Case(name, scene) for name, scene in (SWEEPS | TROUBLES | FAINT | EMPTY | PRESENCE).items()),
        *_group("wall", WALL_SHADOWS),
        *_group("shadow", WALL_SHADOWS, "--preset", "shadow"),
        *_group("people", LIGHT_AS_GROUND, "--preset", "people"),
        *_group("animals", LIGHT_AS_GROUND, "--preset", "animals"),
        *_group("hue", HUES, "--mode", "color", "--color", RED.hex()),
    )
}
