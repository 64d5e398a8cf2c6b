"""A judgment's identity: its court, case number, citations, date, parties and judges."""

from collections.abc import Sequence

from glossator.document import Entity, Identity, Opinion, Party, Side
from glossator.india.citations.case_names import case_name_key
from glossator.india.citations.dockets import dockets_in_title
from glossator.india.grammar import rule
from glossator.india.precedent import SUPREME, rank
from glossator.india.structure.extent import find_body_end, find_body_start, find_prose
from glossator.india.structure.judges import among, once_each
from glossator.india.title.coram import Coram, read_coram
from glossator.india.title.court import read_citations, read_court, read_number, tagged_court, titled
from glossator.india.title.dates import read_date
from glossator.india.title.lines import Title, read_title
from glossator.india.title.parties import kanoon_parties, read_parties

_SIDES: tuple[Side, Side] = ("petitioner", "respondent")
_ARCHIVED = rule("NEWLINE <title.archived>")


def read_identity(text: str, body_start: int, entities: Sequence[Entity], opinions: Sequence[Opinion] = ()) -> Identity:
    """`text` is without its footnotes. Entities fill in what the layout does not give; opinions give the author."""
    text = text[: find_body_end(text)]
    title = read_title(text[:body_start])
    names = read_parties(title)
    if not any(names) and not title.kanoon:  # some courts print "JUDGMENT" above the parties
        title = read_title(text[: find_prose(text, body_start)])
        names = read_parties(title)
    tagged = [entity for entity in entities if entity.end <= body_start]
    parties = _parties(names, title, tagged)
    name = " v. ".join(party.name for party in parties) if parties and parties[0].side == "petitioner" else None
    citations, issued = read_citations(title), read_date(title, text)
    court = read_court(title) or tagged_court(text, tagged)
    if not court and (any("INSC" in citation for citation in citations) or _ARCHIVED.at(title.tokens, 0)):
        court = "Supreme Court of India"
    coram = read_coram(title, text, body_start, may_sit_singly=bool(court) and rank(court) != SUPREME)
    judges = _judges(coram, opinions, tagged)
    first_line = text[body_start:].lstrip().partition("\n")[0]
    author = _author(coram, opinions, first_line)
    name_key = case_name_key(name)
    return Identity(
        type="judgment",
        # A law report gives the number below the word "JUDGMENT".
        number=read_number(title.tokens.text) or read_number(first_line),
        title=name,
        issuer=court,
        issued=issued,
        key=citations[0] if citations else f"{name_key}@{issued}" if name_key and issued else None,
        name=name,
        court=court,
        parties=parties,
        judges=tuple(map(titled, judges)),
        citations=citations,
        bench=coram.size if len(judges) <= (coram.size or 0) else None,
        author=author and titled(among(author, judges) or author),
    )


def title_dockets(text: str) -> list[str]:
    """Every case number in a judgment's cause title. Its own is often left blank."""
    return list(dockets_in_title(text[: find_body_start(text)].partition("HEADNOTE")[0]))


def _parties(names: Sequence[str | None], title: Title, tagged: Sequence[Entity]) -> tuple[Party, ...]:
    if names[0] and names[0].startswith("In re: "):
        return (Party(f"In re: {titled(names[0].removeprefix('In re: '))}", "petitioner"),)
    parties = []
    for side, read, kanoons in zip(_SIDES, names, kanoon_parties(title), strict=True):
        guessed = (" ".join(entity.text.split()) for entity in tagged if entity.label == side.upper())
        if name := read or kanoons or next(guessed, None):
            parties.append(Party(name, side))
    return tuple(parties)


def _judges(coram: Coram, opinions: Sequence[Opinion], tagged: Sequence[Entity]) -> list[str]:
    """Where the whole bench is shown, an author who seems to be another is one of them, spelt in another way."""
    if coram.size == len(coram.judges):
        return list(coram.judges)
    named = once_each([*coram.judges, *(opinion.author for opinion in opinions if opinion.author)])
    return named or once_each(entity.text for entity in tagged if entity.label == "JUDGE")


def _author(coram: Coram, opinions: Sequence[Opinion], first_line: str) -> str | None:
    author = next((opinion.author for opinion in opinions if opinion.kind == "court" and opinion.author), None)
    if author or len(opinions) > 1:
        return author
    if coram.size == len(coram.judges) == 1:
        return coram.judges[0]
    # Some judges head their opinion with their bare name.
    return next((judge for judge in coram.judges if judge.lower() == first_line.strip().lower()), None)
