"""`draw`, which shows what collides, and drop-ins for the collision functions of `pygame.sprite`.

The drop-ins have pygame-ce's results exactly. `groupcollide` is the one that gains: `choque.pairs` finds the
sprites that are near each other, and pygame judges only those. What can't be narrowed down safely, such as an
unknown `collided`, goes to pygame whole.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from pygame import sprite as _theirs

from . import _choque, _near
from ._draw import draw

__all__ = ["collide_mask", "draw", "groupcollide", "spritecollide", "spritecollideany"]

_A = TypeVar("_A")
_B = TypeVar("_B")
_Test = Callable[[Any, Any], Any]


# pygame's own, as they were before any game replaced them with these.
_collide_mask: _Test = _theirs.collide_mask
_collide_rect: _Test = _theirs.collide_rect
_groupcollide: Any = _theirs.groupcollide
_spritecollide: Any = _theirs.spritecollide
_spritecollideany: Any = _theirs.spritecollideany


def collide_mask(left: Any, right: Any) -> tuple[int, int] | None:
    """The first point at which two sprites' masks overlap, or None.

    A sprite without a `mask` has one made from its `image`, but only if the two are near each other.
    """
    if not (hasattr(left, "mask") and hasattr(right, "mask")):
        (x, y, w, h), theirs = _near.mask_box(left), _near.mask_box(right)
        if not _choque.hay_colision(x - 1, y - 1, w + 2, h + 2, *theirs):
            return None
    point: tuple[int, int] | None = _collide_mask(left, right)
    return point


def spritecollide(sprite: Any, group: Iterable[_B], dokill: bool, collided: _Test | None = None) -> list[_B]:
    """The sprites of `group` that collide with `sprite`, in the group's order. `dokill` kills them."""
    if collided is not None or type(sprite.rect) not in _near.RECTS:
        return list(_spritecollide(sprite, group, dokill, collided))
    others = _members(group)
    hits = [others[index] for index in sprite.rect.collidelistall([other.rect for other in others])]
    if dokill:
        _kill(hits)
    return hits


def spritecollideany(sprite: Any, group: Iterable[_B], collided: _Test | None = None) -> _B | None:
    """The first sprite of `group` that collides with `sprite`, or None. Nothing beats pygame's own scan."""
    first: _B | None = _spritecollideany(sprite, group, collided)
    return first


def groupcollide(
    groupa: Iterable[_A], groupb: Iterable[_B], dokilla: bool, dokillb: bool, collided: _Test | None = None
) -> dict[_A, list[_B]]:
    """Maps each sprite of `groupa` that collides to those of `groupb` that it collides with.

    With `dokillb`, a sprite dies at its first hit, so no later sprite meets it. `dokilla` acts at the end.
    """
    # A kill can change a list under pygame's loop, but a group is always looped over as a copy.
    kinds = _theirs.AbstractGroup if dokillb else (_theirs.AbstractGroup, list, tuple)
    is_known = collided in (None, _collide_rect, _collide_mask, collide_mask)
    if not (is_known and isinstance(groupa, kinds) and isinstance(groupb, kinds)):
        return dict(_groupcollide(groupa, groupb, dokilla, dokillb, collided))
    found: dict[Any, list[Any]] = {}
    waiting = _members(groupa)
    while waiting:
        waiting = _collide_until_disturbed(waiting, groupb, dokillb, collided, found)
    if dokilla:
        _kill(found)
    return found


def _collide_until_disturbed(
    firsts: list[Any], group: Iterable[Any], dokill: bool, collided: _Test | None, found: dict[Any, list[Any]]
) -> list[Any]:
    """Adds hits to `found`. If a kill ran the game's own code, returns the sprites to be looked at afresh."""
    seconds = _members(group)
    near = _near.candidates(firsts, seconds, by_mask=collided in (_collide_mask, collide_mask))
    if near is None:
        found.update(_groupcollide(firsts, group, False, dokill, collided))
        return []
    test, dead = collided or _collide_rect, set[int]()
    for index, pairs in near:
        sprite = firsts[index]
        met = [other for _, other in pairs if other not in dead and test(sprite, seconds[other])]
        if not met:
            continue
        hits = found[sprite] = [seconds[other] for other in met]
        if dokill:
            is_quiet = all(_dies_quietly(hit, group) for hit in hits)
            _kill(hits)
            dead.update(met)
            if not is_quiet:
                return firsts[index + 1 :]
    return []


def _dies_quietly(sprite: Any, group: Iterable[Any]) -> bool:
    """Whether killing a sprite takes it out of `group`, and runs only pygame's code."""
    if getattr(sprite.kill, "__func__", None) is not _theirs.Sprite.kill:
        return False
    groups = sprite.groups()
    return group in groups and all(one.remove_internal.__module__ == _theirs.__name__ for one in groups)


def _members(group: Any) -> list[Any]:
    """As `list(group)`, without copying the list that a plain group has just made."""
    return group.sprites() if type(group) is _theirs.Group else list(group)


def _kill(sprites: Iterable[Any]) -> None:
    for sprite in sprites:
        sprite.kill()
