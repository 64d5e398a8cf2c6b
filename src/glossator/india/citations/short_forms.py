"""Later mentions of a case: "Kapoor (supra)", "Marsh's case", "the Yashpal judgment", or just "Narasimha Rao"."""

from collections.abc import Iterator, Sequence

from glossator.india.citations.clues import Clues
from glossator.india.citations.coreference import Case, Mention
from glossator.india.citations.extents import INTRODUCED, NAMES
from glossator.india.citations.parties import Party, read_party
from glossator.india.citations.register import Register
from glossator.india.grammar import rule
from glossator.text.rules import Match
from glossator.text.tokens import NEWLINE, Tokens

_CALL = "','? ('(' NUMBER ')')?"
MARKER = rule(
    f"<case.possessive>? ({_CALL} <case.decision>)? {_CALL} ('\"' | ''' | '.')? ','? NEWLINE?"
    " supra:(bracket:('(' | '[') <case.supra> (')' | ']')? | <case.supra>)"
    f" | possessive:<case.possessive> {_CALL} <case.case> | <case.possessive>? ('(' NUMBER ')')? <case.decision> !<of>"
)
_PARTS = rule(
    "',' NEWLINE? <and>? | NEWLINE? <and> NEWLINE? !(NEWLINE? <case.others>)"
    " | NEWLINE !(<case.joiner> | <case.others> | '(')"
)
_SHORTENED = rule("'.' | <case.joiner> | '-'")
_CALLED = rule("'(' NUMBER ')'")
_LEAD = rule("CAPITAL <of> &CAPITAL")
_QUALIFIES = rule("!<case.prose> WORD")
_PERSON, _OFFICE = rule("<case.person>"), rule("<case.office>")
_PROVISION = rule("<case.no_start> | <case.numbered>")
STATUTE = rule("<case.statute>")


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
        is_sure = marker["bracket"] or (is_supra and len(party.words) > 1)  # books are cited with a bare "supra"
        if not party.words or not (is_sure or (party.is_distinctive and (is_supra or not is_own))):
            continue
        if full := register.find(party, last.start, loosely=True):
            marked.append(Mention(last.start, marker.end(), full.case, name, short=True))
        elif _is_case(tokens, last, party) and _is_cited(tokens, last, marker, clues):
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
    seams = [
        seam
        for seam in _PARTS.all(tokens, run.start, run.stop)
        if seam[0] != NEWLINE or not _SHORTENED.before(tokens, seam.start())
    ]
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


def _is_cited(tokens: Tokens, name: range, marker: Match, clues: Clues) -> bool:
    """ "Gopal's case" may be only what Gopal contends."""
    is_called = _CALLED.search(tokens, marker.start(), _CALLED.after(tokens, marker.end()))
    is_authority = marker["possessive"] and (is_called or INTRODUCED.before(tokens, name.start))
    return bool(marker["bracket"] or is_authority or clues.precedent_at(name.start))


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
