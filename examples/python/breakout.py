"""Breakout. The arrow keys move the paddle, Space serves, and R starts again.

pip install pygame-ce
python breakout.py
"""

import argparse
import math

import pygame
from pygame import Vector2

import choque
from choque import Capsule, Circle

WIDTH, HEIGHT = 400, 400
BRICK_W, BRICK_H = 40, 18
BRICKS = [
    "0000000000",
    "0000000000",
    "0111001110",
    "0222222220",
    "0333333330",
    "0044444400",
]
COLOURS = {1: "#e8564a", 2: "#f0b838", 3: "#62c25b", 4: "#4aa3e8"}
BUMPERS = [Circle(80, 190, 18), Circle(200, 160, 12), Circle(320, 190, 18)]
PADDLE = Capsule((172, 372), (228, 372), 7)
PADDLE_SPEED, RADIUS = 6, 6


class Game:
    """The rules, which need no display."""

    def __init__(self) -> None:
        # The world goes on below the screen, so that a missed ball can fall out of sight.
        self.world = world = choque.World(bounds=(0, 0, WIDTH, HEIGHT + 40))
        self.drain = world.add_sensor((0, HEIGHT + 20, WIDTH, 20))
        grid = [[int(digit) for digit in row] for row in BRICKS]
        self.bricks = world.add_solid(choque.Tiles(grid, (BRICK_W, BRICK_H)), tag="bricks")
        for bumper in BUMPERS:
            world.add_solid(bumper, tag="bumper")
        self.paddle = world.add_solid(PADDLE, tag="paddle")
        self.ball = world.add_actor(Circle(WIDTH / 2, world.rect(self.paddle).top - RADIUS, RADIUS))
        self.velocity = Vector2()  # zero while the ball rides on the paddle
        self.lives, self.score = 3, 0

    def standing(self) -> list[tuple[int, int, int]]:
        """The column, row and colour of each brick that is left."""
        return self.world.cells(self.bricks, (0, 0, WIDTH, HEIGHT))

    def ending(self) -> str:
        return "Game over" if not self.lives else "" if self.standing() else "You win!"

    def step(self, steer: float, serve: bool) -> list[choque.Hit]:
        """Plays a frame, and gives what the ball hit."""
        paddle = self.world.rect(self.paddle)
        dx = pygame.math.clamp(steer * PADDLE_SPEED, -paddle.left, WIDTH - paddle.right)
        if self.world.move_solids([self.paddle], [(dx, 0)]).crushed:
            self.lose_ball()  # between the paddle and a wall
        if not self.velocity:
            if not serve:
                return []
            self.velocity = Vector2(1 + steer / 2, -4)

        self.velocity.scale_to_length(4 + self.score / 200)
        move = self.world.move_by(self.ball, self.velocity, "bounce")
        self.velocity.update(move.deflect(self.velocity))
        for hit in move.hits:
            self.react(hit)
        if self.drain in move.crossed:
            self.lose_ball()
        return move.hits

    def react(self, hit: choque.Hit) -> None:
        if hit.tag == "bricks":
            # A hit names one cell. Asking around its point also finds the brick across a seam.
            for col, row, _ in self.world.cells(self.bricks, Circle(hit.point, RADIUS / 2)):
                self.world.set_tile(self.bricks, col, row, 0)
                self.score += 10
        elif hit.tag == "paddle" and hit.normal[1] < 0:
            # The player aims: the further from the paddle's middle, the wider the angle.
            paddle = self.world.rect(self.paddle)
            self.velocity = Vector2(0, -1).rotate(120 * (hit.point[0] - paddle.centerx) / paddle.w)
        elif abs(self.velocity.y) < 1:
            self.velocity.y = math.copysign(1, self.velocity.y)  # a level ball would take ages to come back

    def lose_ball(self) -> None:
        self.lives -= 1
        paddle = self.world.rect(self.paddle)
        self.world.move_to(self.ball, paddle.centerx - RADIUS, paddle.top - 2 * RADIUS)
        self.velocity = Vector2()


def draw(screen: pygame.Surface, font: pygame.Font, game: Game) -> None:
    screen.fill("#241f33")
    for col, row, colour in game.standing():
        brick = pygame.Rect(col * BRICK_W, row * BRICK_H, BRICK_W, BRICK_H)
        pygame.draw.rect(screen, COLOURS[colour], brick.inflate(-2, -2), border_radius=2)
    for bumper in BUMPERS:
        pygame.draw.aacircle(screen, "#b77ae8", (bumper.x, bumper.y), bumper.r)
        pygame.draw.aacircle(screen, "#5b3f8c", (bumper.x, bumper.y), bumper.r - 4)
    pygame.draw.rect(screen, "#a9a8c0", game.world.rect(game.paddle), border_radius=int(PADDLE.r))
    pygame.draw.aacircle(screen, "white", game.world.rect(game.ball).center, RADIUS)

    screen.blit(font.render(f"Score {game.score}    Balls {game.lives}", True, "white"), (8, 8))
    words = font.render(game.ending() or ("" if game.velocity else "Space serves"), True, "white")
    screen.blit(words, words.get_rect(center=(WIDTH / 2, 270)))


def script(game: Game) -> tuple[float, bool]:
    """Plays in the player's place: it meets the ball off centre, to send it toward a brick."""
    ball, paddle = game.world.rect(game.ball), game.world.rect(game.paddle)
    col, row, _ = game.standing()[-1]
    way = Vector2((col + 0.5) * BRICK_W, row * BRICK_H) - (ball.centerx, paddle.top)
    offset = Vector2(0, -1).angle_to(way) / 120 * paddle.w
    gap = ball.centerx + game.velocity.x - offset - paddle.centerx
    return pygame.math.clamp(gap / PADDLE_SPEED, -1, 1), True


def play(screen: pygame.Surface, font: pygame.Font) -> None:
    game, clock = Game(), pygame.Clock()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                return
            if event.type == pygame.KEYDOWN and event.key == pygame.K_r:
                game = Game()
        keys = pygame.key.get_pressed()
        if not game.ending():
            game.step(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_SPACE])
        draw(screen, font, game)
        pygame.display.flip()
        clock.tick(60)


def main() -> None:
    parser = argparse.ArgumentParser(description="Breakout")
    parser.add_argument("--frames", type=int, help="play this many by script, with no display")
    parser.add_argument("--picture", help="with --frames, save the last one in this file")
    args = parser.parse_args()
    pygame.font.init()
    font = pygame.Font(None, 24)
    if args.frames is None:
        pygame.display.set_caption("Breakout")
        play(pygame.display.set_mode((WIDTH, HEIGHT), pygame.SCALED), font)
        return

    game, screen = Game(), pygame.Surface((WIDTH, HEIGHT))
    for _ in range(args.frames):
        if game.ending():
            break
        game.step(*script(game))
    print(game.ending() or "Still playing.", f"Score {game.score}, balls {game.lives}")
    if args.picture:
        draw(screen, font, game)
        pygame.image.save(screen, args.picture)


if __name__ == "__main__":
    main()
