"""A quick subset of the identity cases must keep its scores. `scripts/accuracy NAME` prints them."""

from pathlib import Path

import pytest
from catalogue import DEFAULT_SEED
from identity_catalogue import RATES, measure
from program import WAYS

# The least IDF1, live and as a file.
FLOORS = {
    "id-crossing/base": (0.98, 0.99),
    "id-crossing/count-20": (0.95, 0.95),
    "id-darting/base": (0.98, 0.99),
    "id-bouncing/base": (0.98, 0.99),
    "id-blinking/step-0.5": (0.98, 0.99),
    "id-touching/base": (0.92, 0.98),
    "id-pieces/base": (0.85, 0.98),
    "id-litter/base": (0.89, 0.98),
    "id-obstacle/base": (0.98, 0.99),
}


@pytest.mark.parametrize("name", FLOORS)
def test_the_score_keeps_to_its_floor(name: str, tmp_path: Path) -> None:
    scores = measure(name, DEFAULT_SEED, WAYS, (), tmp_path)
    for (way, result), floor in zip(scores.items(), FLOORS[name], strict=True):
        assert result.idf1 >= floor, f"{way} {result}"


@pytest.mark.parametrize("rate", RATES)
def test_ids_hold_at_any_rate(rate: str, tmp_path: Path) -> None:
    for way, result in measure(f"id-darting/rate-{rate}", DEFAULT_SEED, WAYS, (), tmp_path).items():
        assert result.switches == 0 and result.idf1 >= 0.97, f"{way} {result}"


def test_diffusion_is_measured_within_five_percent(tmp_path: Path) -> None:
    for way, result in measure("id-brownian/base", DEFAULT_SEED, WAYS, (), tmp_path).items():
        assert result.diffusion == pytest.approx(1, abs=0.05), f"{way} {result}"
