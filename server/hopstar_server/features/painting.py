"""Painting a game's sketch of its board as a PNG. Only workers import this module."""

import io
from collections.abc import Callable, Iterator
from functools import cache

from PIL import Image, ImageDraw

from hopstar_engine.sketch import FIGURES, Figure, Point, Shape, Sketch

_PAPER = "#fbf6ec"
_MARGIN = 20
_FINE = 2
"""Pillow does not smooth edges, so the picture is painted this much larger and then reduced."""


def paint(sketch: Sketch, width: int, height: int) -> bytes:
    image = Image.new("RGB", (width * _FINE, height * _FINE), _PAPER)
    draw = ImageDraw.Draw(image)
    place, scale = _fit(sketch, *image.size)
    for item in sketch:
        if isinstance(item, Figure):
            size = round(item.size * scale)
            figure, (x, y) = _figure(item.name, size), place(item.center)
            image.paste(figure, (round(x - size / 2), round(y - size / 2)), figure)
        else:
            _fill(draw, item.fill, [place(corner) for corner in item.corners], item.radius * scale)
    file = io.BytesIO()
    image.reduce(_FINE).quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _fit(sketch: Sketch, width: int, height: int) -> tuple[Callable[[Point], Point], float]:
    """Where a point of the sketch goes in the picture, and the pixels in one of its units."""
    xs, ys = zip(*_extremes(sketch), strict=True) if sketch else ((0, 1), (0, 1))
    margins = 2 * _MARGIN * _FINE
    scale = min((width - margins) / (max(xs) - min(xs)), (height - margins) / (max(ys) - min(ys)))
    left = (width - (min(xs) + max(xs)) * scale) / 2
    top = (height - (min(ys) + max(ys)) * scale) / 2
    return lambda point: (left + point[0] * scale, top + point[1] * scale), scale


def _extremes(sketch: Sketch) -> Iterator[Point]:
    """Figures stand on the board, so only the shapes count."""
    for shape in sketch:
        if isinstance(shape, Shape):
            for x, y in shape.corners:
                yield x - shape.radius, y - shape.radius
                yield x + shape.radius, y + shape.radius


def _fill(draw: ImageDraw.ImageDraw, color: str, corners: list[Point], radius: float) -> None:
    if len(corners) > 2:
        draw.polygon(corners, color)
    if radius:
        draw.line([*corners, corners[0]], color, round(2 * radius))
        for x, y in corners:
            draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), color)


@cache
def _figure(name: str, size: int) -> Image.Image:
    sheet = _sheet()
    left = sheet.info["figures"].split(",").index(name) * sheet.height
    square = sheet.crop((left, 0, left + sheet.height, sheet.height))
    return square.resize((size, size), Image.Resampling.BICUBIC)


@cache
def _sheet() -> Image.Image:
    return Image.open(io.BytesIO(FIGURES.read_bytes())).convert("RGBA")
