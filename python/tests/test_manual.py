"""The examples, the Python in the README and the manual, and that none of their other code goes untested."""

import re
import runpy
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import cv2
import pygame
import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "crates/choque-js/README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^([ >]*(?:```|~~~))(.*)\n((?s:.*?))^\1", re.MULTILINE)
# The files that run a language's blocks, and must name each page. Python's and JavaScript's find the pages.
RUNNERS = {
    "rust": [
        f"{crate}/src/lib.rs"
        for crate in ("crates/choque", "crates/choque-assets", "crates/choque-orc", "bevy")
    ],
    "console": ["crates/choque-cli/tests/transcripts.rs", "crates/choque-cli/tests/assets/main.rs"],
}
# What an example has if it checks its own result. A game in a browser is played by a test instead.
CHECKS = {
    "python": "assert ",
    "rust": r"assert(_eq)?!",
    "js": r"// => |\bdocument\b|new Phaser\.Game",
    "console": r"^\$ choque ",
}


class Block(NamedTuple):
    fence: str
    language: str
    code: str
    line: int


def blocks(page):
    text = page.read_text("utf-8")
    return [Block(*match.groups(), text.count("\n", 0, match.start(3))) for match in FENCE.finditer(text)]


def pages_where(wanted):
    pages = [page for page in PAGES if wanted(page.read_text("utf-8"))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """A game's folder, with the orc's art and the test maps."""
    shutil.copytree(ROOT / "crates/choque-orc/art", tmp_path / "art")
    shutil.copytree(ROOT / "crates/choque-assets/tests/maps", tmp_path / "maps")
    monkeypatch.chdir(tmp_path)


@pages_where(lambda text: "```python" in text)
def test_a_page_runs_from_top_to_bottom(page):
    names = {}
    for block in blocks(page):
        if block.language == "python":
            padding = "\n" * block.line  # so that a traceback has the page's line numbers
            exec(compile(padding + block.code, str(page), "exec"), names)


@pages_where(FENCE.search)
def test_every_example_is_run_and_checks_its_result(page):
    # Commands to type, and the files that the browser's tests take from the page on JavaScript.
    set_up = {"sh", "html", "mjs"} if page.name == "javascript.md" else {"sh"}
    for block in blocks(page):
        if block.language in set_up:
            continue
        where = f"{page.name}:{block.line}"
        assert block.fence == "```" and block.language in CHECKS, f"{where}: no test runs such a block"
        assert re.search(CHECKS[block.language], block.code), f"{where}: it checks nothing"
        if files := RUNNERS.get(block.language):
            names = [page.relative_to(ROOT).as_posix() + '"', f'"{page.name}"']
            sources = "".join((ROOT / file).read_text("utf-8") for file in files)
            assert any(name in sources for name in names), f"{where}: add the page to one of {files}"


@pages_where(lambda text: "<summary>Rust" in text)
def test_a_topic_shows_each_example_in_all_three_languages(page):
    examples = [block for block in blocks(page) if block.language in ("python", "js", "rust")]
    languages = [block.language for block in examples if "pygame." not in block.code]
    assert languages == ["python", "js", "rust"] * languages.count("python")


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
    assert game["move"].hits[0].body == game["hill"]
    # The crater's pixels would hold it at 132, and the line over their steps is less than a pixel higher.
    assert 131 < game["move"].rect.y <= 132
    assert cv2.imread("shapes.png").shape == cv2.imread(str(ROOT / "docs/images/shapes.png")).shape
