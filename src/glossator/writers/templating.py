"""The templates, style and script that the server, self-contained files and Jupyter share."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path, PurePath
from typing import Literal

import jinja2
from markupsafe import Markup

from glossator.answers import spelt_out
from glossator.language import Translator
from glossator.writers import brief_notes, check_notes, notes, pieces, timeline
from glossator.writers.treatments import by_verdict
from glossator.writers.wording import RELATIONS, ROLES, opinion_name, place_in, verdict, verdict_by, whose

TEMPLATES = Path(__file__).parent / "templates"
# A browser takes "24" for the year 0024, and takes years of five digits.
_DATE_BOX = Markup('type="date" min="1000-01-01" max="9999-12-31"')


@cache
def asset(kind: Literal["style", "script"]) -> str:
    """A folder's files as one, with its base first."""
    files = sorted((TEMPLATES / kind).iterdir(), key=lambda file: (file.stem != "base", file.name))
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


@cache
def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(RELATIONS=RELATIONS, ROLES=ROLES, file_name=lambda source: PurePath(source).name)
    templates.globals.update(
        brief_notes=brief_notes, check_notes=check_notes, notes=notes, marked=_marked, treated=verdict
    )
    templates.globals.update(by_verdict=by_verdict, by_day=timeline.days, by_article=timeline.by_article)
    templates.globals.update(opinion_name=opinion_name, verdict_by=verdict_by, whose=whose)
    templates.globals.update(place_in=place_in, pieces=pieces, DATE_BOX=_DATE_BOX, naming_events=timeline.naming_events)
    templates.filters.update(spelt_out=spelt_out, without_ids=timeline.without_ids)
    return templates


def _marked(line: Iterable[pieces.Piece]) -> Markup:
    forms = {"removed": Markup("<del>{}</del>"), "inserted": Markup("<ins>{}</ins>")}
    return Markup().join(forms.get(piece.role, Markup("{}")).format(piece.text) for piece in line)


@cache
def inlined() -> dict[str, str]:
    """The style and script for a page that carries its own, and a policy that allows nothing else."""
    style, script = asset("style"), asset("script")
    hashes = [base64.b64encode(hashlib.sha256(code.encode()).digest()).decode() for code in (style, script)]
    policy = "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; base-uri 'none'; form-action 'none'"
    return {"style": Markup(style), "script": Markup(script), "policy": policy.format(*hashes)}


def standalone(template: str, say: Translator, **values: object) -> Iterator[str]:
    return environment().get_template(template).generate(_=say, inline=inlined(), **values)
