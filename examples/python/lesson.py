"""The lesson, with OpenCV: read two sprites, get their hitboxes, and draw the verdict.

pip install opencv-python
python lesson.py --at 20 6
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

import choque

ART = Path(__file__).resolve().parents[2] / "crates/choque-orc/art"
ZOOM, MARGIN = 8, 10
RED, GREEN = (40, 40, 220), (60, 150, 40)

parser = argparse.ArgumentParser(description="Draws whether two sprites collide.")
parser.add_argument("a", nargs="?", default=str(ART / "orc-right-1.png"), help="the first sprite")
parser.add_argument("b", nargs="?", default=str(ART / "fir.png"), help="the second sprite")
parser.add_argument(
    "--at", nargs=2, type=int, default=(20, 6), metavar=("X", "Y"), help="b's corner, from a's"
)
parser.add_argument("--out", default="verdict.png", help="the picture to write")
args = parser.parse_args()

sprites, boxes = [], []
for path, (x, y) in [(args.a, (0, 0)), (args.b, args.at)]:
    image = cv2.imread(path, cv2.IMREAD_UNCHANGED)  # without the flag, the alpha channel is lost
    if image is None:
        raise SystemExit(f"{path}: OpenCV can't read it")
    box = choque.hitbox(image)
    if box is None:
        raise SystemExit(f"{path}: nothing in it is solid")
    sprites.append((cv2.imread(path), np.asarray(choque.Mask.from_image(image)), x, y))
    boxes.append(choque.Rect(x + box.x, y + box.y, box.w, box.h))

collide = choque.hay_colision(*boxes[0], *boxes[1])
print(choque.explain(boxes[0], boxes[1]))

left, top = min(0, args.at[0]) - MARGIN, min(0, args.at[1]) - MARGIN
width = max(x + solid.shape[1] for _, solid, x, _ in sprites) + MARGIN - left
height = max(y + solid.shape[0] for _, solid, _, y in sprites) + MARGIN - top
scene = np.full((height, width, 3), 240, np.uint8)
for colours, solid, x, y in sprites:
    rows, cols = np.nonzero(solid)
    scene[rows + y - top, cols + x - left] = np.asarray(colours)[rows, cols]

picture = cv2.resize(scene, None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_NEAREST)
colour = RED if collide else GREEN
for box in boxes:
    zoomed = choque.Rect((box.x - left) * ZOOM, (box.y - top) * ZOOM, box.w * ZOOM, box.h * ZOOM)
    cv2.rectangle(picture, zoomed.ints(), colour, 2)
cv2.putText(
    picture, "Collision" if collide else "No collision", (20, 50), cv2.FONT_HERSHEY_SIMPLEX, 1.2, colour, 2
)
if not cv2.imwrite(args.out, picture):
    raise SystemExit(f"{args.out}: OpenCV can't write it")
print(f"See {args.out}")
