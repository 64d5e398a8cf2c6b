"""How much a file may cost. Each limit is far above the largest real documents; docs/inputs.md lists them."""

from glossator.errors import ReadError
from glossator.language import Message

MEGABYTE = 2**20
FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 300 * MEGABYTE
UNPACKED_TIMES = 100
"""An archive may also unpack to so many times its own size. Text packs to a tenth or so."""
MEMBERS = 50_000
NESTING = 4
"""A .tar.gz counts as two."""
PAGES = 3_000
PIXELS = 120_000_000
"""Of one page of a picture."""
CHARACTERS = 10_000_000
CELL_COLUMNS = 1_000
"""HTML's own limit. A wider cell is cut to it."""
READER_MEMORY = 3_000 * MEGABYTE
READER_SECONDS = 120
"""For one page of a PDF or a picture, OCR included, or for a whole file of another kind."""


def check(amount: int, limit: int, unit: Message) -> None:
    if amount > limit:
        raise ReadError("over the limit of {limit:,} {unit}", limit=limit, unit=unit)


def check_bytes(amount: int, limit: int, what: Message) -> None:
    if amount > limit:
        raise ReadError("{what} is over the limit of {limit:,} MB", what=what, limit=limit // MEGABYTE)
