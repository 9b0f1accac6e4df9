"""Pictures of every kind, as the paths and samples that the native module reads.

Pillow and pygame are looked for among the loaded modules: whoever has their pictures has imported them.
"""

import os
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._choque import _MAX_SIDE

Array = NDArray[Any]
# A path, or samples of the shape (h, w, channels) and whether they come from a JPEG.
Source = str | tuple[Array, bool]


def sources(image: Any, has_background: bool) -> list[Source]:
    """A picture, or each of a list of frames."""
    if isinstance(image, list | tuple) or (isinstance(image, np.ndarray) and image.ndim == 4):
        return [source(frame, has_background, f"image[{index}]") for index, frame in enumerate(image)]
    return [source(image, has_background)]


def source(image: Any, has_background: bool, name: str = "image") -> Source:
    """One picture."""
    refuse_none(image, name)
    if isinstance(image, str | os.PathLike):
        return os.fsdecode(image)
    if _is_a(image, "PIL.Image", "Image"):
        return _samples(_from_pillow(image), name), image.format in ("JPEG", "MPO")
    if _is_a(image, "pygame", "Surface"):
        return _samples(_from_surface(image), name), False
    if not isinstance(image, np.ndarray):
        wanted = "a path, a NumPy array, a Pillow image or a pygame.Surface"
        raise TypeError(f"{name} must be {wanted}, not {type(image).__name__}")
    check_size(image, name)
    if image.dtype == bool:
        image = np.where(image, np.uint8(255), np.uint8(0))
        if image.shape[2:] in ((), (1,)) and image.ndim > 1 and not has_background:
            image = np.dstack([image, image])  # as its own alpha, so that True is solid
    return _samples(image, name), False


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
    has_alpha = "transparency" in image.info or image.mode in ("PA", "RGBa")
    has_alpha = has_alpha or (image.mode == "P" and image.palette.mode == "RGBA")
    return np.asarray(image.convert("RGBA" if has_alpha else "RGB"))


def _from_surface(surface: Any) -> Array:
    width, height = surface.get_size()
    key, has_alpha = surface.get_colorkey(), surface.get_masks()[3] != 0
    pygame = sys.modules["pygame"]
    if width == 0 or height == 0:
        return np.zeros((height, width, 4), np.uint8)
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
