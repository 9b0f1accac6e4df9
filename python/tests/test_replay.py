"""The game that every language plays, as crates/choque/tests/replay/README.md describes it."""

import copy

import numpy as np

import choque


class Game:
    def __init__(self):
        self.vy, self.lifts = 0, []

    def run(self, lines):
        for command, *words in map(str.split, lines):
            getattr(self, command)(
                *(words if command in ("tiles", "mask", "checksum") else map(float, words))
            )

    def bounds(self, *box):
        self.world = choque.World(box)

    def polygon(self, *numbers):
        self.world.add_solid(choque.Polygon(np.reshape(numbers, (-1, 2))))

    def tiles(self, x, y, size, *rows):
        size, grid = float(size), [list(map(int, row)) for row in rows]
        ramp = choque.Polygon([(0, size), (size, 0), (size, size)])
        self.world.add_solid(choque.Tiles(grid, size, {3: [ramp]}, {2: "top"}), at=(float(x), float(y)))

    def mask(self, x, y, *rows):
        mask = choque.Mask([[digit == "1" for digit in row] for row in rows])
        self.hill = self.world.add_solid(mask, at=(float(x), float(y)))

    def lift(self, *box):
        self.lifts.append(self.world.add_solid(box))

    def sensor(self, *box):
        self.world.add_sensor(box)

    def turned(self, x, y, w, h, degrees):
        self.world.add_solid(choque.Polygon.from_rect((x, y, w, h)).rotated(degrees))

    def ball(self, x, y, r, *velocity):
        self.bouncer, self.flight = self.world.add_actor(choque.Circle(x, y, r), collides_with=1), velocity

    def mill(self, x, y, w, h, degrees):
        self.sail, self.degrees, self.roll = self.world.add_solid((x, y, w, h)), degrees, (0, 0)
        self.marble = self.world.add_actor(choque.Circle(x + 10, y + 30, 5), down="top", collides_with=1)

    def hero(self, *box):
        self.walker = self.world.add_actor(box)

    def crowd(self, x, y, side, step, size):
        i = np.arange(side * side)
        corners = zip(x + i % side * step, y + i // side * step, strict=True)
        self.actors = [self.world.add_actor((*at, size, size), layers=2, collides_with=1) for at in corners]
        self.velocities = np.column_stack([(i % 11 - 5) * 0.7, (i % 13 - 6) * 0.9])

    def dig(self, col, row):
        self.world.set_tile(self.hill, col, row, 0)

    def jump(self, vy):
        self.vy = vy

    def play(self, frames, vx, *lift):
        for _ in range(int(frames)):
            self.world.move_solids(self.lifts, [lift] * len(self.lifts))
            velocity = vx, self.vy + 0.4
            move = self.world.walk(self.walker, *velocity, step_up=2, snap_down=4, corner_nudge=3)
            self.vy = move.deflect(velocity)[1]
            hits = self.world.move_actors(self.actors, self.velocities, "bounce").hits
            for index, (nx, ny) in zip(hits.index.tolist(), hits.normal.tolist(), strict=True):
                a, b = self.velocities[index].tolist()
                if a * nx + b * ny < 0:
                    self.velocities[index] = -b, a
            velocity = self.flight[0], self.flight[1] + 0.4
            self.flight = self.world.move_by(self.bouncer, *velocity, "bounce").deflect(velocity)
            roll = self.world.turn(self.sail, self.degrees).deflect(self.marble, self.roll, 0.5, 0.25)
            roll = roll[0], roll[1] - 0.4
            self.roll = self.world.walk(self.marble, roll).deflect(roll, bounce=0.6, friction=0.1)

    def mingle(self):
        velocities = self.velocities.tolist()
        for i, j in choque.pairs([self.world.rect(actor) for actor in self.actors]).tolist():
            velocities[i], velocities[j] = velocities[j], velocities[i]
        self.velocities = np.array(velocities)

    def checksum(self, expected):
        assert f"{self.world.checksum():016x}" == expected


def test_the_recorded_game_and_its_rollback_reach_the_pinned_checksum(root):
    text = (root / "crates/choque/tests/replay/game.txt").read_text()
    lines = [line for line in text.splitlines() if not line.startswith("#")]
    assert lines[-1].startswith("checksum ")
    game, turn = Game(), lines.index("mingle")
    game.run(lines[:turn])
    saved = copy.deepcopy(game)
    game.run(lines[turn:])
    saved.run(lines[turn:])
