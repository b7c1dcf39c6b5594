"""Pictures of a run's errors: a row of frames above a row of verdicts."""

from pathlib import Path

import cv2
import numpy as np
from clips import Clip
from scoring import GROUND, SUBJECT, UNSCORED
from stage import Array

COLUMNS = 6
COLUMN_PIXELS = 320
WHITE, BLUE, RED, GREY = (255, 255, 255), (255, 110, 0), (0, 0, 255), (70, 70, 70)


def _verdicts(mask: Array, labels: Array) -> Array:
    picture = np.zeros((*labels.shape, 3), np.uint8)
    picture[labels == UNSCORED] = GREY
    picture[labels == SUBJECT] = BLUE
    picture[mask & (labels == SUBJECT)] = WHITE
    picture[mask & (labels == GROUND)] = RED
    return picture


def draw(clip: Clip, masks: Array, target: Path) -> None:
    """Shows the worst frame of each equal part of the clip, so that a brief fault is not missed."""
    errors = np.count_nonzero((masks != clip.labels) & (clip.labels != UNSCORED), axis=(1, 2))
    parts = np.array_split(np.argsort(clip.frames), min(COLUMNS, len(clip.frames)))
    video, position, columns = cv2.VideoCapture(str(clip.video)), 0, []
    for index in (part[errors[part].argmax()] for part in parts):
        # Seeking is not exact in every container.
        while position <= clip.frames[index]:
            video.grab()
            position += 1
        column = np.vstack([video.retrieve()[1], _verdicts(masks[index], clip.labels[index])])
        scale = COLUMN_PIXELS / column.shape[1]
        column = cv2.resize(column, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        cv2.putText(column, f"frame {clip.frames[index]}", (4, 14), cv2.FONT_HERSHEY_PLAIN, 1, WHITE)
        columns.append(column)
    target.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(target), np.hstack(columns))
