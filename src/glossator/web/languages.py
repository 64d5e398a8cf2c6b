"""Which language a request is answered in."""

import re
from typing import get_args

from starlette.requests import Request

from glossator.language import Language

LANGUAGE_COOKIE = "language"
_KNOWN: dict[str, Language] = {language: language for language in get_args(Language)}
_RANGE = re.compile(r"\s*([a-z]+|\*)(?:-[a-z0-9-]*)?\s*(?:;\s*q=([01](?:\.[0-9]{0,3})?)\s*)?")


def language_of(request: Request) -> Language:
    """By its `lang`, else by the last one that this browser gave, else by Accept-Language."""
    asked = (request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE))
    choices = (_preferred(one) for one in (*asked, request.headers.get("accept-language")) if one)
    return next(filter(None, choices), "en")


def _preferred(accepted: str) -> Language | None:
    """The one with the highest q-value, and of equals the first."""
    weights: dict[Language, float] = {}
    others = 0.0
    for found in filter(None, map(_RANGE.fullmatch, accepted.lower().split(","))):
        weight = float(found[2] or 1)
        if found[1] == "*":
            others = weight
        elif language := _KNOWN.get(found[1]):
            weights[language] = max(weight, weights.get(language, 0))
    weights |= {language: others for language in _KNOWN.values() if language not in weights}
    best = max(weights, key=weights.__getitem__)
    return best if weights[best] else None
