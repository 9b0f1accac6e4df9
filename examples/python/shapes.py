"""Drops a ball through shapes of every kind, and draws its way into shapes.png."""

from PIL import Image, ImageDraw

import choque
from choque import Capsule, Circle, Mask, Polygon

AREA = (0, 0, 320, 150)
ZOOM = 4

world = choque.World(bounds=AREA)
for row in range(3):
    for col in range(3):
        world.add_solid(Circle(22 + 30 * col + 15 * (row % 2), 24 + 22 * row, 4), tag="#e0a030")
world.add_solid(Capsule((12, 84), (128, 98), 4), tag="#50a0e0")
world.add_solid(Polygon.from_rect((134, 106, 64, 8)).rotated(12), tag="#b070d0")
hill = world.add_solid(Mask([[1] * 124] * 30), at=(196, 120), tag="#60a050")
world.paint(hill, Circle(248, 108, 34), 0)

ball, velocity, trail = world.add_actor(Circle(55, 6, 5), tag="#e04040"), (0.0, 0.0), []
for _ in range(900):
    velocity = velocity[0] * 0.995, velocity[1] + 0.06
    move = world.move_by(ball, *velocity, lambda other: "bounce" if other.tag == "#e0a030" else "slide")
    velocity = move.deflect(velocity)
    trail.append(((move.rect.x + 5) * ZOOM, (move.rect.y + 5) * ZOOM))

picture = Image.new("RGB", (AREA[2] * ZOOM, AREA[3] * ZOOM), "#20242c")
pen = ImageDraw.Draw(picture)
pen.line(trail, "#e8e8e8", 2)
for body in world.bodies():
    for piece in world.pieces(body, AREA):
        pen.polygon([(x * ZOOM, y * ZOOM) for x, y in piece.points], world.tag(body))
picture.reduce(2).save("shapes.png")
