"""Ways of moving, for the identity cases. Each gives x and y in pixels, by frame and subject.

Steps are in pixels a frame, so that a scene has the same pictures at every frame rate.
"""

from collections.abc import Callable

import numpy as np
from stage import Array

SIZE = np.array([320, 240])
FRAMES = 150
# Subjects keep their centres this far from the picture's edge.
MARGIN = 14

# From chance, the number of subjects and their step.
Walk = Callable[[np.random.Generator, int, float], Array]


def scattered(random: np.random.Generator, count: int) -> Array:
    """Each place is the loneliest of a few tries, so that subjects start apart."""
    places = random.uniform(MARGIN, SIZE - MARGIN, (1, 2))
    while len(places) < count:
        tries = random.uniform(MARGIN, SIZE - MARGIN, (8, 1, 2))
        places = np.vstack([places, tries[np.linalg.norm(tries - places, axis=2).min(axis=1).argmax()]])
    return places


def directions(angles: Array) -> Array:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def _rebounding(random: np.random.Generator, steps: Array) -> Array:
    room = SIZE - 2 * MARGIN
    unbounded = scattered(random, steps.shape[1]) - MARGIN + steps.cumsum(axis=0)
    return MARGIN + room - abs(unbounded % (2 * room) - room)


def gliding(random: np.random.Generator, count: int, step: float) -> Array:
    """Smooth curves that turn back before the edge, and so cross in the middle."""
    turning_radius = 22
    places = [SIZE / 2 + 0.7 * (scattered(random, count) - SIZE / 2)]
    headings, bends = random.uniform(0, 2 * np.pi, count), np.zeros(count)
    paces = step * random.uniform(0.8, 1.2, (count, 1))
    while len(places) < FRAMES:
        inwards = SIZE / 2 - places[-1]
        ahead = directions(headings)
        leaving = (abs(2 * turning_radius * ahead - inwards) > SIZE / 2 - MARGIN).any(axis=1)
        side = np.sign(ahead[:, 0] * inwards[:, 1] - ahead[:, 1] * inwards[:, 0])
        bends = 0.9 * bends + random.normal(0, 0.1, count)
        headings += np.where(leaving, side, bends) * step / turning_radius
        places.append(places[-1] + paces * directions(headings))
    return np.array(places)


def darting(random: np.random.Generator, count: int, step: float) -> Array:
    """Rests of 10 to 40 frames, and between them a dart that slows over four."""
    slowing = np.array([[1], [0.7], [0.4], [0.15]])
    steps = np.zeros((FRAMES + len(slowing), count, 2))
    for subject in range(count):
        frame = 0
        while (frame := frame + int(random.integers(10, 40))) < FRAMES:
            steps[frame : frame + len(slowing), subject] = step * slowing * directions(random.uniform(0, 2 * np.pi, 1))
    return _rebounding(random, steps[:FRAMES])


def bouncing(random: np.random.Generator, count: int, step: float) -> Array:
    return _rebounding(random, np.tile(step * directions(random.uniform(0, 2 * np.pi, count)), (FRAMES, 1, 1)))


def diffusing(random: np.random.Generator, count: int, step: float) -> Array:
    """`step` is the deviation along each axis."""
    return _rebounding(random, random.normal(0, step, (FRAMES, count, 2)))


def standing(places: Array) -> Array:
    return np.tile(places, (FRAMES, 1, 1)).astype(float)
