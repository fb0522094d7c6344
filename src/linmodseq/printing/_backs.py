"""A user's picture for the backs. It needs the extra, so import it inside a function."""

from __future__ import annotations

import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from linmodseq._support.errors import LinmodseqError
from linmodseq.printing._srgb import srgb_on_white

_MOST_CROPPED = 0.15  # without a warning


def back_image(path: Path, size: tuple[int, int]) -> Image.Image:
    """Read a picture as a viewer shows it, on white, and turn and crop it to cover ``size``."""
    image = _read(path)
    if (image.width - image.height) * (size[0] - size[1]) < 0:
        image = image.transpose(Image.Transpose.ROTATE_90)
    stretch = image.width * size[1] / (image.height * size[0])
    if (cropped := 1 - min(stretch, 1 / stretch)) > _MOST_CROPPED:
        warnings.warn(
            f"{path} is not the shape of a card, so {cropped:.0%} of it is cut off; a picture of "
            f"{size[0]} by {size[1]} pixels would fit",
            stacklevel=3,
        )
    return ImageOps.fit(image, size, Image.Resampling.LANCZOS)


def _read(path: Path) -> Image.Image:
    file = BytesIO(path.read_bytes())
    try:
        with Image.open(file) as image:
            ImageOps.exif_transpose(image, in_place=True)
            return srgb_on_white(image)
    except ImageCms.PyCMSError:
        raise LinmodseqError(
            f"the colour profile in {path} is damaged, or is for another kind of picture; save the "
            "picture again as sRGB"
        ) from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        is_unknown = isinstance(error, UnidentifiedImageError)
        reason = "save it as PNG or JPEG" if is_unknown else error
        raise LinmodseqError(f"{path} cannot be read as a picture; {reason}") from None
