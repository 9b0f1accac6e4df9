from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import Self

from ._files import Reader
from ._rect import Rect
from ._types import (
    Anchor,
    Background,
    Kind,
    PictureLike,
    PygameGrid,
    RectLike,
    Response,
    ShapeLike,
    Side,
    VectorLike,
)

__all__ = [
    "_MAX_SIDE",
    "Body",
    "Capsule",
    "Circle",
    "Event",
    "Explanation",
    "Hit",
    "Impact",
    "Mask",
    "Move",
    "Moves",
    "Nearest",
    "Other",
    "Piece",
    "Polygon",
    "Shape",
    "Shoved",
    "Tiles",
    "World",
    "_Frame",
    "__version__",
    "_box_array",
    "_cell_at",
    "_cell_center",
    "_ints",
    "_layer_ids",
    "_load_level",
    "_load_sheet",
    "_load_world",
    "_point",
    "_pygame_boxes",
    "_run_program",
    "_start",
    "_union",
    "explain",
    "hay_colision",
    "hitbox",
    "overlaps",
    "pairs",
    "sweep",
]
__version__: str
_MAX_SIDE: int

_Number: TypeAlias = SupportsFloat
_Kinds: TypeAlias = Kind | Iterable[Kind] | None
_Ignore: TypeAlias = Body | Iterable[Body] | None
_Response: TypeAlias = Response | Callable[[Other], str]

def hay_colision(
    xA: _Number,
    yA: _Number,
    anchoA: _Number,
    altoA: _Number,
    xB: _Number,
    yB: _Number,
    anchoB: _Number,
    altoB: _Number,
) -> bool:
    """The lesson's function: whether box A collides with box B. Touching is not colliding.

    It is the bare formula, so it takes NaN and negative sizes, which `overlaps` refuses.
    """

def overlaps(a: ShapeLike, b: ShapeLike, *, offset: VectorLike = (0, 0)) -> bool:
    """Whether two boxes (x, y, w, h) collide, or any two shapes but Tiles. Touching is not colliding.

    `b` is shifted by `offset`.
    """

def explain(a: RectLike, b: RectLike) -> Explanation:
    """Why two boxes do or don't collide. Print the result to see the four inequalities."""

@overload
def sweep(a: RectLike, dx: _Number, dy: _Number, b: RectLike) -> Impact | None:
    """The first impact of box `a`, moving by (dx, dy), on box `b`, or None. One vector may stand for dx
    and dy.
    """

@overload
def sweep(a: RectLike, dx: VectorLike, /, b: RectLike) -> Impact | None:
    """The first impact of box `a`, moving by (dx, dy), on box `b`, or None. One vector may stand for dx
    and dy.
    """

def pairs(
    a: Iterable[RectLike], b: Iterable[RectLike] | None = None, *, limit: int = 268435456
) -> NDArray[np.int64]:
    """The indices (i, j) of all boxes that collide, as an array of shape (k, 2).

    With one set, i < j. With two, a[i] collides with b[j]. A set is a list of boxes or an array of shape
    (n, 4). The same input gives the same order. More than `limit` pairs is a ValueError.
    """

def hitbox(
    image: PictureLike | Iterable[PictureLike],
    threshold: int = 128,
    background: Background = None,
    tolerance: int | None = None,
) -> Rect[int] | None:
    """The tight box around a picture's solid pixels, or those of any iterable of frames. None if nothing
    is solid.

    Pictures and options are as for `Mask.from_image`. Every frame of an animated file counts.
    """

def _box_array(boxes: Iterable[RectLike], name: str) -> NDArray[np.float64]: ...
def _pygame_boxes(
    rects: list[Any], whole: type, fractional: type
) -> tuple[NDArray[np.float64], int] | None: ...
def _ints(rect: RectLike) -> tuple[int, int, int, int]: ...
def _layer_ids(tiles: Tiles, area: list[int]) -> NDArray[np.uint32]: ...
def _load_level(path: str, options: dict[str, Any], read: Reader | None) -> dict[str, Any]: ...
def _load_world(path: str, options: dict[str, Any], read: Reader | None) -> dict[str, Any]: ...
def _point(point: VectorLike) -> tuple[float, float]: ...
def _cell_at(layout: Sequence[float], point: VectorLike) -> tuple[int, int]: ...
def _cell_center(layout: Sequence[float], col: SupportsIndex, row: SupportsIndex) -> tuple[float, float]: ...
def _start(
    layout: Sequence[float],
    spawn: Rect | None,
    size: float | VectorLike,
    solids_at: Callable[[list[float]], list[Body]],
) -> Rect | None: ...
def _union(boxes: list[Rect[int]]) -> Rect[int] | None: ...
def _run_program(args: list[str]) -> int: ...
def _load_sheet(
    source: str | list[Any],
    read: Reader | None,
    frame: VectorLike | int | None,
    margin: int,
    spacing: int,
    layers: Iterable[str],
    picture: object,
    threshold: int,
    background: Background,
    tolerance: int | None,
) -> tuple[list[_Frame], list[tuple[str, list[int]]], list[str]]: ...

@final
class _Frame:
    def facts(self) -> tuple[str, tuple[int, int], float | None]: ...
    def mask(self) -> Mask: ...
    def hitbox(self) -> Rect[int] | None: ...
    def slices(self) -> list[tuple[str, Rect[int]]]: ...

class _Comparable:
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

class _Copyable(_Comparable):
    def __deepcopy__(self, memo: Any, /) -> Self: ...

class _Value(_Copyable):
    def __copy__(self) -> Self: ...

@final
class Explanation(_Value):
    """The result of `explain`. It prints as the four inequalities, and is true if the boxes collide."""
    @property
    def x(self) -> bool:
        """Whether the boxes overlap on the x axis."""
    @property
    def y(self) -> bool:
        """Whether the boxes overlap on the y axis."""
    @property
    def collide(self) -> bool:
        """Whether they overlap on both."""
    @property
    def overlap(self) -> tuple[float, float]:
        """The length that they share on x and on y; 0 where they share none."""
    @property
    def gap(self) -> tuple[float, float]:
        """The distance between them on x and on y; 0 where they touch or overlap."""
    @property
    def inequalities(self) -> tuple[bool, bool, bool, bool]:
        """Whether each of the four inequalities holds, in the order that they are printed."""
    def __bool__(self) -> bool: ...

@final
class Impact(_Value):
    """The result of `sweep`."""
    @property
    def time(self) -> float:
        """The fraction of the move made before the impact, from 0 up to but not including 1."""
    @property
    def normal(self) -> tuple[float, float]:
        """The unit normal of the face that was hit, toward the mover; (0, 0) if the boxes began
        overlapping.
        """

@final
class Mask(_Value):
    """Which pixels of a picture are solid. It never changes.

    `grid[row][col]` is nonzero where it is solid; a `pygame.Mask` works too. `numpy.asarray(mask)` gives
    the grid back.
    """
    def __new__(cls, grid: ArrayLike | PygameGrid) -> Self: ...
    @staticmethod
    def from_image(
        image: PictureLike, threshold: int = 128, background: Background = None, tolerance: int | None = None
    ) -> Mask:
        """The solid pixels of a picture: a path, a file's bytes, an open file, a Pillow image, a
        `pygame.Surface`, or an array as OpenCV gives it.

        With transparency, a pixel is solid if its alpha, on a scale of 255, is at least `threshold`.
        Without, the background is the colour that the four corners share. `background` names that colour,
        as three numbers or as "#ff00ff", in the picture's own channel order, or is "none" for a picture
        that is all wall. `tolerance` is the largest difference from it in any channel: by default 0 for
        clean art, and up to 40 for noise such as a JPEG's. In an array of bool, True is solid.
        """
    @property
    def size(self) -> tuple[int, int]:
        """The width and height."""
    def overlaps(self, other: Mask, offset: VectorLike) -> bool:
        """Whether a pixel is solid in both masks. `offset` is the other's corner minus this one's.

        As in pygame, the offset's fractions are dropped.
        """
    def overlap_area(self, other: Mask, offset: VectorLike) -> int:
        """The number of pixels that are solid in both masks. `offset` is the other's corner minus this
        one's.

        As in pygame, the offset's fractions are dropped.
        """
    @overload
    def get(self, x: _Number, y: _Number) -> bool:
        """Whether the pixel at (x, y), given as two numbers or one vector, is solid. None outside the mask
        is.
        """
    @overload
    def get(self, x: VectorLike, /) -> bool:
        """Whether the pixel at (x, y), given as two numbers or one vector, is solid. None outside the mask
        is.
        """
    def count(self) -> int:
        """The number of solid pixels."""
    def bounds(self) -> Rect[int] | None:
        """The smallest box around the solid pixels, or None if there are none."""
    def flipped(self, x: bool = False, y: bool = False) -> Mask:
        """The mask mirrored left to right if `x`, and top to bottom if `y`."""
    @overload
    def scaled(self, w: int, h: int) -> Mask:
        """The mask stretched to a new size, given as two numbers or one vector. Each new pixel takes the
        old one under its centre.
        """
    @overload
    def scaled(self, w: VectorLike, /) -> Mask:
        """The mask stretched to a new size, given as two numbers or one vector. Each new pixel takes the
        old one under its centre.
        """
    def rotated(self, degrees: _Number) -> Mask:
        """The mask turned clockwise on the screen about its centre, and made large enough to hold that."""
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]: ...

@final
class Polygon(_Value):
    """A shape through a list of points (x, y), in either order. It may be concave; two points make a
    segment.

    An outline that crosses or retraces itself, as OpenCV's contours may, is an error. With `repair` it is
    filled even-odd.
    """
    def __new__(cls, points: Iterable[VectorLike], *, repair: bool = False) -> Self: ...
    @staticmethod
    def from_rect(rect: RectLike) -> Polygon:
        """A box as a polygon, which can then be rotated."""
    def rotated(self, degrees: _Number, about: VectorLike | None = None) -> Polygon:
        """The polygon turned clockwise on the screen, about a point or else the centre of its box.

        Each turn rounds the points, so turn the first polygon by the whole angle, not the last one by a
        step.
        """
    @property
    def points(self) -> list[tuple[float, float]]:
        """Its corners, clockwise on the screen from the leftmost, rounded to 1/256 px. Points that were
        repeated or in a line with their neighbours are left out. One that was repaired in several parts
        has all its points.
        """

@final
class Circle(_Value):
    """All that is within `r` of the centre (x, y). It is truly round, and touching it is not colliding.

    One vector may stand for x and y.
    """
    @overload
    def __new__(cls, x: _Number, y: _Number, r: _Number) -> Self: ...
    @overload
    def __new__(cls, x: VectorLike, /, r: _Number) -> Self: ...
    @property
    def x(self) -> float:
        """The x of its centre."""
    @property
    def y(self) -> float:
        """The y of its centre."""
    @property
    def r(self) -> float:
        """Its radius."""

@final
class Capsule(_Value):
    """All that is within `r` of the segment between the points `a` and `b`."""
    def __new__(cls, a: VectorLike, b: VectorLike, r: _Number) -> Self: ...
    def rotated(self, degrees: _Number, about: VectorLike | None = None) -> Capsule:
        """The capsule turned clockwise on the screen, about a point or else its middle."""
    @property
    def a(self) -> tuple[float, float]:
        """The centre of one end."""
    @property
    def b(self) -> tuple[float, float]:
        """The centre of the other."""
    @property
    def r(self) -> float:
        """Its radius."""

@final
class Tiles(_Value):
    """A grid of tiles as one shape. `grid[row][col]` is a tile's id, or 0 for none.

    `tile_size` is a number or (w, h). A tile fills its cell, unless `shapes` maps its id to a list of
    shapes, placed from the cell's corner. `one_way` maps an id to the only face that blocks.
    """
    def __new__(
        cls,
        grid: ArrayLike,
        tile_size: _Number | VectorLike,
        shapes: Mapping[int, ShapeLike | Iterable[Any]] | None = None,
        one_way: Mapping[int, Side] | None = None,
    ) -> Self: ...

@final
class Shape(_Value):
    """Several shapes that act as one shape, as `World.shape` gives for a level's body."""

@final
class Body(_Value):
    """The id of a body in a world, and in the copies made of it since. Ids are hashable and ordered.

    An unrelated world refuses it, bar a chance below one in a million. Equal calls give equal ids.
    """
    @classmethod
    def from_int(cls, n: int) -> Body:
        """The id that `int` gave this number for. Any other number gives an id that is in no world."""
    def __int__(self) -> int: ...
    def __lt__(self, value: Body, /) -> bool: ...
    def __le__(self, value: Body, /) -> bool: ...
    def __gt__(self, value: Body, /) -> bool: ...
    def __ge__(self, value: Body, /) -> bool: ...

@final
class Hit(_Copyable):
    """One impact of a move, a ray or a cast."""
    @property
    def body(self) -> Body | None:
        """The body that was hit; None for the world's bounds."""
    @property
    def tag(self) -> Any:
        """The tag of the body that was hit; None for the bounds."""
    @property
    def point(self) -> tuple[float, float]:
        """Where they touch. Where two faces meet, it is the middle of the stretch that they share."""
    @property
    def normal(self) -> tuple[float, float]:
        """The surface's unit normal, toward the mover."""
    @property
    def time(self) -> float:
        """When it happened, as a fraction of the whole move."""
    @property
    def cell(self) -> tuple[int, int] | None:
        """The (col, row) of the tile or pixel that was hit; None for other shapes."""

@final
class Move(_Copyable):
    """Where an actor ended, and what it met."""
    @property
    def rect(self) -> Rect:
        """The actor's box now."""
    @property
    def hits(self) -> list[Hit]:
        """What blocked it, in order of time and then of id."""
    @property
    def crossed(self) -> list[Body]:
        """The sensors, and other bodies that didn't block, that it overlapped on the way, in order of
        meeting.
        """
    @property
    def pushed(self) -> list[Body]:
        """The actors that gave way to it, in order of id. Their riders are not listed."""
    @property
    def stuck(self) -> bool:
        """Whether it began inside a solid, with no free place near, and so stayed where it was."""
    @property
    def on_floor(self) -> bool:
        """Whether it now rests on a surface no steeper than its `max_slope`, or between walls that hold it
        up.
        """
    @property
    def on_wall(self) -> bool:
        """Whether it now rests against a steeper surface, on either side."""
    @property
    def on_ceiling(self) -> bool:
        """Whether it now rests against a ceiling."""
    def deflect(
        self, velocity: VectorLike, bounce: _Number | None = None, friction: _Number = 0
    ) -> tuple[float, float]:
        """A velocity (vx, vy) after what the actor hit: slid, reflected or stopped as the move was.

        With `bounce`, each hit reflects the speed into its surface and keeps that share of it; above 1 it
        is a bumper. From the speed along it, a hit takes `friction` times the lesser of that speed and the
        speed into it.
        """

@final
class Moves(_Value):
    """The result of `move_actors` or `walk_actors`, as arrays. An index is an actor's place in the call."""
    @property
    def rects(self) -> NDArray[np.float64]:
        """Each actor's box after its move, with shape (n, 4)."""
    @property
    def hits(self) -> np.recarray[Any, Any]:
        """The hits of each actor in turn: a record array of `index`, `body`, `point`, `normal`, `time` and
        `cell`.
        """
    @property
    def crossed(self) -> np.recarray[Any, Any]:
        """What each actor crossed, in turn: a record array of `index` and `body`.

        The call's own members that have the same `layers` as it are left out.
        """
    @property
    def pushed(self) -> np.recarray[Any, Any]:
        """The actors that gave way to each, in turn: a record array of `index` and `body`."""
    @property
    def stuck(self) -> NDArray[np.int64]:
        """The indices of the actors that were stuck. Unlike `on_floor`, it does not have a bool for each."""
    @property
    def on_floor(self) -> NDArray[np.bool_]:
        """Whether each actor rests on a floor after its move, as an array of bool."""
    @property
    def on_wall(self) -> NDArray[np.bool_]:
        """Whether each actor rests against a wall after its move, as an array of bool."""
    @property
    def on_ceiling(self) -> NDArray[np.bool_]:
        """Whether each actor rests against a ceiling after its move, as an array of bool."""
    def deflect(
        self, velocities: Iterable[VectorLike], bounce: _Number | None = None, friction: _Number = 0
    ) -> NDArray[np.float64]:
        """Each actor's velocity after what it hit, with shape (n, 2). `velocities` has a row for each.

        A hit on another member slows an actor only to that member's pace. With a bounce, the two trade
        speed as equal masses. `bounce` and `friction` are as for one move.
        """

@final
class Nearest(_Comparable):
    """The result of `World.nearest`."""
    @property
    def body(self) -> Body:
        """The closest body."""
    @property
    def tag(self) -> Any:
        """The body's tag."""
    @property
    def point(self) -> tuple[float, float]:
        """Its closest point, which is the point asked about if that is inside it."""
    @property
    def distance(self) -> float:
        """How far away that is."""

@final
class Piece(_Value):
    """A box, a polygon, a segment or a run of a mask's pixels, where it lies in the world."""
    @property
    def points(self) -> list[tuple[float, float]]:
        """Its corners, clockwise on the screen. A segment has two."""
    @property
    def one_way(self) -> Side | None:
        """The only face that blocks, or None if all do."""

@final
class Shoved(_Value):
    """The actors that `move_solids` or `turn` moved."""
    @property
    def carried(self) -> list[Body]:
        """Those that rode on a moving solid, or on an actor that was carried or pushed."""
    @property
    def pushed(self) -> list[Body]:
        """Those that a solid ran into, or that such an actor pushed in turn."""
    @property
    def crushed(self) -> list[Body]:
        """Those that had no room left. Each stays flush with the obstacle."""
    def deflect(
        self, actor: Body, velocity: VectorLike, bounce: _Number = 0, friction: _Number = 0, dt: _Number = 1
    ) -> tuple[float, float]:
        """An actor's velocity after the surfaces that pushed or carried it, as a paddle gives a ball its
        speed.

        A surface's own velocity is its move over `dt`. `bounce` and `friction` are as for a move.
        """

@final
class Event(_Copyable):
    """An actor, or a riding sensor, entered or left a sensor."""
    @property
    def kind(self) -> Literal["enter", "exit"]:
        """ "enter" or "exit"."""
    @property
    def sensor(self) -> Body:
        """The sensor, which may have been removed since."""
    @property
    def actor(self) -> Body:
        """The actor, or the riding sensor that was sensed. It may have been removed since."""
    @property
    def sensor_tag(self) -> Any:
        """The sensor's tag."""
    @property
    def actor_tag(self) -> Any:
        """The actor's tag."""

@final
class Other(_Comparable):
    """The body that a response function is asked about, or the world's bounds."""
    @property
    def body(self) -> Body | None:
        """Its id; None for the bounds."""
    @property
    def tag(self) -> Any:
        """Its tag; None for the bounds."""
    @property
    def layers(self) -> int:
        """The layers that it is on; 0 for the bounds."""

@final
class World:
    """Solids that block, actors that move, and sensors that notice.

    Actors can't leave `bounds`, a box. Calls take and give pixels, and are exact to 1/256 px. A call that
    fails changes nothing. Threads may share a world.
    """
    def __new__(cls, bounds: RectLike | None = None) -> Self: ...
    def add_solid(
        self,
        shape: ShapeLike,
        *,
        at: VectorLike | None = None,
        one_way: Side | None = None,
        layers: int = 1,
        tag: object = None,
    ) -> Body:
        """Adds a body that blocks: a box, a Circle, a Capsule, a Polygon, a Mask or Tiles, shifted by
        `at`.

        With `one_way` ("top", "bottom", "left" or "right") it blocks only what enters through that face.
        `layers` has a bit for each layer that it is on. `tag` is any object.
        """
    def add_sensor(
        self,
        shape: ShapeLike,
        *,
        at: VectorLike | None = None,
        layers: int = 1,
        tag: object = None,
        on: Body | None = None,
        collides_with: int | None = None,
    ) -> Body:
        """Adds a body that blocks nothing, and reports the actors that overlap it. See `add_solid`.

        One that is `on` a body is placed from that body's corner, and follows it. It never senses that
        body, and is removed with it. With `collides_with` it senses only those layers, and then also the
        riding sensors on them.
        """
    def add_actor(
        self,
        rect: RectLike | Circle,
        *,
        blocks: bool = False,
        layers: int = 1,
        collides_with: int = 4294967295,
        max_slope: _Number = 1.0,
        tag: object = None,
        owner: Body | None = None,
        down: Side = "bottom",
    ) -> Body:
        """Adds a box or a Circle that moves. Other actors cross it unless it `blocks`.

        It notices the bodies whose layers share a bit with `collides_with`. A surface no steeper than
        `max_slope`, as rise over run, is floor to it. It and its `owner` never notice each other. `down`
        is as in `set_down`.
        """
    def set_down(self, actor: Body, side: Side) -> None:
        """Sets the side of an actor that gravity pulls: "bottom", "top", "left" or "right".

        Its floors, ceilings and steps, what it rides on and drops through, and the default anchor of
        `resize` follow that. Moves, normals and `touching` stay in the screen's axes.
        """
    def down(self, actor: Body) -> Side:
        """The side of an actor that gravity pulls."""
    def rect(self, body: Body) -> Rect:
        """A body's box. That of tiles or a mask is the whole grid."""
    def rects(self, bodies: Iterable[Body]) -> NDArray[np.float64]:
        """The box of each body, as an array of shape (n, 4)."""
    def shape(self, body: Body) -> Rect | Circle | Capsule | Polygon | Mask | Tiles | Shape:
        """A body's shape as it is now, edits included, as a value that `add_solid` takes.

        It comes where it lies, or as placed from its host's corner. A Mask or Tiles lies there too, unless
        a call's `at` names another place; `==` compares only its cells.
        """
    @property
    def bounds(self) -> Rect | None:
        """The box that actors can't leave, or None."""
    def one_way(self, body: Body) -> Side | None:
        """The only face through which a body blocks, or None if it is not a one-way solid."""
    def collides_with(self, actor: Body) -> int | None:
        """The layers whose bodies an actor or a sensor notices. It is None for a sensor that was given
        none.
        """
    def blocks(self, actor: Body) -> bool:
        """Whether an actor blocks other actors."""
    def max_slope(self, actor: Body) -> float:
        """The steepest surface that is floor to an actor, as rise over run, rounded up to 1/65,536."""
    def owner(self, actor: Body) -> Body | None:
        """The owner that an actor was given, which may have been removed since, or None."""
    def on(self, sensor: Body) -> Body | None:
        """The body that a sensor rides on, or None."""
    def sensors_on(self, body: Body) -> list[Body]:
        """The sensors that ride on a body, in order of id."""
    def tag(self, body: Body) -> Any:
        """The object that a body was tagged with, or None."""
    def set_tag(self, body: Body, tag: object) -> None:
        """Gives a body a new tag, which its unread events then have too. None takes its tag away."""
    def kind(self, body: Body) -> Kind:
        """Whether a body is a "solid", an "actor" or a "sensor"."""
    def layers(self, body: Body) -> int:
        """The layers that a body is on, one for each bit."""
    def pieces(self, body: Body, area: RectLike) -> list[Piece]:
        """The pieces of a body near the box `area`, to draw what the world really collides with."""
    @overload
    def tile(self, body: Body, col: _Number, row: _Number) -> int:
        """A tile's id, or 1 or 0 for a pixel of a mask. One pair, such as a hit's `cell`, may stand for
        col and row.
        """
    @overload
    def tile(self, body: Body, col: VectorLike, /) -> int:
        """A tile's id, or 1 or 0 for a pixel of a mask. One pair, such as a hit's `cell`, may stand for
        col and row.
        """
    def bodies(self) -> list[Body]:
        """Every body, in order of id."""
    @overload
    def move_to(self, body: Body, x: _Number, y: _Number) -> None:
        """Puts the corner of a body's box at (x, y), whatever is there or in between.

        One vector may stand for x and y.
        """
    @overload
    def move_to(self, body: Body, x: VectorLike, /) -> None:
        """Puts the corner of a body's box at (x, y), whatever is there or in between.

        One vector may stand for x and y.
        """
    def remove(self, body: Body) -> bool:
        """Removes a body and the sensors on it, and says whether it was there.

        Its unread events are kept, and its overlaps end with an "exit".
        """
    @overload
    def set_tile(self, body: Body, col: _Number, row: _Number, id: int) -> None:
        """Sets a tile's id, or a mask's pixel, which any id but 0 makes solid. One pair may stand for col
        and row.
        """
    @overload
    def set_tile(self, body: Body, col: VectorLike, /, id: int) -> None:
        """Sets a tile's id, or a mask's pixel, which any id but 0 makes solid. One pair may stand for col
        and row.
        """
    def cells(
        self, body: Body, shape: ShapeLike, *, at: VectorLike | None = None
    ) -> list[tuple[int, int, int]]:
        """The (col, row, id) of each cell of tiles or a mask whose solid part a shape overlaps, in reading
        order.
        """
    def paint(self, body: Body, shape: ShapeLike, id: int, *, at: VectorLike | None = None) -> int:
        """Sets the cells of tiles or a mask whose centres are in a shape, and says how many changed."""
    def surface_normal(self, body: Body, point: VectorLike, radius: _Number) -> tuple[float, float]:
        """The outward direction of a body's surface, averaged within `radius` of a point; (0, 0) if there
        is none.

        It smooths rough ground, as for tilting a sprite.
        """
    def grid(
        self,
        area: RectLike,
        cell: _Number | VectorLike,
        size: _Number | VectorLike | None = None,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> NDArray[np.bool_]:
        """For a pathfinder: whether a box of `size`, centred in each `cell` of an area, overlaps a solid,
        or reaches beyond the world's bounds.

        It gives an array of bool, with rows from the top. `cell` and `size` are a number or (w, h), and
        `size` is the cell's by default. See `query` for the rest.
        """
    def set_shape(self, body: Body, shape: ShapeLike, *, at: VectorLike | None = None) -> None:
        """Gives a solid or a sensor a new shape, placed as when it is added.

        It keeps its id, tag, layers and one-way face, and gives only the events of what changed.
        """
    def set_layers(self, body: Body, layers: int | None = None, collides_with: int | None = None) -> None:
        """Sets the layers that a body is on, or those that an actor or a sensor notices. What is left out
        stays.
        """
    @overload
    def resize(self, body: Body, w: _Number, h: _Number, anchor: Anchor = "down") -> bool:
        """Gives a box a new size. Returns False, and changes nothing, if an actor has no room.

        `anchor` is the point that stays: "center", a side such as "bottom", a corner such as "top_left",
        or the side that is "down". One vector may stand for w and h.
        """
    @overload
    def resize(self, body: Body, w: VectorLike, /, anchor: Anchor = "down") -> bool:
        """Gives a box a new size. Returns False, and changes nothing, if an actor has no room.

        `anchor` is the point that stays: "center", a side such as "bottom", a corner such as "top_left",
        or the side that is "down". One vector may stand for w and h.
        """
    @overload
    def move_by(
        self,
        actor: Body,
        dx: _Number,
        dy: _Number,
        response: _Response = "slide",
        *,
        stop_at: int = 0,
        push: int = 0,
        corner_nudge: _Number = 0,
    ) -> Move:
        """Moves an actor as far as it can go. At any speed it ends flush with what blocks it.

        A mask's steps that are one pixel high or wide, two or more in a row, are a slope.

        One vector, such as a `pygame.Vector2`, may stand for dx and dy.

        `response` is "slide", "stop", "bounce", "cross" or "ignore", or a function that picks one from the
        other body's `.body`, `.tag` and `.layers`. The function is asked at most once a move about each
        body near the path. It may read the world but not change it.

        The move ends with a hit at any body on the layers of `stop_at`, and blocking actors on those of
        `push` give way. If a sideways shift of up to `corner_nudge` frees a blocked move, the move is
        spent on that.
        """
    @overload
    def move_by(
        self,
        actor: Body,
        dx: VectorLike,
        /,
        response: _Response = "slide",
        *,
        stop_at: int = 0,
        push: int = 0,
        corner_nudge: _Number = 0,
    ) -> Move:
        """Moves an actor as far as it can go. At any speed it ends flush with what blocks it.

        A mask's steps that are one pixel high or wide, two or more in a row, are a slope.

        One vector, such as a `pygame.Vector2`, may stand for dx and dy.

        `response` is "slide", "stop", "bounce", "cross" or "ignore", or a function that picks one from the
        other body's `.body`, `.tag` and `.layers`. The function is asked at most once a move about each
        body near the path. It may read the world but not change it.

        The move ends with a hit at any body on the layers of `stop_at`, and blocking actors on those of
        `push` give way. If a sideways shift of up to `corner_nudge` frees a blocked move, the move is
        spent on that.
        """
    def move_actors(
        self,
        actors: Iterable[Body],
        deltas: Iterable[VectorLike],
        response: _Response = "slide",
        *,
        stop_at: int = 0,
        push: int = 0,
        corner_nudge: _Number = 0,
    ) -> Moves:
        """The result of `move_by` on each actor in turn, but faster. `deltas` has a row (dx, dy) for each."""
    @overload
    def walk(
        self,
        actor: Body,
        dx: _Number,
        dy: _Number,
        step_up: _Number = 0,
        snap_down: _Number | None = None,
        corner_nudge: _Number = 0,
        drop_through: bool = False,
        *,
        response: _Response = "slide",
        stop_at: int = 0,
        push: int = 0,
    ) -> Move:
        """A platformer's move, for a box or a ball, in which floors keep the whole pace.

        One vector may stand for dx and dy, and the options then go by name.

        It stays on slopes, and leaves ledges. From the floor, `step_up` climbs a ledge up to that high,
        and `snap_down` goes down one; 0 leaves every crest. `corner_nudge` shifts a jump sideways past a
        ceiling's corner. `drop_through` falls through solids that are one-way from the top.

        `response`, `stop_at` and `push` are as for `move_by`, but a walk can't bounce. It pushes only
        sideways, and what it pushes is walked and carries its riders.
        """
    @overload
    def walk(
        self,
        actor: Body,
        dx: VectorLike,
        /,
        *,
        step_up: _Number = 0,
        snap_down: _Number | None = None,
        corner_nudge: _Number = 0,
        drop_through: bool = False,
        response: _Response = "slide",
        stop_at: int = 0,
        push: int = 0,
    ) -> Move:
        """A platformer's move, for a box or a ball, in which floors keep the whole pace.

        One vector may stand for dx and dy, and the options then go by name.

        It stays on slopes, and leaves ledges. From the floor, `step_up` climbs a ledge up to that high,
        and `snap_down` goes down one; 0 leaves every crest. `corner_nudge` shifts a jump sideways past a
        ceiling's corner. `drop_through` falls through solids that are one-way from the top.

        `response`, `stop_at` and `push` are as for `move_by`, but a walk can't bounce. It pushes only
        sideways, and what it pushes is walked and carries its riders.
        """
    def walk_actors(
        self,
        actors: Iterable[Body],
        deltas: Iterable[VectorLike],
        *,
        step_up: _Number = 0,
        snap_down: _Number | None = None,
        corner_nudge: _Number = 0,
        drop_through: bool = False,
        response: _Response = "slide",
        stop_at: int = 0,
        push: int = 0,
    ) -> Moves:
        """The result of `walk` on each actor in turn. `deltas` has a row (dx, dy) for each."""
    def move_solids(
        self,
        solids: Iterable[Body],
        deltas: Iterable[VectorLike],
        *,
        push: int = 4294967295,
        carry: bool = True,
    ) -> Shoved:
        """Moves solids, such as lifts, all at once. Each completes its move, carrying and pushing actors.

        Those push the blocking actors on the layers of `push` in turn, which is all by default; the rest
        are obstacles. For a game seen from above, turn `carry` off, so that nobody rides.
        """
    def turn(
        self,
        body: Body,
        degrees: _Number,
        about: VectorLike | None = None,
        *,
        push: int = 4294967295,
        carry: bool = True,
    ) -> Shoved:
        """Turns a solid or a sensor clockwise along the true arc, with the sensors that ride on it.

        It turns `about` a point, or else about the centre of its box as it was added, which moves with it.
        For a riding sensor that point is given from its host's corner. A solid pushes, carries and crushes
        as in `move_solids`, and a sensor gives the events of all that it passed.

        Turns add up no rounding, and `set_shape` starts afresh. Tiles, masks and more than ten whole turns
        are refused.
        """
    def push_out(self, actor: Body, within: _Number) -> bool:
        """Puts an actor in the nearest free place, if that is at most `within` away. Otherwise it returns
        False.
        """
    def separation(self, actors: Iterable[Body]) -> NDArray[np.float64]:
        """For each actor, a move away from the others of them that it overlaps.

        Add this array of shape (n, 2) to their next moves, and a swarm spreads out and settles.
        """
    def visible(
        self,
        point: VectorLike,
        radius: _Number,
        facing: VectorLike | None = None,
        angle: _Number = 360,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> Polygon | None:
        """The Polygon of all that rays from a point reach within `radius`, or None from inside a solid.

        `facing` is a vector, and `angle` the cone's whole width in degrees. Only solids are in the way,
        unless it is given `kinds`. See `query` for the rest.
        """
    def path(
        self,
        actor: Body,
        goal: VectorLike,
        cell: _Number | None = None,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> list[tuple[float, float]] | None:
        """Seen from above: the points for an actor's centre to go through, the goal last; or None.

        Each leg is a move that hits no solid. The search goes by places `cell` apart: half a tile, or with no
        tiles half the actor's shorter side. See `visible` for the rest.
        """
    def steer(
        self,
        actors: Iterable[Body],
        goal: VectorLike,
        speed: _Number,
        cell: _Number | None = None,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> NDArray[np.float64]:
        """For each actor, its next move along a `path` to the goal, no longer than `speed`; (0, 0) with no
        way.

        It gives an array of shape (n, 2), for `move_actors`. Actors of one shape and size share a search.
        """
    def touching(self, actor: Body, side: Side) -> list[Hit]:
        """What an actor rests against now on its "top", "bottom", "left" or "right", whether it has moved
        or not.
        """
    def on_floor(self, actor: Body) -> bool:
        """Whether an actor rests on a floor now."""
    def floor(self, actor: Body) -> Hit | None:
        """The floor that carries an actor, which is the body under most of it, or None.

        The hit has that body's tag and cell, for belts and ice, and its normal, for tilting a sprite.
        """
    def query(
        self,
        rect: ShapeLike,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
        at: VectorLike | None = None,
    ) -> list[Body]:
        """The bodies that overlap a box or any other shape, shifted by `at`, in order of id.

        It sees only those on one of `layers`, of one of `kinds` ("solid", "actor", "sensor"), and not in
        `ignore`.
        """
    def query_many(
        self,
        rects: Iterable[RectLike],
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> np.recarray[Any, Any]:
        """The `query` of each box in turn, faster, as a record array of `index` and `body`."""
    def overlapping(
        self, body: Body, *, layers: int | None = None, kinds: _Kinds = None, ignore: _Ignore = None
    ) -> list[Body]:
        """The other bodies that overlap one, in order of id. A riding sensor is not shown the body that it
        is on.
        """
    def nearest(
        self,
        point: VectorLike,
        within: _Number,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> Nearest | None:
        """The closest body that is at most `within` pixels from a point, or None. Ties go to the lowest
        id.
        """
    @overload
    def query_point(
        self,
        x: _Number,
        y: _Number,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> list[Body]:
        """The bodies at a point, in order of id. A box holds its top and left edges, but not the other
        two.

        One vector may stand for x and y.
        """
    @overload
    def query_point(
        self, x: VectorLike, /, *, layers: int | None = None, kinds: _Kinds = None, ignore: _Ignore = None
    ) -> list[Body]:
        """The bodies at a point, in order of id. A box holds its top and left edges, but not the other
        two.

        One vector may stand for x and y.
        """
    def pairs(self, layers_a: int | None = None, layers_b: int | None = None) -> list[tuple[Body, Body]]:
        """Every two bodies that overlap, the first on one of `layers_a` and the second on one of
        `layers_b`.

        They are in order of id. A pair that fits both ways round is given once.
        """
    def raycast(
        self,
        start: VectorLike,
        end: VectorLike,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> Hit | None:
        """The first hit of a ray between two points, or None. It sees solids and actors, unless given
        `kinds`.
        """
    def raycast_all(
        self,
        start: VectorLike,
        end: VectorLike,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> list[Hit]:
        """The first hit of a ray on each body that it meets, nearest first. See `raycast`."""
    def raycast_many(
        self,
        starts: Iterable[VectorLike],
        ends: Iterable[VectorLike],
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> np.recarray[Any, Any]:
        """The `raycast` from each start to its end, for those that hit, faster.

        It gives a record array of `index`, `body`, `point`, `normal`, `time` and `cell`.
        """
    @overload
    def cast(
        self,
        rect: RectLike | Circle,
        dx: _Number,
        dy: _Number,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> list[Hit]:
        """The first hit of a moving box or Circle on each body that it would overlap, nearest first.

        One vector may stand for dx and dy. See `raycast` for the rest.
        """
    @overload
    def cast(
        self,
        rect: RectLike | Circle,
        dx: VectorLike,
        /,
        *,
        layers: int | None = None,
        kinds: _Kinds = None,
        ignore: _Ignore = None,
    ) -> list[Hit]:
        """The first hit of a moving box or Circle on each body that it would overlap, nearest first.

        One vector may stand for dx and dy. See `raycast` for the rest.
        """
    def events(self) -> list[Event]:
        """What happened between sensors and actors since the last call, ordered by sensor and then actor.

        A sensor that was passed through gives "enter" then "exit". Removing either body ends an overlap
        with an "exit".
        """
    def copy(self) -> World:
        """A copy, for rollback. Ids hold in it. It shares its tags with this world; `copy.deepcopy` copies
        them.
        """
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: Any, /) -> Self: ...
    def checksum(self) -> int:
        """A sum of all that affects later calls. Within a release, every platform and language agrees on
        it.
        """
    def to_bytes(self, *, tags: bool = True) -> bytes:
        """The whole world as bytes, which `from_bytes` reads in every language and every later release.

        Each tag must be a JSON value, unless `tags` is False, which leaves them all out. `pickle` keeps
        any tag. A loaded tag keeps its saved bytes until it is set, or its value is changed in place.
        """
    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> World:
        """The world that gave these bytes. It has the same ids, unread events and checksum, and plays on
        alike.

        Bytes that are cut, damaged, newer or impossible are a ValueError. They can run no code.
        """
    def __contains__(self, key: object, /) -> bool: ...
