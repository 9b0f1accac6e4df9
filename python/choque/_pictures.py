"""Pictures of every kind, as the paths and samples that the native module reads.

Pillow and pygame are looked for among the loaded modules: whoever has their pictures has imported them.
"""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _files
from ._choque import _MAX_SIDE
from ._types import Bytes

Array = NDArray[Any]
# A path, a file in memory, or samples of the shape (h, w, channels).
Source = str | _files.File | Array


def sources(image: Any, has_background: bool) -> list[Source]:
    """A picture, or each of an iterable of frames."""
    if not _is_many(image):
        return [source(image, has_background)]
    # A generator may draw each frame into the same array.
    is_lazy = not isinstance(image, list | tuple | np.ndarray)
    frames = (frame.copy() if is_lazy and isinstance(frame, np.ndarray) else frame for frame in image)
    return [source(frame, has_background, f"image[{index}]") for index, frame in enumerate(frames)]


def _is_many(image: Any) -> bool:
    if isinstance(image, np.ndarray):
        return image.ndim == 4
    is_one = isinstance(image, str | os.PathLike | Bytes | Mapping) or hasattr(image, "read")
    return isinstance(image, Iterable) and not is_one


def every_frame(image: Any, has_background: bool) -> tuple[list[Source], list[float | None]]:
    """As `sources`, but with all the frames of an animated Pillow image, and then their durations."""
    if not _is_a(image, "PIL.Image", "Image") or getattr(image, "n_frames", 1) == 1 or image.format == "MPO":
        return sources(image, has_background), []
    current = image.tell()
    frames: list[Source] = []
    durations = []
    # An animated PNG may start with a still picture that is no part of the animation.
    for index in range(bool(image.info.get("default_image")), image.n_frames):
        image.seek(index)
        frames.append(_samples(_from_pillow(image), f"frame {index}"))
        durations.append(image.info.get("duration"))
    image.seek(current)
    return frames, durations


def source(image: Any, has_background: bool, name: str = "image") -> Source:
    """One picture."""
    refuse_none(image, name)
    if isinstance(image, str | os.PathLike):
        return os.fsdecode(image)
    if _is_a(image, "PIL.Image", "Image"):
        return _samples(_from_pillow(image), name)
    if _is_a(image, "pygame", "Surface"):
        return _samples(_from_surface(image), name)
    if not isinstance(image, np.ndarray):
        return _files.in_memory(image, name) or _refuse(image, name)
    check_size(image, name)
    if image.dtype == bool:
        image = np.where(image, np.uint8(255), np.uint8(0))
        if image.shape[2:] in ((), (1,)) and image.ndim > 1 and not has_background:
            image = np.dstack([image, image])  # as its own alpha, so that True is solid
    return _samples(image, name)


def _refuse(image: object, name: str) -> NoReturn:
    wanted = "a path, bytes, an open file, a NumPy array, a Pillow image or a pygame.Surface"
    if _is_a(image, "pygame.mask", "Mask"):
        raise TypeError(f"{name} must be {wanted}, not pygame.Mask; convert it with choque.Mask(mask)")
    hint = "; for frames by name, give its values()" if isinstance(image, Mapping) else ""
    raise TypeError(f"{name} must be {wanted}, not {type(image).__name__}{hint}")


def refuse_none(image: object, name: str) -> None:
    """OpenCV fails in silence, so this is where its users first hear of a missing file."""
    if image is None:
        raise TypeError(f"{name} is None, which cv2.imread returns for a file that is missing or unreadable")


def check_size(array: Array, name: str) -> None:
    """Refuses a picture that is too large, before any copy of it is made."""
    if max(array.shape[:2], default=0) > _MAX_SIDE:
        raise ValueError(f"{name} has the shape {array.shape}, above the limit of {_MAX_SIDE} px a side")


def unpack_pygame_mask(grid: Any) -> Any:
    """A `pygame.Mask` as a grid, and anything else as it is. NumPy alone would see its packed words."""
    if _is_a(grid, "pygame", "Surface"):
        raise TypeError("grid must be rows of numbers, not pygame.Surface; use Mask.from_image(surface)")
    if not _is_a(grid, "pygame.mask", "Mask"):
        return grid
    return _from_surface(grid.to_surface())[..., 0]


def _is_a(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _from_pillow(image: Any) -> Array:
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        grey = np.asarray(image).clip(0, 65535).astype(np.uint16)
        key = image.info.get("transparency")
        return grey if key is None else np.dstack([grey, np.where(grey == key, 0, 65535).astype(np.uint16)])
    if image.mode in ("LA", "RGBA"):
        return np.asarray(image)
    if image.mode in ("L", "RGB") and "transparency" in image.info:
        colours = np.atleast_3d(np.asarray(image))
        is_key = (colours == _key_in_8_bits(image.info["transparency"], colours)).all(axis=2)
        return np.dstack([colours, np.where(is_key, np.uint8(0), np.uint8(255))])
    has_alpha = "transparency" in image.info or image.mode in ("PA", "RGBa")
    has_alpha = has_alpha or (image.mode == "P" and image.palette.mode == "RGBA")
    return np.asarray(image.convert("RGBA" if has_alpha else "RGB"))


def _key_in_8_bits(stated: Any, colours: Array) -> Array:
    """Pillow scales a PNG's pixels of 2, 4 or 16 bits to 8, but not its transparent colour."""
    key = np.asarray(stated)
    if key.max() > 255:
        return np.asarray(key >> 8)
    for step in (85, 17) if key.ndim == 0 else ():
        if not (colours % step).any() and not (colours == key).any() and (colours == key * step).any():
            return np.asarray(key * step)
    return key


def _from_surface(surface: Any) -> Array:
    width, height = surface.get_size()
    key, has_alpha = surface.get_colorkey(), surface.get_masks()[3] != 0
    pygame = sys.modules["pygame"]
    if width == 0 or height == 0:
        return np.zeros((height, width, 4), np.uint8)
    if has_alpha and surface.get_alpha() is None:  # With blending off, pygame calls every pixel opaque.
        surface = surface.copy()
        surface.set_alpha(255)
    colours = pygame.surfarray.array3d(surface)
    if has_alpha or key is not None:
        alpha = pygame.surfarray.array_alpha(surface)
        if key is not None:
            alpha[pygame.surfarray.array_colorkey(surface) == 0] = 0
        colours = np.dstack([colours, alpha])
    return np.asarray(colours).swapaxes(0, 1)


def _samples(array: Array, name: str) -> Array:
    if array.ndim == 2:
        array = array[..., np.newaxis]
    if array.ndim != 3 or not 1 <= array.shape[2] <= 4:
        raise ValueError(f"{name} must have the shape (h, w), (h, w, 3) or (h, w, 4), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise TypeError(
            f"{name} must hold uint8, uint16 or bool, not {array.dtype}; scale it to 255 and convert it"
        )
    is_deep = array.dtype.kind == "u" and array.itemsize == 2
    if not is_deep and array.dtype != np.uint8 and ((array < 0) | (array > 255)).any():
        raise ValueError(f"{name} holds {array.dtype} outside 0 to 255; convert it to uint8 or uint16")
    return np.require(array, np.uint16 if is_deep else np.uint8, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])
