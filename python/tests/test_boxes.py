import itertools
import math
import pickle
import tracemalloc
from fractions import Fraction

import cv2
import numpy as np
import pygame
import pytest

import choque

DTYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8", ">i4", ">f8", "longdouble", "O"]


def collide(a, b):
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def brute(a, b=None):
    candidates = itertools.product(enumerate(a), enumerate(a if b is None else b))
    return [[i, j] for (i, p), (j, q) in candidates if (b is not None or i < j) and collide(p, q)]


def found(*sets):
    result = choque.pairs(*sets)
    assert result.dtype == np.int64 and result.shape[1:] == (2,)
    return sorted(result.tolist())


def scene(count, seed=0):
    random = np.random.default_rng(seed)
    return np.hstack([random.integers(0, 128, (count, 2)), random.integers(0, 30, (count, 2))])


def bounding_rect(box):
    image = np.zeros((300, 300), np.uint8)
    cv2.rectangle(image, box, 255, -1)
    return cv2.boundingRect(image)


@pytest.mark.parametrize(
    "form", [tuple, list, pygame.Rect, pygame.FRect, np.array, np.uint8, np.float32, bounding_rect]
)
def test_a_box_is_any_four_numbers(form):
    wall, touching, inside = form((250, 0, 10, 10)), form((240, 0, 10, 10)), form((255, 5, 10, 10))
    assert choque.overlaps(wall, inside) and not choque.overlaps(wall, touching)
    assert choque.hay_colision(*wall, *inside)
    assert found([wall, touching, inside]) == [[0, 2]]
    world = choque.World()
    assert world.rect(world.add_solid(wall)) == (250, 0, 10, 10)


def test_the_bare_formula_takes_keywords_and_anything():
    assert choque.hay_colision(xA=0, yA=0, anchoA=10, altoA=10, xB=Fraction(19, 2), yB=5, anchoB=1, altoB=1)
    assert choque.hay_colision(0, 0, 10, 10, 5, 5, -1, -1)
    assert not choque.hay_colision(math.nan, 0, 10, 10, 5, 5, 1, 1)


def test_explain_and_sweep():
    why = choque.explain((0, 0, 10, 10), (6, 13, 10, 10))
    assert (why.x, why.y, why.collide, bool(why), why.overlap, why.gap) == (
        True,
        False,
        False,
        False,
        (4, 0),
        (0, 3),
    )
    assert "13 < 0 + 10" in str(why)
    assert (
        repr(choque.sweep((0, 0, 4, 4), 200, 0, (54, -20, 2, 40))) == "Impact(time=0.25, normal=(-1.0, 0.0))"
    )
    assert choque.sweep((0, 0, 4, 4), 50, 0, (54, -20, 2, 40)) is None


def test_a_rect_is_a_tuple_that_opencv_and_pygame_take():
    rect = choque.Rect(1.5, 2.25, 3, 4)
    assert bounding_rect(rect.ints()) == (2, 2, 3, 4)
    assert pygame.FRect(rect).right == 4.5
    assert pickle.loads(pickle.dumps(rect)) == (1.5, 2.25, 3, 4)


@pytest.mark.parametrize("dtype", DTYPES)
def test_pairs_of_any_dtype_equal_brute_force(dtype):
    a, b = scene(120), scene(40, 1)
    assert found(a.astype(dtype)) == brute(a.tolist())
    assert found(a.astype(dtype), b.astype(np.float32)) == brute(a.tolist(), b.tolist())
    assert found(a.tolist(), b.astype(dtype)) == brute(a.tolist(), b.tolist())


def test_pairs_of_any_stride_equal_brute_force():
    boxes = scene(100).astype(np.float64)
    unaligned = np.frombuffer(b"\0" + boxes.tobytes(), np.float64, offset=1).reshape(-1, 4)
    wide, repeated = np.hstack([boxes, boxes]), np.broadcast_to([1, 1, 2, 2], (30, 4))
    for view in [
        boxes[::-1],
        boxes[::3],
        boxes[:, ::-1],
        np.asfortranarray(boxes),
        wide[:, :4],
        unaligned,
        repeated,
    ]:
        assert found(view) == brute(view.tolist())
    assert found(boxes, boxes) == brute(boxes.tolist(), boxes.tolist())
    assert found(tuple(box) for box in boxes) == brute(boxes.tolist())


@pytest.mark.parametrize(
    "empty", [[], (), np.array([]), np.zeros((0, 4), np.uint64), np.zeros((0, 4), np.float32)]
)
def test_empty_sets_have_no_pairs(empty):
    assert found(empty) == found(empty, scene(5)) == found(scene(5), empty) == []


@pytest.mark.parametrize(
    ("dtype", "far"), [("i4", 2**31 - 2), ("u4", 2**32 - 2), ("i8", 2**52 - 2), ("i8", -(2**52))]
)
def test_integers_never_wrap(dtype, far):
    assert found(np.array([[far, 0, 1, 9], [far + 1, 0, 9, 9], [far, 0, 9, 9]], dtype)) == [[0, 2], [1, 2]]


def test_float32_is_compared_in_float32():
    boxes = np.array([[2**24, 0, 1, 1], [2**24, 0, 1, 1]], np.float32)
    assert found(boxes) == [] and not choque.overlaps(*boxes)
    assert found(boxes.astype(float)) == [[0, 1]]


@pytest.mark.parametrize("dtype", ["i4", "f4", "f8"])
def test_plain_arrays_are_not_copied(dtype):
    boxes = np.array([(x * 10, 0, 5, 5) for x in range(20_000)], dtype)
    boxes.flags.writeable = False
    tracemalloc.start()
    choque.pairs(boxes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < boxes.nbytes / 10


BOX = (0, 0, 1, 1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: choque.overlaps(None, BOX), TypeError, r"a must be a box \(x, y, w, h\), not None"),
        (lambda: choque.overlaps(BOX, "abcd"), TypeError, "b must be a box"),
        (lambda: choque.overlaps(BOX, {1, 2, 3, 4}), TypeError, "b must be a box"),
        (lambda: choque.overlaps(BOX, (1, 2, 3)), ValueError, "b must be .* length is 3"),
        (lambda: choque.overlaps(BOX, (1, "2", 3, 4)), TypeError, r"b\[1\] must be a number, not str"),
        (lambda: choque.overlaps(BOX, (1, 2, -3, 4)), ValueError, "box b: .* negative"),
        (lambda: choque.overlaps((10**400, 0, 1, 1), BOX), ValueError, r"a\[0\] .* limit"),
        (lambda: choque.overlaps((2**53 + 1, 0, 1, 1), BOX), ValueError, r"a\[0\] .* limit"),
        (lambda: choque.sweep(BOX, math.inf, 0, BOX), ValueError, "infinity"),
        (lambda: choque.hay_colision(*BOX, 0, 0, None, 0), TypeError, "anchoB"),
        (lambda: choque.pairs(5), TypeError, "a must be a list or an array"),
        (lambda: choque.pairs(BOX), TypeError, r"a\[0\] must be a box"),
        (lambda: choque.pairs([BOX], [BOX, (1, 2)]), ValueError, r"b\[1\]"),
        (lambda: choque.pairs([BOX, (0, math.nan, 1, 1)]), ValueError, "box 1: .*NaN"),
        (lambda: choque.pairs(np.zeros((4, 3))), ValueError, r"a must have the shape \(n, 4\)"),
        (lambda: choque.pairs(np.zeros((4, 4), complex)), TypeError, "real numbers"),
        (lambda: choque.pairs(np.array([BOX, (2**63, 0, 1, 1)], np.uint64)), ValueError, r"a\[1\] .* limit"),
        (lambda: choque.pairs([BOX] * 100, limit=4949), ValueError, "more than 4949 pairs"),
    ],
)
def test_errors_name_the_argument_or_row(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_an_explanation_has_each_inequality():
    assert choque.explain((0, 0, 4, 4), (4, 1, 4, 4)).inequalities == (True, False, True, True)
