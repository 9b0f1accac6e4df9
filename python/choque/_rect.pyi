# A named tuple can't be generic in Python 3.10, but its stub can.

from typing import Generic, NamedTuple

from typing_extensions import TypeVar

_N_co = TypeVar("_N_co", bound=float, default=float, covariant=True)

class Rect(NamedTuple, Generic[_N_co]):
    """A box whose top-left corner is (x, y). It is a tuple, so it unpacks and compares as one.

    It has the names of a `pygame.FRect`, to read only. A hitbox holds ints, and its type is `Rect[int]`.
    """

    x: _N_co
    y: _N_co
    w: _N_co
    h: _N_co
    def ints(self) -> tuple[int, int, int, int]:
        """The box in whole pixels, for drawing. Each number is rounded to the nearest, halves up."""
    @property
    def left(self) -> _N_co:
        """The x of its left edge."""
    @property
    def top(self) -> _N_co:
        """The y of its top edge."""
    @property
    def right(self) -> _N_co:
        """The x of its right edge."""
    @property
    def bottom(self) -> _N_co:
        """The y of its bottom edge."""
    @property
    def width(self) -> _N_co:
        """Its `w`."""
    @property
    def height(self) -> _N_co:
        """Its `h`."""
    @property
    def size(self) -> tuple[_N_co, _N_co]:
        """Its width and height."""
    @property
    def centerx(self) -> float:
        """The x of its centre. As in an `FRect`, it is not rounded."""
    @property
    def centery(self) -> float:
        """The y of its centre. As in an `FRect`, it is not rounded."""
    @property
    def center(self) -> tuple[float, float]:
        """Its centre."""
    @property
    def relcenter(self) -> tuple[float, float]:
        """Its centre, from its top-left corner."""
    @property
    def topleft(self) -> tuple[_N_co, _N_co]:
        """Its top-left corner."""
    @property
    def topright(self) -> tuple[_N_co, _N_co]:
        """Its top-right corner."""
    @property
    def bottomleft(self) -> tuple[_N_co, _N_co]:
        """Its bottom-left corner."""
    @property
    def bottomright(self) -> tuple[_N_co, _N_co]:
        """Its bottom-right corner."""
    @property
    def midtop(self) -> tuple[float, _N_co]:
        """The middle of its top edge."""
    @property
    def midbottom(self) -> tuple[float, _N_co]:
        """The middle of its bottom edge."""
    @property
    def midleft(self) -> tuple[_N_co, float]:
        """The middle of its left edge."""
    @property
    def midright(self) -> tuple[_N_co, float]:
        """The middle of its right edge."""
