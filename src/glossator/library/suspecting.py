"""Signs that a document has ended although no event says so: a later one of its title, or a repeal without a number."""

from collections.abc import Iterator
from datetime import date

from glossator.answers import Instrument
from glossator.document import TYPE_WORDS, Target
from glossator.library import register, store
from glossator.library.citator import Citator
from glossator.vietnam.front import Contents, ends_by_title, slug, subject_key, successors

_WORDS_SOUGHT = 8  # of a title, since a repeal may shorten it
_MOST_NAMED = 5
_HOLDING = (
    "SELECT entries.id, key FROM words JOIN entries ON entries.id = words.rowid"
    " WHERE words MATCH ? AND enacted AND issued > ? AND issued <= ? ORDER BY issued, key"
)


def suspicions(citator: Citator, document: Instrument, on: date) -> list[tuple[str, Instrument]]:
    """Each with the document that gives rise to it. A register does not allay them, since it misses endings too."""
    say, found = citator.say, []
    for later in successors(citator.historian, document, _namesakes(citator, document, on), on):
        message = "{document} is a later document of the same title, and may have replaced it."
        found.append((say(message, document=later.short_label), later))
    for later, words in _repeals_by_title(citator, document, on):
        message = "{document} ends “{words}” without giving a number, and that may be this one."
        found.append((say(message, document=later.short_label, words=words), later))
    return found[-_MOST_NAMED:]


def _namesakes(citator: Citator, document: Instrument, on: date) -> list[str]:
    resolver, own = citator.resolver, document.identity
    if own.name:
        keys = resolver.resolve(Target(None, name=own.name)).keys
        return [key for key in keys if resolver.instrument(key).identity.number or resolver.is_documented(key)]
    if not (subject := subject_key(own.title)):
        return []
    held = [key for _, key in _holding(citator, f"title: ({_quoted(subject)})", document, on)]
    others = map(resolver.instrument, dict.fromkeys([*held, *register.keys_about(citator.connection, subject)]))
    return [one.key for one in others if one.identity.type == own.type and subject_key(one.identity.title) == subject]


def _repeals_by_title(citator: Citator, document: Instrument, on: date) -> Iterator[tuple[Instrument, str]]:
    """A law that is ended by name alone has an event already."""
    own = document.identity
    if own.name or not own.type or not (subject := subject_key(own.title)):
        return
    sought = [f"NEAR({_quoted(subject, _WORDS_SOUGHT)}, {2 * _WORDS_SOUGHT})"]
    if day := own.issued:
        days = {f"{d} {m}" for d in (day.day, f"{day:%d}") for m in (day.month, f"{day:%m}")}
        written = [
            form for one in days for form in (f"{one} {day.year}", f"{one.replace(' ', ' thang ')} nam {day.year}")
        ]
        sought += (f'NEAR("{slug(TYPE_WORDS[own.type])}" "{form}", 8)' for form in written)
    spoken = {event.by.key for event in citator.historian.history(document.key) if event.by and event.action == "ends"}
    for entry, key in _holding(citator, f"body: ({' OR '.join(sought)})", document, on):
        later = citator.resolver.instrument(key)
        if key in spoken or (later.identity.effective or on) > on or entry not in citator.resolver.speaking(key):
            continue
        if words := ends_by_title(store.load_as(citator.connection, entry, Contents).text, later.identity, own):
            spoken.add(key)
            yield later, words


def _quoted(subject: str, most: int | None = None) -> str:
    """Its words as terms of a search, without the one that may be spelt "lí" too."""
    return " ".join([f'"{word}"' for word in subject.split("-") if word != "ly"][:most]) or '"ly"'


def _holding(citator: Citator, words: str, document: Instrument, on: date) -> list[tuple[int, str]]:
    """The later texts that have these words."""
    issued = citator.resolver.first_issued(document.key) or on
    return list(map(tuple, citator.connection.execute(_HOLDING, [words, issued.isoformat(), on.isoformat()])))
