"""Pinball. The left and right arrow keys flip, Space launches a ball, and R starts again.

pip install pygame-ce
python pinball.py
"""

import argparse
import math
from dataclasses import dataclass

import pygame
from pygame import Vector2

import choque
import choque.pygame
from choque import Capsule, Circle, Polygon

WIDTH, HEIGHT = 320, 480
RADIUS, GRAVITY, TOP_SPEED = 7, 0.16, 15
BALLS, GOAL = 9, 3000
ARCH = [(160 - 152 * math.cos(i * math.pi / 24), 130 - 100 * math.sin(i * math.pi / 24)) for i in range(25)]
FRAME = Polygon([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (312, HEIGHT), *ARCH[::-1], (8, HEIGHT), (0, HEIGHT)])
LANE = Polygon([(288, 170), (292, 170), (292, 470), (312, 470), (312, HEIGHT), (288, HEIGHT)])
FUNNEL = [
    Polygon([(wall, 350), (end, 404), (end, HEIGHT), (wall, HEIGHT)]) for wall, end in [(8, 84), (288, 212)]
]
GATE = Polygon([(288, 170), (312, 150), (312, 154)])
RAMP = Polygon([(8, 230), (100, 280), (8, 240)])
BUMPERS = [Circle(100, 140, 18), Circle(196, 140, 18), Circle(148, 200, 18), Circle(240, 260, 12)]
PLUNGER = Circle(302, 463, RADIUS)
SWING, SWING_SPEED = 55, 11


@dataclass
class Flipper:
    body: choque.Body
    pivot: tuple[float, float]
    sense: int  # 1 if it rises clockwise
    angle: float = 0


class Game:
    """The rules, which need no display."""

    def __init__(self) -> None:
        self.world = world = choque.World()
        for wall in [FRAME, LANE, *FUNNEL]:
            world.add_solid(wall)
        # A ball flies up through these two, and rolls down them.
        world.add_solid(GATE, one_way="top")
        world.add_solid(RAMP, one_way="top")
        self.bumpers = [world.add_solid(bumper) for bumper in BUMPERS]
        self.drain = world.add_sensor((0, HEIGHT + 2 * RADIUS, WIDTH, 40))
        self.flippers = [self.add_flipper((84, 411), -1), self.add_flipper((212, 411), 1)]
        self.velocities: dict[choque.Body, tuple[float, float]] = {}
        self.spare, self.score = BALLS, 0

    def add_flipper(self, pivot: tuple[float, float], sense: int) -> Flipper:
        level = Capsule(pivot, (pivot[0] - sense * 54, pivot[1]), 6)
        return Flipper(self.world.add_solid(level.rotated(-30 * sense, pivot)), pivot, sense)

    def ending(self) -> str:
        return "You win!" if self.score >= GOAL else "" if self.spare or self.velocities else "Game over"

    def step(self, left: bool, right: bool, launch: bool) -> None:
        if launch and self.spare and not self.world.query((294, 150, 16, 320), kinds="actor"):
            self.spare -= 1
            self.velocities[self.world.add_actor(PLUNGER, blocks=True)] = (0, -12 - self.spare / 4)
        for flipper, is_held in zip(self.flippers, (left, right), strict=True):
            self.flip(flipper, is_held)
        self.roll()
        for event in self.world.events():
            if event.kind == "enter":
                self.world.remove(event.actor)
                del self.velocities[event.actor]

    def flip(self, flipper: Flipper, is_held: bool) -> None:
        angle = pygame.math.clamp(flipper.angle + (SWING_SPEED if is_held else -SWING_SPEED), 0, SWING)
        degrees, flipper.angle = flipper.sense * (angle - flipper.angle), angle
        shoved = self.world.turn(flipper.body, degrees, about=flipper.pivot, carry=False)
        for ball in shoved.pushed:
            self.velocities[ball] = shoved.deflect(ball, self.velocities[ball], bounce=0.4)

    def roll(self) -> None:
        balls = list(self.velocities)
        falling = [Vector2(vx, vy + GRAVITY) for vx, vy in self.velocities.values()]
        before = [velocity.clamp_magnitude(TOP_SPEED) if velocity else velocity for velocity in falling]
        moves = self.world.move_actors(balls, before)
        after = moves.deflect(before, bounce=0.4, friction=0.03)
        bumped = [index for index, body in moves.hits[["index", "body"]].tolist() if body in self.bumpers]
        after[bumped] = moves.deflect(before, bounce=1.3)[bumped]
        self.velocities = {ball: (vx, vy) for ball, (vx, vy) in zip(balls, after.tolist(), strict=True)}
        self.score += 50 * len(bumped)


def draw(screen: pygame.Surface, font: pygame.Font, game: Game) -> None:
    screen.fill("#1d2b3a")
    choque.pygame.draw(screen, game.world)
    for bumper in BUMPERS:
        pygame.draw.aacircle(screen, "#ffd9a0", (bumper.x, bumper.y), bumper.r - 7)
    for ball in game.velocities:
        pygame.draw.aacircle(screen, "white", game.world.rect(ball).center, RADIUS)

    screen.blit(font.render(f"Score {game.score} of {GOAL}    Balls {game.spare}", True, "white"), (8, 6))
    words = font.render(game.ending() or ("" if game.velocities else "Space launches"), True, "white")
    screen.blit(words, words.get_rect(center=(148, 320)))


def script(game: Game) -> tuple[bool, bool, bool]:
    """Plays in the player's place: it keeps three balls in play, and flips at each on a flipper."""
    falling = [game.world.rect(ball) for ball, (_, vy) in game.velocities.items() if vy > -2]
    left, right = (any(choque.overlaps(ball, (x, 420, 26, 20)) for ball in falling) for x in (120, 150))
    return left, right, len(game.velocities) < 3


def play(screen: pygame.Surface, font: pygame.Font) -> None:
    game, clock = Game(), pygame.Clock()
    while True:
        launch = False
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            game, launch = Game() if key == pygame.K_r else game, launch or key == pygame.K_SPACE
        keys = pygame.key.get_pressed()
        if not game.ending():
            game.step(keys[pygame.K_LEFT], keys[pygame.K_RIGHT], launch)
        draw(screen, font, game)
        pygame.display.flip()
        clock.tick(60)


def main() -> None:
    parser = argparse.ArgumentParser(description="Pinball")
    parser.add_argument("--frames", type=int, help="play this many by script, with no display")
    parser.add_argument("--picture", help="with --frames, save the last one in this file")
    args = parser.parse_args()
    pygame.font.init()
    font = pygame.Font(None, 24)
    if args.frames is None:
        pygame.display.set_caption("Pinball")
        play(pygame.display.set_mode((WIDTH, HEIGHT), pygame.SCALED), font)
        return

    game, screen = Game(), pygame.Surface((WIDTH, HEIGHT))
    for _ in range(args.frames):
        if game.ending():
            break
        game.step(*script(game))
    print(game.ending() or "Still playing.", f"Score {game.score}, balls {game.spare}")
    if args.picture:
        draw(screen, font, game)
        pygame.image.save(screen, args.picture)


if __name__ == "__main__":
    main()
