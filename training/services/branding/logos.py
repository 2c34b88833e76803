"""Draws an uploaded logo afresh as a small PNG, so that nothing of the file but its pixels is kept."""

import io
import warnings

from django.utils.translation import gettext as _
from PIL import Image, ImageFile, ImageOps

from training.services.branding.limits import MAX_BYTES, MAX_MEGABYTES, MAX_SIDE
from training.services.common.errors import Refused

KEPT_SIDE = 800
PALE = 215
"""Of 255. Nothing lighter shows on paper."""
DARK_BACKING = "#2b2118"


def redraw(data: bytes) -> bytes:
    ImageFile.LOAD_TRUNCATED_IMAGES = False  # Importing WeasyPrint turns this on for the whole process.
    if len(data) > MAX_BYTES:
        raise Refused(_("That file is over %(size)s MB. Save a smaller copy.") % {"size": MAX_MEGABYTES})
    picture = _read(data)
    visible = picture.getchannel("A").getbbox()
    if not visible:
        raise Refused(_("That picture is wholly transparent."))
    picture = picture.crop(visible)
    picture.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    if _vanishes_on_white(picture):
        picture = _on(DARK_BACKING, ImageOps.expand(picture, min(picture.size) // 6))
    picture.info.clear()
    picture.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _read(data: bytes) -> Image.Image:
    too_large = Refused(
        _("That picture is over %(side)s pixels wide or high. Save a smaller copy.") % {"side": MAX_SIDE}
    )
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
        if max(opened.size) > MAX_SIDE:  # Before any pixel is unpacked.
            raise too_large
        picture = ImageOps.exif_transpose(opened)
        if picture.mode == "I;16":  # Converting would clip it to white.
            picture = picture.point(lambda grey: grey / 257)
        return picture.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refused(_("That file is not a PNG or a JPEG, or it is damaged.")) from error


def _vanishes_on_white(picture: Image.Image) -> bool:
    """As the white version of a logo does, which is meant for dark pages."""
    return not any(_on("white", picture).convert("L").histogram()[:PALE])


def _on(colour: str, picture: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", picture.size, colour), picture)
