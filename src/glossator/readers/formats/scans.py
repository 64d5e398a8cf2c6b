"""Make the image of a page fit for OCR: dark type on even white, with its lines level."""

import numpy as np
from PIL import Image, ImageFilter, ImageOps

_SURVEY = 1200  # pixels along the longer side of the copy that is measured
_PAPER = 200  # and of the copy in which type is too small to see
_INK = 170
_MOST_SKEW = 15
_HARMLESS_SKEW = 1  # Tesseract follows it by itself, and a turned scan loses accents


def evened(image: Image.Image) -> Image.Image:
    """A greyscale image without its shadows, and without the desk on which the page lay."""
    small = _reduced(image, _SURVEY)
    paper = _reduced(small, _PAPER).filter(ImageFilter.MedianFilter(5))
    marks = np.asarray(small, np.float32) - np.asarray(paper.resize(small.size, Image.Resampling.BILINEAR))
    is_dark = np.median(np.asarray(small)) < 128
    if is_dark and (marks > 40).sum() > 2 * (marks < -40).sum():  # a negative, or a dark screen
        image, small = ImageOps.invert(image), ImageOps.invert(small)
    # Closing takes out the type, and leaves the edge of a shadow where it is.
    light = _reduced(small, _SURVEY // 2).filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.MinFilter(7))
    light = light.filter(ImageFilter.BoxBlur(2)).resize(image.size, Image.Resampling.BILINEAR)
    # The darker the ground, the more of a difference is only noise.
    shade = np.maximum(np.asarray(light, np.float32) - np.asarray(image), 0) / np.maximum(np.asarray(light), 64)
    return Image.fromarray(np.clip(265 - 265 * shade, 0, 255).astype(np.uint8))


def turn_to_level(image: Image.Image) -> float | None:
    """The degrees, anticlockwise, that level an evened image's lines, upside down or not. None if it is blank."""
    small = np.asarray(_reduced(image, _SURVEY))
    ys, xs = np.nonzero(small < max(_INK, (int(small.min()) + 255) // 2))
    if small.min() > 215 or len(xs) < 30:
        return None
    every = 1 + len(xs) // 30_000
    xs, ys = xs[::every], ys[::every]

    def stripes(degrees: float) -> float:
        """How sharply the ink gathers into lines."""
        heights = ys * np.cos(np.radians(degrees)) - xs * np.sin(np.radians(degrees))
        ink = np.convolve(np.bincount((heights - heights.min()).round().astype(int)), np.ones(3))
        return float(np.square(ink[4:] - ink[:-4]).sum())

    skews = sorted(np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.5), key=abs)
    rough = max((quarter + skew for quarter in (0, 90) for skew in skews), key=stripes)
    if abs(rough - (quarter := 90 * round(rough / 90))) <= _HARMLESS_SKEW:
        return float(quarter)
    return round(float(max(rough + np.array([0, -0.1, 0.1, -0.2, 0.2, -0.3, 0.3]), key=stripes)), 1)


def turned(image: Image.Image, degrees: float) -> Image.Image:
    return image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def _reduced(image: Image.Image, side: int) -> Image.Image:
    return image.reduce(max(1, round(max(image.size) / side)))
