"""What went wrong with a request, in a lawyer's words: our own errors, and those of Starlette and FastAPI."""

import re
from collections.abc import Mapping
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from glossator.language import N_, Message, Translator
from glossator.web.refusals import RequestError

_FIELDS = {
    "q": N_("The search words or citation"),
    "like": N_("The description of the facts"),
    "on": N_("The date"),
    "day": N_("The date"),
    "from": N_("The first date"),
    "since": N_("The first date"),
    "to": N_("The second date"),
    "until": N_("The last date"),
    "dated": N_("The text's own date"),
    "provision": N_("The provision"),
    "name": N_("The name"),
    "action": N_("The kind of change"),
    "limit": N_("The number of results"),
    "words": N_("The length of the brief"),
    "status": N_("The status"),
    "token": N_("The token"),
    "event": N_("The event"),
    "copy_id": N_("The copy"),
    "verdict": N_("The choice"),
    "note": N_("The note"),
    "format": N_("The file format"),
}
_STALE_PAGE = N_("Go back and reload the page, which may be out of date.")
_COPY_ID = re.compile(r"\bcopy:[0-9a-f]+")
REMEDIES = {
    "documents at once; use `glossator add`": N_("Or send fewer at a time."),
    "`copies choose`": N_("In the reader, choose one under “Copies” on the page of the document that says so."),
    "`glossator show`": N_("In the reader, search for its name and open its page."),
    "`glossator serve --time-limit`": N_("Or ask for less at a time: fewer files, or one provision."),
    "--format html or csv": N_("In the reader, save the page of the check, or download its findings as CSV."),
    "`status` lists": _STALE_PAGE,
    "`glossator copies list`": _STALE_PAGE,
    "`glossator event list`": _STALE_PAGE,
    "`glossator watch list`": _STALE_PAGE,
}
"""By the words of an error that advise a command: what can be done without one."""


def explain(error: Exception, say: Translator, to_program: bool) -> str:
    """A program that asks in English gets the framework's own words, which it may rely on."""
    as_raised = to_program and say.language == "en"
    if isinstance(error, RequestValidationError):
        if as_raised:
            return "; ".join(f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors())
        return " ".join(say.of(_invalid(problem, to_program)) for problem in error.errors())
    if isinstance(error, HTTPException) and not isinstance(error, RequestError):
        return error.detail if as_raised else say.of(_refused(error))
    message = getattr(error, "message", None)
    template = message.template if isinstance(message, Message) and not to_program else ""
    remedy = next((remedy for advice, remedy in REMEDIES.items() if advice in template), None)
    if remedy == _STALE_PAGE or (template and _COPY_ID.search(str(error))):  # its words have an id that no page shows
        return f"{say('What you chose is no longer in the library.')} {say(_STALE_PAGE)}"
    return f"{say.of(error)}. {say(remedy)}" if remedy else say.of(error)


def _refused(error: HTTPException) -> Message:
    if error.status_code == 404:
        return Message("There is no page at this address.")
    if error.status_code == 405:
        return Message("This address cannot be opened in that way. Go back, and use the page's own link or button.")
    # Starlette gives a form's limits only in its words.
    if found := re.fullmatch(r"Too many (files|fields)\D*(\d+)\.", error.detail):
        if found[1] == "files":
            return Message("That is more than {count} files. Send fewer at a time.", count=found[2])
        return Message("The form has more than {count} fields.", count=found[2])
    if found := re.fullmatch(r"\w+ exceeded maximum size of (\d+)KB\.", error.detail):
        return Message("A field of the form is over the limit of {size:,} KB.", size=int(found[1]))
    if error.status_code == 400:
        return Message("The form arrived damaged. Send it again.")
    return Message("The request was refused: {cause}", cause=error.detail)


def _invalid(problem: Mapping[str, Any], to_program: bool) -> Message:
    """One of pydantic's problems. A programmer needs the parameter's own name."""
    name = next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "")
    field = Message(_FIELDS[name]) if name in _FIELDS and not to_program else Message("The field “{name}”", name=name)
    kind, bounds = problem["type"], problem.get("ctx", {})
    match kind:
        case "missing" | "string_too_short" if bounds.get("min_length", 1) == 1:
            return Message("{field} must be given.", field=field)
        case "string_too_long":
            return Message("{field} may have at most {count:,} characters.", field=field, count=bounds["max_length"])
        case "too_long":
            return Message("{field} may have at most {count:,} values.", field=field, count=bounds["max_length"])
        case "greater_than_equal":
            return Message("{field} must be at least {bound}.", field=field, bound=bounds["ge"])
        case "less_than_equal":
            return Message("{field} must be at most {bound}.", field=field, bound=bounds["le"])
        case "literal_error" | "enum":
            choices = ", ".join(re.findall("'([^']*)'", bounds["expected"])) or bounds["expected"]
            return Message("{field} must be one of these: {choices}.", field=field, choices=choices)
        case _ if kind.startswith("date_"):
            return Message("{field} must be a real date, such as 31/12/2024 or 2024-12-31.", field=field)
        case _ if kind.startswith("int_"):
            return Message("{field} must be a whole number.", field=field)
        case _ if kind.startswith("bool_"):
            return Message("{field} must be one of these: {choices}.", field=field, choices="true, false")
    return Message("{field} could not be read.", field=field)
