"""`visible`, `path` and `steer`. The library's own tests hold them to brute force."""

import math
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from choque import Polygon, World, overlaps

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def scene():
    world = World()
    return world, world.add_solid((40, -20, 8, 100), layers=2), world.add_actor((-4, -4, 8, 8))


def test_visible_takes_a_cone_and_filters(scene):
    world, wall, guard = scene
    behind, aside = (80, 0, 1, 1), (0, 50, 1, 1)

    def sees(*args, **options):
        seen = world.visible((0, 0), 100, *args, **options)
        assert isinstance(seen, Polygon)
        return [overlaps(seen, behind), overlaps(seen, aside)]

    assert sees() == [False, True]
    assert sees(np.array([1.0, 0.0]), 60, ignore=wall) == sees((1, 0), angle=60, layers=1) == [True, False]
    assert world.visible((0, 0), 100, kinds="actor") is None
    assert sees(kinds=["solid", "actor"], ignore=guard) == [False, True]


def test_path_and_steer_take_a_cell_and_filters(scene):
    world, wall, guard = scene
    assert world.path(guard, (88, 0), 5) == [(35, -25), (55, -25), (88, 0)]
    assert world.path(guard, (88, 0), ignore=wall) == world.path(guard, (88, 0), layers=1) == [(88, 0)]
    assert world.steer([guard], (88, 0), 3, layers=1).tolist() == [[3, 0]]
    assert world.steer({guard: 1}, (88, 0), 100, cell=5).tolist() == [[35, -25]]
    assert world.steer([], (88, 0), 3).shape == (0, 2)


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf])
def test_a_bad_number_is_named(scene, bad):
    world, _, guard = scene
    for name, call in {
        "radius": lambda: world.visible((0, 0), bad),
        "angle": lambda: world.visible((0, 0), 9, (1, 0), bad),
        "speed": lambda: world.steer([guard], (9, 9), bad),
        "cell": lambda: world.path(guard, (9, 9), bad),
    }.items():
        with pytest.raises(ValueError, match=f"^the {name}: "):
            call()


def test_the_large_thief_of_the_picture_takes_the_wide_doors(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "argv", ["sight.py", str(tmp_path / "sight.png")])
    small, large = runpy.run_path(str(ROOT / "examples/python/sight.py"))["paths"].values()
    assert small[-1] == large[-1] and max(y for _, y in small) < 80 < large[0][1]
    with Image.open(tmp_path / "sight.png") as new, Image.open(ROOT / "docs/images/sight.png") as shown:
        assert new.size == shown.size
