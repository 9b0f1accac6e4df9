"""A dungeon, seen from above. Push a crate onto each switch to open the door, and reach the stairs.

The arrow keys walk, X swings the sword and Z shoots. S saves, L loads, and R starts again.
Holding B shows what collides.

pip install pygame-ce
python dungeon.py
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Vector2

import choque
import choque.pygame
from choque import Body

ART = Path(__file__).resolve().parent / "art"
ORC_ART = Path(__file__).resolve().parents[2] / "crates/choque-orc/art"
TILE, SCREEN = 32, (0, 0, 640, 416)
WALLS, HERO, CRATES, SLIMES, ARROWS, BLADE, SPIKES, MARKS = (1 << bit for bit in range(8))
WAYS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
TURNS = {name: 90 * index for index, name in enumerate(WAYS)}  # the art faces right
SWORD = choque.load_sheet(ART / "sword.png", frame=(80, 80))
SWING_TIME = 3 * len(SWORD)
SCENT, TORCH = 5 * TILE, 7 * TILE  # how far a slime smells the hero, and how far he sees
SAVED = ("facing", "hearts", "time", "stride", "swung_at", "shot_at", "hurt_at")  # all that the world lacks


class Input(NamedTuple):
    """What the player does in one frame. The action is "swing", "shoot", "save", "load" or nothing."""

    dx: float = 0
    dy: float = 0
    action: str = ""


class Game:
    """The rules, which need no display."""

    def __init__(self) -> None:
        self.level = level = choque.load_level(
            ART / "dungeon.tmx",
            solid=["Walls", "door"],
            sensors={"Spikes": SPIKES, "switch": MARKS, "stairs": MARKS},
            exclude=["hero", "crate", "slime"],  # these become actors
        )
        self.world = world = level.world

        def places(name: str) -> list[choque.Rect]:
            return [thing.rect for thing in level.objects if thing.name == name]

        def bodies(name: str) -> list[Body]:
            return [body for body in world.bodies() if world.tag(body) == name]

        self.switches, (self.door,), (self.stairs,) = bodies("switch"), bodies("door"), bodies("stairs")
        self.door_shut = world.rect(self.door).y
        self.hero = world.add_actor(places("hero")[0], layers=HERO)
        self.crates = [world.add_actor(box, layers=CRATES, blocks=True) for box in places("crate")]
        self.slimes = [world.add_actor(box, layers=SLIMES, tag="slime") for box in places("slime")]
        self.arrows: dict[Body, str] = {}  # and the way that each flies
        self.blade = world.add_sensor(SWORD[0].mask, on=self.hero, layers=BLADE)
        self.facing, self.hearts, self.time, self.stride = "down", 5, 0, 0
        self.swung_at = self.shot_at = self.hurt_at = -100
        self.notice = ""

    def ending(self) -> str:
        if not self.hearts:
            return "Game over"
        return "You escaped!" if self.world.overlapping(self.stairs, layers=HERO) else ""

    def centre(self, body: Body) -> Vector2:
        return Vector2(self.world.rect(body).center)

    def spikes_are_up(self) -> bool:
        return self.time % 150 < 70

    def step(self, keys: Input, save_file: Path) -> None:
        if keys.action:
            self.notice = ""
        if keys.action == "load" or (keys.action == "save" and not self.ending()):
            try:
                (self.load if keys.action == "load" else self.save)(save_file)
            except (OSError, ValueError) as error:
                self.notice = f"Could not {keys.action} {save_file.name}"
                print(f"{self.notice}: {error}")
        elif not self.ending():
            self.time += 1
            self.slide_door()
            self.move_hero(Vector2(keys.dx, keys.dy))
            self.move_slimes()
            self.swing(keys.action == "swing")
            self.shoot(keys.action == "shoot")
            self.hurt_hero()

    def save(self, file: Path) -> None:
        world = self.world.copy()
        world.set_tag(self.hero, {name: getattr(self, name) for name in SAVED})
        file.write_bytes(world.to_bytes())

    def load(self, file: Path) -> None:
        """A file that is cut, or is some other world, is a ValueError and changes nothing."""
        world = choque.World.from_bytes(file.read_bytes())
        state = world.tag(self.hero)  # each start makes the same calls, so it gives the same ids
        if not isinstance(state, dict) or tuple(state) != SAVED:
            raise ValueError("it is no save of this game")
        vars(self).update(state, world=world)
        self.slimes = [body for body in world.bodies() if world.tag(body) == "slime"]
        self.arrows = {body: world.tag(body) for body in world.bodies() if world.layers(body) == ARROWS}

    def slide_door(self) -> None:
        is_open = all(self.world.overlapping(switch, layers=CRATES) for switch in self.switches)
        gap = self.door_shut - TILE * is_open - self.world.rect(self.door).y
        self.world.move_solids([self.door], [(0, pygame.math.clamp(gap, -1, 1))], carry=False)

    def move_hero(self, way: Vector2) -> None:
        if way:
            self.facing = max(WAYS, key=lambda name: way.dot(WAYS[name]))
            self.stride += 1
            self.world.move_by(self.hero, 2 * way.normalize(), push=CRATES, corner_nudge=10)

    def move_slimes(self) -> None:
        hero, steps = self.centre(self.hero), self.world.separation(self.slimes)
        chase = self.world.steer(self.slimes, hero, 0.9, layers=WALLS | CRATES, kinds=["solid", "actor"])
        is_near = [hero.distance_to(self.centre(slime)) < SCENT for slime in self.slimes]
        steps[is_near] += chase[is_near]
        self.world.move_actors(self.slimes, steps)

    def torchlight(self) -> choque.Polygon | None:
        return self.world.visible(self.centre(self.hero), TORCH)

    def swing(self, begin: bool) -> None:
        if begin and self.time - self.swung_at > SWING_TIME + 6:
            self.swung_at = self.time
        if (frame := self.sword_frame()) is not None:
            mask = SWORD[frame].mask.rotated(TURNS[self.facing])
            corner = (Vector2(self.world.rect(self.hero).size) - mask.size) / 2
            self.world.set_shape(self.blade, mask, at=corner)
            for slime in self.world.overlapping(self.blade, layers=SLIMES):
                self.kill(slime)

    def sword_frame(self) -> int | None:
        age = self.time - self.swung_at
        return age * len(SWORD) // SWING_TIME if age < SWING_TIME else None

    def shoot(self, begin: bool) -> None:
        if begin and self.time - self.shot_at > 45:
            self.shot_at = self.time
            x, y = self.centre(self.hero)
            arrow = self.world.add_actor(
                (x - 3, y - 3, 6, 6), layers=ARROWS, owner=self.hero, tag=self.facing
            )
            self.arrows[arrow] = self.facing
        for arrow, way in list(self.arrows.items()):
            hits = self.world.move_by(arrow, 7 * Vector2(WAYS[way]), stop_at=SLIMES).hits
            if hits:
                self.world.remove(arrow)
                del self.arrows[arrow]
                if hits[0].body in self.slimes:
                    self.kill(hits[0].body)

    def kill(self, slime: Body) -> None:
        self.world.remove(slime)
        self.slimes.remove(slime)

    def hurt_hero(self) -> None:
        dangers = SLIMES | SPIKES if self.spikes_are_up() else SLIMES
        if self.time - self.hurt_at > 60 and self.world.overlapping(self.hero, layers=dangers):
            self.hearts -= 1
            self.hurt_at = self.time


class Painter:
    # Tiled's ids for the tiles of tiles.png.
    SPIKES_DOWN, SPIKES_UP, SWITCH, DOOR, STAIRS, CRATE, SLIME, SLIME_SQUAT, ARROW, HEART = range(4, 14)

    def __init__(self, screen: pygame.Surface) -> None:
        self.screen, self.font = screen, pygame.Font(None, 24)
        self.tiles, self.sword = pygame.image.load(ART / "tiles.png"), pygame.image.load(ART / "sword.png")
        self.orc = {path.stem: pygame.image.load(path) for path in ORC_ART.glob("orc-*.png")}

    def put(self, image: pygame.Surface, centre: Vector2, way: str = "right") -> None:
        image = pygame.transform.rotate(image, -TURNS[way])
        self.screen.blit(image, image.get_rect(center=centre))

    def tile(self, id: int) -> pygame.Surface:
        return self.tiles.subsurface((id - 1) * TILE, 0, TILE, TILE)

    def layer(self, layer: choque.Layer, shift: int = 0) -> None:
        for row, col in zip(*layer.ids.nonzero(), strict=True):
            self.screen.blit(self.tile(int(layer.ids[row, col]) + shift), (col * TILE, row * TILE))

    def darken(self, light: choque.Polygon | None) -> None:
        dark = pygame.Surface(SCREEN[2:], pygame.SRCALPHA)
        dark.fill((10, 8, 24, 140))
        if light:
            pygame.draw.polygon(dark, (255, 200, 120, 20), light.points)
        self.screen.blit(dark)

    def draw(self, game: Game) -> None:
        light = game.torchlight()
        self.layer(game.level.layers["Floor"])
        self.layer(game.level.layers["Spikes"], shift=game.spikes_are_up())
        for id, bodies in {
            self.SWITCH: game.switches,
            self.STAIRS: [game.stairs],
            self.DOOR: [game.door],
            self.CRATE: game.crates,
            self.SLIME + game.time // 15 % 2: game.world.query(light, layers=SLIMES) if light else [],
        }.items():
            for body in bodies:
                self.put(self.tile(id), game.centre(body))
        self.darken(light)
        self.layer(game.level.layers["Walls"])  # over the door, which slides into the wall
        for arrow, way in game.arrows.items():
            self.put(self.tile(self.ARROW), game.centre(arrow), way)

        hero = game.centre(game.hero)
        if game.time - game.hurt_at > 60 or game.time % 8 < 5:  # he blinks when hurt
            self.put(self.orc[f"orc-{game.facing}-{game.stride // 8 % 2 + 1}"], hero - (0, 5))
        if (frame := game.sword_frame()) is not None:
            self.put(self.sword.subsurface(80 * frame, 0, 80, 80), hero, game.facing)
        for heart in range(game.hearts):
            self.put(self.tile(self.HEART), Vector2(20 + 24 * heart, 16))
        words = game.notice or game.ending() or "X sword    Z bow    S save    L load    R restart"
        self.put(self.font.render(f"  {words}  ", True, "white", "#241f33"), Vector2(320, 400))


def script(game: Game) -> Iterator[Input]:
    """Plays in the player's place."""

    def fight() -> Iterator[Input]:
        while slime := game.world.nearest(game.centre(game.hero), 30, layers=SLIMES):
            dx, dy = game.centre(slime.body) - game.centre(game.hero)
            yield Input(dx, dy, "swing")
            yield from [Input()] * SWING_TIME

    def walk(*cells: tuple[float, float]) -> Iterator[Input]:
        for cell in cells:
            goal = (Vector2(cell) + Vector2(0.5)) * TILE
            for axis, (dx, dy) in enumerate([(1, 0), (0, 1)]):
                while abs(gap := goal[axis] - game.centre(game.hero)[axis]) > 2:
                    yield Input(dx * gap, dy * gap)
                    yield from fight()

    def wait_for_spikes() -> Iterator[Input]:
        for up in (False, True):  # until they have just gone down
            while game.spikes_are_up() == up:
                yield Input()

    yield from walk((2, 2.6))  # out of line with the doorway, so he is nudged through
    yield from walk((7, 3), (7, 2), (8, 2))
    yield Input(action="shoot")
    yield from walk((10, 9))
    yield Input(action="save")
    yield from walk((8, 9))
    while not game.spikes_are_up():
        yield Input()
    yield Input(action="load")  # that hurt
    yield from wait_for_spikes()
    yield from walk((6, 8), (2.8, 8), (6, 10), (2.8, 10), (7, 9))
    yield from wait_for_spikes()
    yield from walk((16, 9), (16, 8))
    yield Input(action="shoot")
    yield from walk((16, 2))


def play(painter: Painter) -> None:
    actions = {pygame.K_x: "swing", pygame.K_z: "shoot", pygame.K_s: "save", pygame.K_l: "load"}
    game, clock = Game(), pygame.Clock()
    while True:
        action = ""
        for event in pygame.event.get():
            if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                return
            if event.type == pygame.KEYDOWN:
                action = actions.get(event.key, action)
                game = Game() if event.key == pygame.K_r else game
        keys = pygame.key.get_pressed()
        dx, dy = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        game.step(Input(dx, dy, action), Path("dungeon.save"))
        painter.draw(game)
        if keys[pygame.K_b]:
            choque.pygame.draw(painter.screen, game.world)
        pygame.display.flip()
        clock.tick(60)


def main() -> None:
    parser = argparse.ArgumentParser(description="A dungeon, seen from above")
    parser.add_argument("--frames", type=int, help="play this many by script, with no display")
    parser.add_argument("--picture", help="with --frames, save the last one in this file")
    args = parser.parse_args()
    pygame.font.init()
    if args.frames is None:
        pygame.display.set_caption("The dungeon")
        play(Painter(pygame.display.set_mode(SCREEN[2:], pygame.SCALED)))
        return

    game = Game()
    with tempfile.TemporaryDirectory() as folder:  # so that the player's own save is safe
        for _, keys in zip(range(args.frames), script(game), strict=False):
            if game.ending():
                break
            game.step(keys, Path(folder, "dungeon.save"))
    print(game.ending() or "Still playing.", f"Hearts {game.hearts}, slimes {len(game.slimes)}")
    if args.picture:
        painter = Painter(pygame.Surface(SCREEN[2:]))
        painter.draw(game)
        pygame.image.save(painter.screen, args.picture)


if __name__ == "__main__":
    main()
