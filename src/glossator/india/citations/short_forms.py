"""Later mentions of a case: "Kapoor (supra)", "Marsh's case", "the Yashpal judgment", or just "Narasimha Rao"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from glossator.india.citations.coreference import MOST_CANDIDATES, Case, Mention
from glossator.india.citations.parties import Party, is_slip, read_party
from glossator.india.citations.titles import INTRODUCED, NAMES, Clues
from glossator.india.grammar import rule
from glossator.text.tokens import NEWLINE, Tokens

MARKER = rule(
    "<case.possessive>? <case.decision>? ('(' NUMBER ')')? ('\"' | ''' | '.')? ','? NEWLINE?"
    " supra:(bracket:('(' | '[') <case.supra> (')' | ']')? | <case.supra>)"
    " | possessive:<case.possessive> <case.case> | <case.possessive> <case.decision> | <case.decision> !<of>"
)
_PARTS = rule("',' NEWLINE? <and>? | <and> !<case.others>")
_LEAD = rule("CAPITAL <of> &CAPITAL")
_QUALIFIES = rule("!<case.prose> WORD")
_PERSON, _OFFICE = rule("<case.person>"), rule("<case.office>")
_PROVISION = rule("<case.no_start> | <case.numbered>")
STATUTE = rule("<case.statute>")


class _Entry(NamedTuple):
    party: Party
    side: int
    mention: Mention


class Register:
    """The cases that a judgment names, to be looked up by a part of a party's name."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self._by_sound: defaultdict[str, dict[tuple[Party, Case], _Entry]] = defaultdict(dict)
        self._by_opening: defaultdict[str, list[str]] = defaultdict(list)
        for mention in mentions:
            self.add(mention)

    def add(self, mention: Mention) -> None:
        for side, party in enumerate(mention.parties):
            for sound in party.parts:
                if sound not in self._by_sound:
                    self._by_opening[sound[:3]].append(sound)
                self._by_sound[sound].setdefault((party, mention.case.root), _Entry(party, side, mention))

    def knows(self, short: Party) -> bool:
        return short.sound in self._by_sound

    def find(self, short: Party, at: int, *, loosely: bool = False) -> Mention | None:
        """The first mention of the one case that a short name fits. `loosely` allows a slip, or a word left out."""
        entries = [entry for entry in self._entries(short.sound) if short.is_part_of(entry.party)]
        if not entries and loosely and short.words:
            entries = self._near(short)
        for is_better in (
            lambda entry: entry.mention.start < at,
            lambda entry: len(short.words) > 1 and entry.party.sound == short.sound,
            lambda entry: bool(short.initials) and entry.party.initials == short.initials,
            lambda entry: entry.side == 0 and entry.party.sound == short.sound,
        ):
            entries = list(filter(is_better, entries)) or entries
        cited = [entry for entry in entries if entry.mention.case.root.citations]
        # The others are often that same case, spelt another way and given no citation.
        if cited and all(entry.side == cited[0].side and entry.party.fits(cited[0].party) for entry in entries):
            entries = cited
        return entries[0].mention if len({entry.mention.case.root for entry in entries}) == 1 else None

    def _entries(self, sound: str) -> list[_Entry]:
        entries = self._by_sound.get(sound, {})
        return list(entries.values()) if len(entries) <= MOST_CANDIDATES else []

    def _near(self, short: Party) -> list[_Entry]:
        alike = islice(self._by_opening.get(short.sound[:3], ()), MOST_CANDIDATES * 4)
        slips = [
            entry
            for sound in alike
            if sound != short.sound and is_slip(short.sound, sound)
            for entry in self._entries(sound)
        ]
        words = [Party((word,)).sound for word in short.words]
        return slips or [
            entry
            for entry in self._entries(words[0])
            if len(words) > 1 and (all(word in entry.party.parts for word in words) or short.is_same(entry.party))
        ]


def join_short_names(mentions: Sequence[Mention], register: Register) -> None:
    """Those that came with a citation. Each is then a name by which its case may be called."""
    for mention in mentions:
        if mention.short and mention.name:
            full = None if mention.case.root.titled else register.find(mention.parties[0], mention.start, loosely=True)
            if full and full.case.admits(mention.case):
                full.case.absorb(mention.case)
            register.add(mention)


def find_short_forms(
    tokens: Tokens, start: int, register: Register, own: Sequence[Party], clues: Clues
) -> list[Mention]:
    """`tokens` has the mentions found so far blanked, and `own` are the parties to the judgment itself."""
    marked: list[Mention] = []
    bare: list[range] = []
    shared: set[str] = set()
    unknown: dict[str, Case] = {}
    for run in NAMES.all(tokens, start):
        marker = MARKER.at(tokens, run.end())
        *others, last = _split(tokens, range(*run.span()), register)
        if not marker:
            bare += [*others, last]
            continue
        bare += others
        if marker["supra"] and others and tokens.folded(last.start - 1) == "and":  # one "supra" serves both
            shared.add(read_party(tokens.plain(others[-1].start, others[-1].stop)).sound)
        last = _known_part(tokens, last, register)
        name = tokens.plain(last.start, last.stop)
        party = read_party(name)
        is_supra, is_own = bool(marker["supra"]), _is_among(party, own)
        if not party.words or not (is_supra or (party.is_distinctive and not is_own)):
            continue
        if full := register.find(party, last.start, loosely=True):
            marked.append(Mention(last.start, marker.end(), full.case, name, short=True))
        elif _is_case(tokens, last, party) and (
            marker["bracket"] or marker["possessive"] or clues.precedent_at(last.start)
        ):
            case = unknown.setdefault(party.sound, Case(name))
            marked.append(Mention(last.start, marker.end(), case, name, short=True))
    _join_unknown([mention for mention in marked if unknown.get(mention.parties[0].sound) is mention.case], register)
    sounds = shared | {mention.parties[0].sound for mention in marked}
    return [*marked, *_bare_names(tokens, bare, register, own, sounds)]


def _join_unknown(mentions: Sequence[Mention], register: Register) -> None:
    """A case may never be named in full. Its longest name then stands for that, unless it fits several cases."""
    for mention in sorted(mentions, key=lambda mention: -len(mention.parties[0].sound)):
        if longer := register.find(mention.parties[0], mention.start):
            longer.case.absorb(mention.case)
        elif not register.knows(mention.parties[0]):
            register.add(mention)


def _split(tokens: Tokens, run: range, register: Register) -> list[range]:
    """ "Kapoor and Dinesh Lal" are two names, unless some party is called so."""
    seams = list(_PARTS.all(tokens, run.start, run.stop))
    if not seams:
        return [_trimmed(tokens, run)]
    starts, stops = [run.start, *(seam.end() for seam in seams)], [*(seam.start() for seam in seams), run.stop]

    def is_known(first: int, last: int) -> bool:
        return register.knows(read_party(tokens.plain(starts[first], stops[last])))

    names, first = [], 0
    while first < len(starts):
        last = next((last for last in reversed(range(first + 1, len(stops))) if is_known(first, last)), first)
        if last == first and first + 1 < len(starts) and tokens.folded(stops[first]) == "and":
            last += not is_known(first, first) and not is_known(first + 1, first + 1)
        names.append(_trimmed(tokens, range(starts[first], stops[last])))
        first = last + 1
    return [name for name in names if name] or [run]


def _known_part(tokens: Tokens, name: range, register: Register) -> range:
    """A heading has capitals throughout: "Relevance of Kapoor (supra)"."""
    lead = _LEAD.at(tokens, name.start, name.stop)
    if not lead or register.knows(read_party(tokens.plain(name.start, name.stop))):
        return name
    rest = read_party(tokens.plain(lead.end(), name.stop))
    return range(lead.end(), name.stop) if rest.is_distinctive and register.knows(rest) else name


def _trimmed(tokens: Tokens, name: range) -> range:
    return name[:-1] if name and tokens.symbols[name[-1]] == NEWLINE else name


def _is_case(tokens: Tokens, name: range, party: Party) -> bool:
    """ "The Arms Act (supra)" and "Annexure A (supra)" are not."""
    is_named = party.is_distinctive or len(party.words) > 1
    return is_named and not _PROVISION.at(tokens, name.start) and not STATUTE.search(tokens, name.start, name.stop)


def _is_among(party: Party, own: Sequence[Party]) -> bool:
    return any(party.is_part_of(other) for other in own)


def _is_of_institution(word: Party, full: Mention) -> bool:
    return any(party.is_institution for party in full.parties if word.is_part_of(party))


def _opens(word: Party, full: Mention) -> bool:
    return any(party.words[:1] == word.words for party in full.parties)


def _bare_names(
    tokens: Tokens, names: Sequence[range], register: Register, own: Sequence[Party], marked: set[str]
) -> Iterator[Mention]:
    """A name alone may also be that of a judge, of counsel, or of someone in the facts."""
    in_the_facts: set[str] = set()
    for name in names:
        written = tokens.plain(name.start, name.stop)
        party = read_party(written)
        if not register.knows(party) or _is_among(party, own) or not (full := register.find(party, name.start)):
            continue
        is_introduced, is_marked = bool(INTRODUCED.before(tokens, name.start)), party.sound in marked
        is_person = _PERSON.before(tokens, name.start) or _OFFICE.at(tokens, name.stop)
        if is_person or (_PERSON.at(tokens, name.start) and not is_introduced):
            continue
        if name.start < full.start and not (is_marked and is_introduced):
            in_the_facts.add(party.sound)
            continue
        whole = any(party.sound == theirs.sound for theirs in full.parties)
        if not party.is_distinctive:
            is_case = is_introduced and is_marked and len(party.words) > 2
        elif len(party.words) == 1 and not whole and _is_of_institution(party, full):  # "in Christian schools"
            is_case = is_introduced and not _QUALIFIES.at(tokens, name.stop) and (is_marked or _opens(party, full))
        elif is_marked or is_introduced:
            is_case = is_introduced or party.sound not in in_the_facts or not party.is_institution
        else:
            is_case = party.sound not in in_the_facts and not party.is_institution and (whole or len(party.words) > 1)
        if is_case:
            marked.add(party.sound)
            yield Mention(name.start, name.stop, full.case, written, short=True)
