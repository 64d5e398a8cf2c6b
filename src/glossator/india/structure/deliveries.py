"""A law report's note of who wrote for whom: "The Judgment of A and B, JJ. was delivered by A, J."."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from glossator.india.grammar import rule, tokenize
from glossator.india.structure.judges import OFFICE, PERSON, is_same, listed, name_at
from glossator.text.rules import Match
from glossator.text.tokens import Tokens

_COMMA = "(',' | '&' | <and>)"
_JUDGES = f"((({PERSON} ({OFFICE} | &{_COMMA})){{1,1}}+ ('(' ~')'{{1,40}} ')')? {_COMMA}*+){{1,13}}+)"
_NOTE = rule(
    f"<delivery.opinion_of> (<delivery.court> | joined:{_JUDGES}) <delivery.by> NUMBER? author:{PERSON} {OFFICE}"
    f" | authors:{_JUDGES} <delivery.own>"
)
_VERB = rule("<delivery.by> | <delivery.own>")
_BY = rule("<delivery.by>")
_GAP = rule("(MARK | NUMBER | <and>)*")
_DISSENTING = rule("<delivery.dissenting>")
_COUNSEL = rule("<delivery.counsel>")
_ASIDE = rule("'(' ~')'* ')'")
_COUNSELS_NAMES = 6000  # the most characters that they take, with the list of appeals
_NOTES_TRIED = 3
_LINES_ABOVE = 5  # between the note and the last of counsel stand the date and the report's page number


@dataclass(frozen=True, slots=True)
class Delivery:
    author: str
    end: int
    """Where the note of it ends in the text."""
    joined: tuple[str, ...] = ()
    """The other judges for whom the author wrote."""
    of_whole_court: bool = False
    dissents: bool = False


def find_deliveries(text: str, body_start: int) -> list[Delivery]:
    """The note stands first, or below the names of counsel. Further down, such words describe another case."""
    opening = text[: body_start + _COUNSELS_NAMES]
    tokens = tokenize(opening.replace("\n", " "))
    notes = _NOTE.all(tokens) if _VERB.search(tokens) else ()
    note = next((note for note in islice(notes, _NOTES_TRIED) if _is_placed(opening, body_start, tokens, note)), None)
    deliveries: list[Delivery] = []
    while note:
        deliveries += _read(tokens, note, tokens.ends[note.end() - 1])
        note = _NOTE.at(tokens, _GAP.after(tokens, note.end()))
    return deliveries


def _is_placed(opening: str, body_start: int, tokens: Tokens, note: Match) -> bool:
    start = tokens.starts[note.start()]
    if _BY.before(tokens, note.start()):  # the first half of the note was not understood
        return False
    is_first = opening[min(start, body_start) : max(start, body_start)].strip().count("\n") < 2
    above = opening[:start].rsplit("\n", _LINES_ABOVE)[-_LINES_ABOVE:]
    return is_first or bool(_COUNSEL.search(tokens, tokens.index(start - len(" ".join(above))), note.start()))


def _read(tokens: Tokens, note: Match, end: int) -> Iterator[Delivery]:
    dissents = bool(_DISSENTING.search(tokens, *note.span()))
    if note["author"]:
        author = name_at(tokens, *note.span("author"))
        judges = [name for _, name in listed(tokens, *note.span("joined"))] if note["joined"] else []
        # The list has the fuller name, and may spell it in another way.
        own = next((name for name in judges if is_same(name, author)), judges[0] if judges else author)
        joined = tuple(name for name in judges if name != own)
        yield Delivery(own if is_same(own, author) else author, end, joined, not judges, dissents)
        return
    asides = [range(*aside.span()) for aside in _ASIDE.all(tokens, *note.span("authors"))]
    own_opinions: list[Delivery] = []
    for at, name in listed(tokens, *note.span("authors")):
        if own_opinions and any(at in aside for aside in asides):  # "A, J. (for himself and B, J.)"
            own_opinions[-1] = replace(own_opinions[-1], joined=(*own_opinions[-1].joined, name))
        else:
            own_opinions.append(Delivery(name, end, dissents=dissents))
    yield from own_opinions
