"""What every format of a brief says in its own words, beside the judgment's."""

from collections.abc import Iterable, Iterator

from glossator.answers import Mention
from glossator.briefs import Brief, Extract, Section
from glossator.document import Opinion, Outcome
from glossator.language import N_, Translator
from glossator.writers.wording import place_in

OUTCOMES: dict[Outcome | None, str] = {
    "allowed": N_("Allowed"),
    "partly_allowed": N_("Allowed in part"),
    "dismissed": N_("Dismissed"),
    "remanded": N_("Remanded"),
    "referred": N_("Referred to a larger bench"),
    "other": N_("Otherwise disposed of"),
    None: N_("Not understood"),
}
_MOST_PLACES = 6


def label(section: Section, extract: Extract, say: Translator) -> str:
    """Joins an answer to its issue, which is printed only once."""
    numbers = ", ".join(map(str, extract.issues))
    if section.title != "Issues" or not numbers:
        return numbers and say("On issue {number}:", number=numbers)
    opens = extract is next(one for one in section.extracts if one.issues == extract.issues)
    return say("Issue {number}:", number=numbers) if opens else ""


def remarks(brief: Brief, section: Section, say: Translator) -> list[str]:
    """What follows a section's extracts: all that it lacks."""
    found = list(_gaps(brief, section, say))
    return found if found or section.extracts else [say("None found.")]


def _gaps(brief: Brief, section: Section, say: Translator) -> Iterator[str]:
    if section.title == "Held":
        for number in sorted({number for extract in brief.ruling.extracts for number in extract.issues}):
            yield say("On issue {number}: see the ruling.", number=number)
    for number in section.unanswered:
        yield say("On issue {number}: no answer was found.", number=number)
    if section.omitted:
        places = [place_in(one, say) for one in section.omitted_places[:_MOST_PLACES]]
        places += ["…"] * (len(section.omitted_places) > _MOST_PLACES)
        yield say("Left out for length: {count} ({places}).", count=section.omitted, places="; ".join(places))


def by_opinion(mentions: Iterable[Mention]) -> list[tuple[Opinion | None, list[tuple[str, list[int]]]]]:
    """The starts of the mentions in each place, opinion by opinion."""
    grouped: dict[Opinion | None, dict[str, list[int]]] = {}
    for mention in mentions:
        grouped.setdefault(mention.opinion, {}).setdefault(mention.place, []).append(mention.start)
    return [(opinion, list(places.items())) for opinion, places in grouped.items()]
