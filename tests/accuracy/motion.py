"""Paths that never repeat: a smooth curve through random waypoints, at a pace that varies from leg to leg."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import PchipInterpolator
from stage import Array, Stage

SHORTEST_LEG_SECONDS = 0.6
LONGEST_ENTRY_SECONDS = 1.2
# Even a subject that fills its lane strays from the middle, by this share of the lane's height.
LEAST_ROAMING = 0.15
# Subjects that part are confirmed anew, which would score the tracker. Lanes keep them from meeting.
UPPER_LANE, LOWER_LANE = (0, 0.48), (0.52, 1)


@dataclass(frozen=True)
class Motion:
    # When it sets off from outside the picture. None is in view from the first frame.
    enters: float | None = 1.0
    # Picture heights a second.
    speed: float = 0.4
    # It stops at its first waypoint, or where it starts in view, until this time.
    rests_until: float = 0
    # The top and bottom of the band that it keeps to.
    lane: tuple[float, float] = (0, 1)

    def path(self, stage: Stage, radius: float, reach: float) -> Callable[[float], Array]:
        """x, y and angle by time, for a body of this usual `radius` that nowhere extends beyond `reach`."""
        random = stage.random("path")
        top, bottom = self.lane
        centre = np.array([stage.aspect, top + bottom]) / 2
        roaming = np.maximum(centre - (0, top) - radius, LEAST_ROAMING * (bottom - top))

        def waypoint() -> Array:
            return np.append(centre + roaming * random.uniform(-1, 1, 2), random.uniform(-0.4, 0.4))

        def seconds(start: Array, end: Array) -> float:
            distance = float(np.linalg.norm((end - start)[:2]))
            return max(SHORTEST_LEG_SECONDS, distance / (self.speed * random.uniform(0.7, 1.3)))

        times, poses = [0.0], [waypoint()]
        if self.enters is not None:
            outside = poses[0].copy()
            outside[0] = -reach if outside[0] < centre[0] else stage.aspect + reach
            times = [self.enters, self.enters + min(LONGEST_ENTRY_SECONDS, seconds(outside, poses[0]))]
            poses.insert(0, outside)
        if self.rests_until > times[-1]:
            times.append(self.rests_until)
            poses.append(poses[-1])
        while times[-1] <= stage.duration:
            # The farther of two, so that it does not dawdle in one place.
            target = max(waypoint(), waypoint(), key=lambda pose: float(np.linalg.norm((pose - poses[-1])[:2])))
            times.append(times[-1] + seconds(poses[-1], target))
            poses.append(target)
        # This spline never overshoots, so a rest is perfectly still.
        curve = PchipInterpolator(times, poses)
        return lambda time: curve(max(time, times[0]))
