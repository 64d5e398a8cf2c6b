"""What follows a drop form, whatever the files are wanted for."""

from fastapi.responses import JSONResponse, Response

from glossator.document import Failure, Jurisdiction
from glossator.language import Message
from glossator.web.context import Context
from glossator.web.pages.common import see
from glossator.web.refusals import RequestError
from glossator.web.uploads import Uploads, word_files


def receive(
    context: Context,
    uploads: Uploads,
    one: str,
    several: str,
    jurisdiction: Jurisdiction | None = None,
) -> Response:
    """Analyse the uploads onto the tray, and lead to the page `one`/TOKEN or, for more than one, `several`/BATCH."""
    results = context.analyze(uploads, jurisdiction)
    if all(isinstance(result, Failure) for result in results):
        raise RequestError(422, "{failures}", failures=Message.joined("; ", results))
    batch = context.tray.put(results, sum(len(upload.data) for upload in uploads), word_files(uploads))
    address = f"{one}/{batch}-0" if len(results) == 1 else f"{several}/{batch}"
    is_script = "json" in context.request.headers.get("accept", "")
    return JSONResponse({"location": address}) if is_script else see(address)
