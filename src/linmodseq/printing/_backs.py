"""A user's picture for the backs. It needs the extra, so import it inside a function."""

from __future__ import annotations

import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base as Tag

from linmodseq._support.errors import LinmodseqError

_MOST_CROPPED = 0.15  # without a warning

_UNSIGNED, _WHITE_IS_ZERO = 1, 0  # values of TIFF's tags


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


def srgb_on_white(image: Image.Image) -> Image.Image:
    """Convert a picture as opened. A profile that cannot be applied raises ``PyCMSError``."""
    if image.mode.startswith(("I", "F")):
        colours = _grey_16(image)
        alpha = Image.fromarray(np.asarray(image) != image.info.get("transparency", np.nan))
    elif image.has_transparency_data:
        rgba = image.convert("RGBA")
        colours, alpha = rgba.convert("RGB"), rgba.getchannel("A")
    else:
        colours, alpha = image if image.mode == "CMYK" else image.convert("RGB"), None
    if "icc_profile" in image.info and image.mode != "LAB":  # convert() has dealt with Lab
        colours = _through_profile(colours, image.info["icc_profile"])
    paper = Image.new("RGB", image.size, "white")
    paper.paste(_rgb(colours), mask=alpha)
    return paper


def _grey_16(image: Image.Image) -> Image.Image:
    """Scale grey of over 8 bits to 16, as convert() would clip it."""
    tags, levels = getattr(image, "tag_v2", {}), np.nan_to_num(np.asarray(image), posinf=1)
    [bits, *_] = tags.get(Tag.BitsPerSample, [16])
    [sample_format, *_] = tags.get(Tag.SampleFormat, [_UNSIGNED])
    if image.mode != "F" and bits <= 16:
        white = 2**bits - 1 if sample_format == _UNSIGNED else 2 ** (bits - 1) - 1
    else:
        # Programs store any of these ranges in 32 bits, and the file does not say which.
        whites = [1, 2**8 - 1, 2**16 - 1, 2**31 - 1]
        if image.mode == "I" and sample_format == _UNSIGNED:
            levels, whites[-1] = levels.view(np.uint32), 2**32 - 1  # Pillow reads it as signed
        # Highlights and sharpening overshoot white.
        white = next((each for each in whites if levels.max() <= 4 * each), whites[-1])
    fractions = np.clip(levels / white, 0, 1)
    if tags.get(Tag.PhotometricInterpretation) == _WHITE_IS_ZERO:
        fractions = 1 - fractions
    return Image.fromarray(np.rint(fractions * 65535).astype(np.uint16))


def _through_profile(colours: Image.Image, data: bytes | None) -> Image.Image:
    profile = ImageCms.getOpenProfile(BytesIO(data or b""))  # None if Pillow could not unpack it
    is_for_grey = profile.profile.xcolor_space == "GRAY"
    if is_for_grey and colours.mode == "RGB" and not np.ptp(np.asarray(colours), axis=2).any():
        colours = colours.convert("L")
    elif not is_for_grey and colours.mode == "I;16":
        colours = _rgb(colours)
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
    if is_for_grey:
        flags |= ImageCms.Flags.NOOPTIMIZE  # the optimised table is too coarse in the shadows
    converted = ImageCms.profileToProfile(
        colours,
        profile,
        ImageCms.createProfile("sRGB"),
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        outputMode="RGB",
        flags=flags,
    )
    assert converted is not None  # only a conversion in place returns None
    return converted


def _rgb(colours: Image.Image) -> Image.Image:
    if colours.mode == "I;16":
        colours = Image.fromarray((np.asarray(colours) >> 8).astype(np.uint8))
    return colours.convert("RGB")
