"""The F-measure of masks against labels, from counts pooled over a whole clip, as in CDnet 2014.

Pooling makes the false pixels of frames with no subject count. A clip with no subject at all would always score 0,
so it is scored as if a subject of a nominal size had been found whole.
"""

from dataclasses import dataclass

import numpy as np
from stage import Array

GROUND, SUBJECT, UNSCORED = 0, 1, 2

# An empty clip scores 0.9 if 0.22% of its pixels are false, and 0.5 if 2% are.
NOMINAL_SUBJECT_SHARE = 0.01


@dataclass(frozen=True)
class Score:
    """Counts of pixels."""

    right: int
    false: int
    subject: int
    ground: int

    @property
    def f_measure(self) -> float:
        if self.subject:
            return 2 * self.right / (self.right + self.false + self.subject)
        return 2 * NOMINAL_SUBJECT_SHARE / (2 * NOMINAL_SUBJECT_SHARE + self.false_share)

    @property
    def precision(self) -> float:
        return self.right / max(1, self.right + self.false)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.subject)

    @property
    def false_share(self) -> float:
        return self.false / max(1, self.ground)

    def __str__(self) -> str:
        detail = f"P {self.precision:.2f} R {self.recall:.2f}" if self.subject else f"false {self.false_share:7.2%}"
        return f"{self.f_measure:.3f} ({detail})"


def score(masks: Array, labels: Array) -> Score:
    subject, ground = labels == SUBJECT, labels == GROUND
    return Score(*(np.count_nonzero(pixels) for pixels in (masks & subject, masks & ground, subject, ground)))
