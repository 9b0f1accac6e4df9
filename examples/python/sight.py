"""Draws what a guard sees, and the ways of a small and a large thief, into sight.png or the file named."""

import sys

from PIL import Image, ImageDraw

import choque
from choque import Capsule, Circle, Polygon, Tiles

AREA, ZOOM, GOLD = (0, 0, 320, 160), 4, (288, 36)
ROOMS = """
    ####################
    #.....#.......#....#
    #.............#....#
    #.....#............#
    #.....#.......#....#
    #.....#.......#....#
    #.....#.......#....#
    #..................#
    #..................#
    ####################"""

world = choque.World(bounds=AREA)
walls = Tiles([[int(cell == "#") for cell in row] for row in ROOMS.split()], 16)
crate = Polygon.from_rect((180, 76, 18, 18)).rotated(30)
solids = [
    world.add_solid(shape) for shape in (walls, crate, Circle(164, 46, 9), Capsule((40, 96), (64, 84), 3))
]
thieves = {"#50c0f0": world.add_actor((27, 59, 10, 10)), "#f070a0": world.add_actor(Circle(32, 126, 11))}

picture = Image.new("RGB", (AREA[2] * ZOOM, AREA[3] * ZOOM), "#20242c")
pen = ImageDraw.Draw(picture)


def zoomed(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    return [(x * ZOOM, y * ZOOM) for x, y in points]


def dot(x: float, y: float, color: str) -> None:
    pen.ellipse(zoomed([(x - 3, y - 3), (x + 3, y + 3)]), color)


guard = (124, 72)
if seen := world.visible(guard, 150, facing=(1, 0), angle=110):
    pen.polygon(zoomed(seen.points), "#70622c")
for body, color in [(solid, "#687080") for solid in solids] + [(thieves[color], color) for color in thieves]:
    for piece in world.pieces(body, AREA):
        pen.polygon(zoomed(piece.points), color)
paths = {color: world.path(thief, GOLD) or [] for color, thief in thieves.items()}
for color, path in paths.items():
    pen.line(zoomed([world.rect(thieves[color]).center, *path]), color, ZOOM, "curve")
dot(*guard, "#ffd850")
dot(*GOLD, "white")
picture.reduce(2).save(sys.argv[1] if len(sys.argv) > 1 else "sight.png")
