"""The `choque` program that the wheel brings."""

import re
import shlex
import shutil
import subprocess
import sys
import sysconfig

import pytest
from PIL import Image

import choque

MODULE = [sys.executable, "-m", "choque"]


def run(*args, cwd=None, program=MODULE):
    done = subprocess.run([*program, *args], cwd=cwd, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("page", "folder"), [("hitboxes.md", "choque-orc/art"), ("levels.md", "choque-assets/tests/maps")]
)
def test_it_prints_the_manuals_transcripts(root, page, folder):
    text = (root / "docs" / page).read_text("utf-8")
    sessions = re.findall(r"^\$ choque (.*)\n((?:[^$`].*\n)*)", text, re.MULTILINE)
    assert len(sessions) >= 2
    for line, expected in sessions:
        status, out, err = run(*shlex.split(line), cwd=root / "crates" / folder)
        assert (status, out or err) == (int(expected.startswith("choque: ")), expected)


def test_it_renders_a_map(root, tmp_path):
    cave, picture = root / "crates/choque-assets/tests/maps/cave.tmx", tmp_path / "árbol.png"
    assert run("render", cave, "-o", picture)[:2] == (0, "")
    with Image.open(picture) as image:
        assert image.size == choque.load_level(cave).size and len(image.getcolors(9999)) > 2


def test_the_command_is_installed():
    command = shutil.which("choque", path=sysconfig.get_path("scripts"))
    assert run("--version", program=[command]) == (0, f"choque {choque.__version__}\n", "")


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["check", "absent.tmx"], 1, "choque: absent.tmx: no such file\n"),
        (["hitbox", "--frame", "0", "a.png"], 2, "give a width and a height"),
        (["render"], 2, "Usage: choque render"),
        (["play"], 2, "unrecognized subcommand 'play'"),
        ([], 2, "`choque play`, is in the Rust crate"),
    ],
)
def test_a_mistake_gets_a_message_and_a_status(args, status, words):
    code, out, err = run(*args)
    assert (code, out) == (status, "") and words in err and "Traceback" not in err
