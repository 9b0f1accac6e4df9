"""The whole games in examples/python, played to their ends."""

import importlib.util
import itertools
import pickle
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from pygame import Vector2

import choque

ROOT = Path(__file__).resolve().parents[2]


def example(name):
    spec = importlib.util.spec_from_file_location(name, ROOT / f"examples/python/{name}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


breakout, dungeon, pinball = map(example, ["breakout", "dungeon", "pinball"])


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pygame.quit()  # another file may have left a display open
    yield
    pygame.quit()


@pytest.mark.parametrize(
    ("game", "frames", "verdict"),
    [
        (breakout, 9000, "You win!"),
        (breakout, 5, "Still playing"),
        (dungeon, 5, "Still playing"),
        (pinball, 9000, "You win!"),
    ],
)
def test_frames_plays_by_script_with_no_display(monkeypatch, capsys, game, frames, verdict):
    monkeypatch.setattr(sys, "argv", ["game", "--frames", str(frames), "--picture", "last.png"])
    game.main()
    assert capsys.readouterr().out.startswith(verdict) and not pygame.display.get_init()
    shown = pygame.image.load(ROOT / f"docs/images/{game.__name__}.png")
    assert pygame.image.load("last.png").size == shown.size


@pytest.mark.filterwarnings("ignore:no fast renderer")
@pytest.mark.parametrize(("example", "body"), [(breakout, "paddle"), (dungeon, "hero")])
def test_an_arrow_key_moves_the_player_and_escape_quits(monkeypatch, example, body):
    game = example.Game()
    start = game.world.rect(getattr(game, body))
    events = iter([[], [], [pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE)]])
    monkeypatch.setattr(example, "Game", lambda: game)
    monkeypatch.setattr(pygame.event, "get", lambda: next(events))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: defaultdict(bool, {pygame.K_LEFT: True}))
    monkeypatch.setattr(sys, "argv", ["game"])
    example.main()
    end = game.world.rect(getattr(game, body))
    assert end.x < start.x and end.y == start.y


@pytest.mark.filterwarnings("ignore:no fast renderer")
@pytest.mark.parametrize("is_held", [False, True])
def test_holding_b_shows_what_collides_in_the_dungeon(monkeypatch, is_held):
    events = iter([[], [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(events))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: defaultdict(bool, {pygame.K_b: is_held}))
    monkeypatch.setattr(sys, "argv", ["game"])
    dungeon.main()
    assert (pygame.display.get_surface().get_at((70, 70))[:3] == (32, 255, 64)) == is_held


def test_the_waiting_ball_rides_on_the_paddle():
    game = breakout.Game()
    for _ in range(40):
        game.step(1, False)
    paddle = game.world.rect(game.paddle)
    assert game.world.rect(game.ball).midbottom == paddle.midtop and paddle.right == breakout.WIDTH


def test_breakout_is_won_off_the_paddle_and_the_bumpers():
    game, hits, broken = breakout.Game(), [], []
    assert isinstance(game.world.shape(game.ball), choque.Circle)
    assert isinstance(game.world.shape(game.paddle), choque.Capsule)
    while not game.ending() and len(broken) < 9000:
        before = len(game.standing())
        hits += game.step(*breakout.script(game))
        broken.append(before - len(game.standing()))
        assert not game.world.overlapping(game.ball, kinds="solid")
    assert game.ending() == "You win!" and 2 in broken
    assert {hit.tag for hit in hits} == {"bricks", "paddle", "bumper", None}
    assert any(all(hit.normal) for hit in hits if hit.tag == "bumper")  # slanted, as no box's is


def test_a_ball_on_a_seam_breaks_both_bricks_and_comes_straight_back():
    game = breakout.Game()
    before, seam = set(game.standing()), 4 * breakout.BRICK_W
    game.world.move_to(game.ball, seam - breakout.RADIUS, 6 * breakout.BRICK_H + 1)
    game.velocity = Vector2(0, -4)
    game.step(0, False)
    assert {(col, row) for col, row, _ in before - set(game.standing())} == {(3, 5), (4, 5)}
    assert game.velocity == (0, 4)


def test_breakout_is_lost_by_a_player_who_keeps_to_the_wall():
    game = breakout.Game()
    for _ in range(9000):
        if not game.ending():
            game.step(-1, True)
    assert game.ending() == "Game over" and game.world.rect(game.paddle).left == 0


def test_pinball_is_won_off_the_flippers_with_several_balls_and_none_sinks_into_anything():
    game, most, shots = pinball.Game(), 0, 0
    for _ in range(9000):
        before, keys = dict(game.velocities), pinball.script(game)
        game.step(*keys)
        most = max(most, len(game.velocities))
        for ball, (_, vy) in game.velocities.items():
            assert all(map(game.world.one_way, game.world.overlapping(ball, kinds=["solid", "actor"])))
            shots += ball in before and before[ball][1] > -1 and vy < -6 and game.world.rect(ball).y > 370
        if game.ending():
            break
    assert game.ending() == "You win!" and most == 3 and shots >= 5


def test_pinball_is_lost_by_a_player_who_never_flips():
    game = pinball.Game()
    for _ in range(9000):
        game.step(False, False, not game.velocities)
    assert game.ending() == "Game over"


@pytest.mark.filterwarnings("ignore:no fast renderer")
def test_pinball_s_keys_launch_and_flip(monkeypatch):
    game = pinball.Game()
    events = iter([[pygame.Event(pygame.KEYDOWN, key=key)] for key in (pygame.K_SPACE, pygame.K_ESCAPE)])
    monkeypatch.setattr(pinball, "Game", lambda: game)
    monkeypatch.setattr(pygame.event, "get", lambda: next(events))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: defaultdict(bool, {pygame.K_LEFT: True}))
    monkeypatch.setattr(sys, "argv", ["game"])
    pinball.main()
    assert len(game.velocities) == 1 and [flipper.angle > 0 for flipper in game.flippers] == [True, False]


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """The dungeon's state after each frame of its script."""
    game, frames = dungeon.Game(), []
    save_file = tmp_path_factory.mktemp("dungeon") / "save"
    for keys in itertools.islice(dungeon.script(game), 3000):
        game.step(keys, save_file)
        frames.append(
            SimpleNamespace(
                keys=keys,
                world=game.world.copy(),
                hero=game.centre(game.hero),
                hearts=game.hearts,
                slimes=set(game.slimes),
                arrows=len(game.arrows),
                sword=game.sword_frame(),
            )
        )
        if game.ending():
            break
    return SimpleNamespace(game=game, frames=frames, steps=list(itertools.pairwise(frames)))


def test_the_hero_escapes(story):
    assert story.game.ending() == "You escaped!"


def test_the_hero_is_nudged_through_a_doorway(story):
    assert any(b.keys.dx > 0 and not b.keys.dy and b.hero.y > a.hero.y for a, b in story.steps)


def test_the_door_slides_open_once_a_crate_is_on_each_switch(story):
    game, pressed, opened = story.game, [], []
    for frame in story.frames:
        pressed.append(sum(bool(frame.world.overlapping(s, layers=dungeon.CRATES)) for s in game.switches))
        opened.append(game.door_shut - frame.world.rect(game.door).y)
    assert sorted(set(pressed)) == [0, 1, 2] and opened.index(1) == pressed.index(2) + 1
    assert sorted(set(opened)) == list(range(dungeon.TILE + 1))


def test_spikes_hurt_and_loading_undoes_it(story):
    actions = [frame.keys.action for frame in story.frames]
    save, load = actions.index("save"), actions.index("load")
    saved, hurt, loaded = story.frames[save], story.frames[load - 1], story.frames[load]
    assert hurt.hearts == saved.hearts - 1
    dangers = hurt.world.overlapping(story.game.hero, layers=dungeon.SPIKES | dungeon.SLIMES)
    assert [hurt.world.tag(body) for body in dangers] == ["Spikes"]
    assert (loaded.hearts, loaded.world.checksum()) == (saved.hearts, saved.world.checksum())


def test_a_save_brings_back_arrows_and_slimes_in_a_new_game(tmp_path):
    game, loaded, file = dungeon.Game(), dungeon.Game(), tmp_path / "save"
    game.kill(game.slimes[0])
    for keys in dungeon.Input(1, 0, "shoot"), dungeon.Input(action="save"):
        game.step(keys, file)
    loaded.step(dungeon.Input(action="load"), file)
    assert (loaded.arrows, loaded.slimes, loaded.facing) == (
        game.arrows,
        game.slimes,
        "right",
    ) and game.arrows
    for _ in range(60):
        for each in game, loaded:
            each.step(dungeon.Input(0, 1), file)
    assert loaded.world.checksum() == game.world.checksum()


def test_a_bad_save_is_reported_and_changes_nothing(tmp_path):
    game, file = dungeon.Game(), tmp_path / "save"
    game.save(file)
    world, whole = game.world, file.read_bytes()
    for data in whole[:-9], b"", pickle.dumps({"hearts": 1}), type(world)().to_bytes(), world.to_bytes():
        file.write_bytes(data)
        game.step(dungeon.Input(action="load"), file)
        assert (game.notice, game.hearts) == ("Could not load save", 5) and game.world is world


def test_the_sword_kills_with_the_pixels_of_its_sheet(story):
    kills = [b for a, b in story.steps if b.slimes < a.slimes and not a.arrows and not b.keys.action]
    assert kills
    for frame in kills:
        turns = [dungeon.SWORD[frame.sword].mask.rotated(degrees) for degrees in (0, 90, 180, 270)]
        assert frame.world.shape(story.game.blade) in turns


def test_an_arrow_kills_and_is_spent(story):
    assert any(b.slimes < a.slimes and b.arrows < a.arrows and b.sword is None for a, b in story.steps)


def test_slimes_go_round_a_pillar_and_spread_out():
    """
    .....
    @#s..   three slimes in one place
    .#...
    """
    game = dungeon.Game()
    pack = game.slimes[:3]
    game.world.move_to(game.hero, 7 * 32 + 6, 3 * 32 + 6)
    for slime in pack:
        game.world.move_to(slime, 9 * 32 + 7, 3 * 32 + 7)
    assert game.world.raycast(game.centre(game.hero), game.centre(pack[0]), kinds="solid")
    for _ in range(200):
        game.move_slimes()
    assert game.world.overlapping(game.hero, layers=dungeon.SLIMES)
    assert all(game.centre(slime).x < 8 * dungeon.TILE for slime in pack)
    assert all(game.centre(a).distance_to(game.centre(b)) > 9 for a, b in itertools.combinations(pack, 2))


def test_a_slime_goes_round_a_crate():
    game = dungeon.Game()
    game.world.move_to(game.hero, 4 * 32 + 6, 8 * 32 + 6)
    game.world.move_to(game.slimes[0], 6 * 32 + 7, 8 * 32 + 7)
    assert game.world.raycast(game.centre(game.hero), game.centre(game.slimes[0]), layers=dungeon.CRATES)
    for _ in range(150):
        game.move_slimes()
    assert game.world.overlapping(game.hero, layers=dungeon.SLIMES)


def test_the_torch_shows_a_slime_only_through_the_doorway():
    game = dungeon.Game()
    game.world.move_to(game.hero, 3 * 32 + 6, 3 * 32 + 6)
    for slime, row in zip(game.slimes, (3, 1), strict=False):
        game.world.move_to(slime, 6 * 32 + 7, row * 32 + 7)
    assert game.world.query(game.torchlight(), layers=dungeon.SLIMES) == game.slimes[:1]
