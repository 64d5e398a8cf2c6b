"""Where in a table a row that failed is to be found."""

from glossator.document import Failure
from glossator.errors import GlossatorError, caused_by
from glossator.language import Message


def placed(failed: Failure, place: tuple[str, int] | None) -> Failure:
    """A row's name counts documents, so its failure also says where to find it."""
    error = failed.error
    if not place or not isinstance(error, GlossatorError):
        return failed
    sheet, row = place
    where = Message('sheet "{sheet}", row {row}', sheet=sheet, row=row) if sheet else Message("row {row}", row=row)
    return Failure(failed.source, caused_by(error, type(error)("{place}: {cause}", place=where, cause=error)))
