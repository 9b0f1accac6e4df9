"""The examples, and the Python in the README and the manual."""

import re
import runpy
import shutil
import sys
from pathlib import Path

import cv2
import pygame
import pytest

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in [*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")]
    if BLOCK.search(page.read_text("utf-8"))
]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """A folder with the game's art and the test maps, both loose and at their places in the checkout."""
    for folder in ("crates/choque-orc/art", "crates/choque-assets/tests/maps"):
        for place in (tmp_path, tmp_path / folder):
            shutil.copytree(ROOT / folder, place, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_runs_from_top_to_bottom(page):
    text, names = page.read_text("utf-8"), {}
    for block in BLOCK.finditer(text):
        padding = "\n" * text.count(
            "\n", 0, block.start(1)
        )  # so that a traceback has the page's line numbers
        exec(compile(padding + block[1], str(page), "exec"), names)


@pytest.mark.parametrize(
    ("x", "verdict", "channel"), [("20", "they collide", 2), ("-40", "they do not collide", 1)]
)
def test_the_lesson_draws_its_verdict(monkeypatch, capsys, x, verdict, channel):
    monkeypatch.setattr(sys, "argv", ["lesson.py", "--at", x, "6"])
    runpy.run_path(str(ROOT / "examples/python/lesson.py"))
    assert verdict in capsys.readouterr().out
    assert cv2.imread("verdict.png")[:60].sum(axis=(0, 1)).argmax() == channel


@pytest.mark.filterwarnings("ignore:no fast renderer")
def test_the_orc_walks_into_the_wall(monkeypatch):
    def press(key):
        return [pygame.Event(pygame.KEYDOWN, key=key)]

    script = {0: press(pygame.K_LEFT), 48: press(pygame.K_DOWN), 90: [pygame.Event(pygame.QUIT)]}
    frames = (script.get(frame, []) for frame in range(91))
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    game = runpy.run_path(str(ROOT / "examples/python/orc.py"))
    assert game["move"].rect.y + game["move"].rect.h == 96
    assert pygame.display.get_caption()[0] == "Bump: wall"
    pygame.quit()


def test_the_ball_comes_to_rest_in_the_crater():
    game = runpy.run_path(str(ROOT / "examples/python/shapes.py"))
    assert (game["move"].hits[0].body, game["move"].rect.y) == (game["hill"], 132)
    assert cv2.imread("shapes.png").shape == cv2.imread(str(ROOT / "docs/images/shapes.png")).shape
