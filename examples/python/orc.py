"""The orc, in pygame. The arrow keys turn him, and he walks until something stops him.

pip install pygame-ce
python orc.py
"""

from pathlib import Path

import pygame

import choque

ART = Path(__file__).resolve().parents[2] / "crates/choque-orc/art"
STEPS = {"left": (-2, 0), "right": (2, 0), "up": (0, -2), "down": (0, 2)}

pygame.display.init()
screen = pygame.display.set_mode((320, 320), pygame.SCALED)
clock = pygame.time.Clock()
art = {path.stem: pygame.image.load(path).convert_alpha() for path in ART.glob("*.png")}

world = choque.World(bounds=screen.get_rect())
scenery = {"wall": (160, 96), "fir": (96, 224)}
for name, corner in scenery.items():
    world.add_solid(choque.Mask.from_image(art[name]), at=corner, tag=name)

# One box around all his frames, so that turning never puts him inside a wall.
box = choque.hitbox([image for name, image in art.items() if name.startswith("orc")])
assert box is not None
orc = world.add_actor((256 + box.x, box.y, box.w, box.h))

facing, stride, playing = "down", 0, True
while playing:
    for event in pygame.event.get():
        if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
            playing = False
        elif event.type == pygame.KEYDOWN and pygame.key.name(event.key) in STEPS:
            facing = pygame.key.name(event.key)

    move = world.move_by(orc, *STEPS[facing])
    stride += not move.hits
    pygame.display.set_caption(f"Bump: {move.hits[0].tag or 'edge'}" if move.hits else "The orc")

    for x in range(0, 320, 32):
        for y in range(0, 320, 32):
            screen.blit(art["grass"], (x, y), ((x // 32 + y // 16) % 3 * 32, 0, 32, 32))
    for name, corner in scenery.items():
        screen.blit(art[name], corner)
    screen.blit(art[f"orc-{facing}-{stride // 8 % 2 + 1}"], (move.rect.x - box.x, move.rect.y - box.y))
    pygame.display.flip()
    clock.tick(60)
