"""Pictures of a file, for a model that can see."""

import base64
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO, NoReturn

from judge.documents.formats import format_of
from judge.documents.images import MAX_PIXELS, flattened, open_image
from judge.documents.media import evenly, video_frames
from judge.documents.names import suffix_of
from judge.documents.notebooks import IMAGE_TYPES, joined, load_notebook
from judge.documents.pdf import figure_pages
from judge.documents.source import Opener, Source

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 1_024
_LARGEST_PNG = 300_000
_MOST_ANIMATION_PIXELS = 500_000_000


class Pictured(io.BytesIO):
    """Stands in for a file of which only the pictures were kept. Reading it raises `lost()`."""

    def __init__(self, pictures: list[bytes], lost: Callable[[], OSError]) -> None:
        self.pictures, self._lost = pictures, lost

    def read(self, size: int | None = -1, /) -> NoReturn:
        raise self._lost()

    read1 = readline = readlines = __next__ = read


def pictures(path: str, opener: Opener, limit: int) -> list[bytes]:
    """Up to `limit` PNG or JPEG pictures, at most 1,024 pixels a side.

    They are the image itself, evenly spaced frames of a video or an animation, a notebook's image
    outputs, or the pages of a PDF that hold figures. Other files, and damaged ones, have none.
    Only `OSError` from opening the file escapes.
    """
    found: list[bytes] = []
    with opener() as file, suppress(Exception):
        if isinstance(file, Pictured):
            return file.pictures[:limit]
        for image in islice(_images(Source.of(path, opener, file), limit), max(0, limit)):
            found.append(_encoded(image))
    return found


def _images(source: Source, limit: int) -> "Iterator[Image]":
    found = format_of(source.head)
    if found is None:
        yield from _outputs(source) if suffix_of(source.path) == "ipynb" else ()
    elif found.family == "image":
        yield from _frames(source.rewound(), found.codec, limit)
    elif found.family == "video":
        yield from video_frames(source, found, limit)
    elif found.family == "pdf":
        yield from figure_pages(source, limit, LONGEST_SIDE)


def _frames(file: BinaryIO, codec: str, limit: int) -> "Iterator[Image]":
    image = open_image(file, codec)
    if image is None or (pixels := image.width * image.height) > MAX_PIXELS:
        return
    count = min(getattr(image, "n_frames", 1), _MOST_ANIMATION_PIXELS // pixels)
    for place in evenly(count, limit):
        image.seek(place)
        yield flattened(image)


def _outputs(source: Source) -> "Iterator[Image]":
    cells = (load_notebook(source) or {}).get("cells", ())
    for output in (output for cell in cells for output in cell.get("outputs") or ()):
        encoded = next(filter(None, map((output.get("data") or {}).get, IMAGE_TYPES)), None)
        with suppress(Exception):
            data = base64.b64decode(joined(encoded))
            if (found := format_of(data)) and found.family == "image":
                yield from _frames(io.BytesIO(data), found.codec, 1)


def _encoded(image: "Image") -> bytes:
    """PNG keeps a chart's text sharp; a photograph is far smaller as JPEG."""
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info = {}
    image.save(png := io.BytesIO(), "PNG")
    if png.tell() <= _LARGEST_PNG:
        return png.getvalue()
    image.save(jpeg := io.BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()
