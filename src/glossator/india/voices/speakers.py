"""On which side each party and each counsel of a judgment stands in this court."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from glossator.document import Party, Side
from glossator.india.citations.case_names import telling_words
from glossator.india.grammar import LEXICON, rule, tokenize
from glossator.text.rules import Match
from glossator.text.tokens import Tokens

OPPOSITE: dict[Side, Side] = {"petitioner": "respondent", "respondent": "petitioner"}
# Where a judgment does not show the side of a capacity, it may show that of an opponent.
_OPPONENTS = {
    "government": ("accused", "assessee"),
    "accused": ("government", "complainant"),
    "assessee": ("government",),
    "complainant": ("accused",),
    "plaintiff": ("defendant",),
    "defendant": ("plaintiff",),
    "employer": ("workman",),
    "workman": ("employer",),
    "landlord": ("tenant",),
    "tenant": ("landlord",),
    "claimant": ("insurer",),
    "insurer": ("claimant",),
    "husband": ("wife",),
    "wife": ("husband",),
}
_AT_FIRST_INSTANCE: dict[str, Side] = {"plaintiff": "petitioner", "complainant": "petitioner", "accused": "respondent"}
_SIDE, _CAPACITY, _OFFICE = map(LEXICON.table, ("speech.side", "speech.capacity", "speech.office"))
_APPOSITION = rule(
    "(<speech.side> <speech.herein>{0,2} ('-' | '/' | '(')? <speech.herein>{0,2} <the>? <speech.capacity>"
    " | <speech.capacity> <speech.herein>? ('-' | '/' | '(')? <the>? <speech.side>)"
)
_NICKNAME = rule("<speech.side> <speech.herein>? ('-' | '/') name:CAPITAL")
_APPELLANT = rule(
    "<speech.this_appeal> <the> (<speech.article> | <speech.herein> | <and> | ','){0,8} <speech.capacity>"
    " | <the> <speech.capacity> <speech.appeals>"
)
_APPELLATE = rule("<speech.appellate>")
_CONVICT = rule("<speech.side> <speech.adverb>{0,3} <speech.convicted>")
_COUNSEL = rule(
    "<speech.title> (CAPITAL '.'?){0,4} ~(<speech.for> | <speech.argues>){0,14}?"
    " (<speech.counsel> | <speech.appearing>) ~(<speech.for> | <speech.argues>){0,8}?"
    " <speech.for> <speech.article>{0,3} &(<speech.side> | <speech.capacity>)"
)
_TITLE = rule("<speech.title> &CAPITAL")
_SPEAKS = rule(
    "((<speech.argues> | <speech.argument>) WORD? <speech.of> | <speech.according> | <speech.counsel> ','?)"
    " <speech.title> &CAPITAL | <speech.title> &((CAPITAL '.'?){1,5}? <speech.adverb>{0,4} <speech.speaks>)"
)
_NAME_PART = rule("!(<speech.learned> | <speech.counsel> | <speech.title>) CAPITAL")
_DOT = rule("'.'")
_TITLE_WEIGHT = 3
"""The cause title counts for this many phrases such as "appellant-assessee", which a cited case may have too."""


class Speakers:
    def __init__(self, tokens: Tokens, own: Sequence[range], body_start: int, parties: Sequence[Party]) -> None:
        """`own` are the sentences that are not quoted."""
        self._tokens = tokens
        self._own = bytearray(len(tokens))
        for sentence in own:
            self._own[sentence.start : sentence.stop] = b"\1" * len(sentence)
        titled = list(_titled(parties))
        self._capacities = _settled([*self._stated(), *titled * _TITLE_WEIGHT])
        # Between the Union and a State, "the State" may be either.
        self._ambiguous = {name for name, side in titled if (name, OPPOSITE[side]) in titled}
        self._is_trial = body_start > 0 and not _APPELLATE.search(tokens, 0, body_start)
        self._nicknames = _settled([*self._nicknamed(), *_name_words(parties)])
        self._counsel = _settled(list(self._appearances()))

    def party_at(self, at: int) -> Side | None:
        """The side of the party whose name or description starts at a token."""
        if stated := _APPOSITION.at(self._tokens, at):
            return self._side_in(stated)
        if side := _SIDE.at(self._tokens, at):
            return as_side(side)
        if capacity := _CAPACITY.at(self._tokens, at):
            return self._of_capacity(capacity)
        return self._nicknames.get(self._tokens.folded(at))

    def surname_in(self, start: int, stop: int) -> str:
        """Of the first person who has a title and speaks. A witness may have a title too."""
        title = _SPEAKS.search(self._tokens, start, stop)
        return self._surname(title.end()) if title else ""

    def counsel_in(self, start: int, stop: int) -> Side | None:
        """The side of the first counsel, if that is known by the name or by the office."""
        office = _OFFICE.search(self._tokens, start, stop)
        return self._counsel.get(self.surname_in(start, stop)) or (office and self._of_capacity(office))

    def _of_capacity(self, capacity: Match) -> Side | None:
        name = capacity.lastgroup or ""
        if name in self._ambiguous:
            return None
        for known in self._capacities, _AT_FIRST_INSTANCE if self._is_trial else {}:
            opposed = (OPPOSITE[known[other]] for other in _OPPONENTS[name] if other in known)
            if side := known.get(name) or next(opposed, None):
                return side
        return None

    def _stated(self) -> Iterator[tuple[str, Side]]:
        for wording in _APPOSITION, _APPELLANT, _CONVICT:
            for found in wording.all(self._tokens):
                capacity = _CAPACITY.search(self._tokens, *found.span())
                if self._own[found.start()]:
                    yield (capacity.lastgroup or "") if capacity else "accused", self._side_in(found) or "petitioner"

    def _side_in(self, found: Match) -> Side | None:
        side = _SIDE.search(self._tokens, *found.span())
        return side and as_side(side)

    def _nicknamed(self) -> Iterator[tuple[str, Side]]:
        """After "respondent-Bank", "the Bank" is enough."""
        for found in _NICKNAME.all(self._tokens):
            is_capacity = _CAPACITY.at(self._tokens, found.start("name"))
            if self._own[found.start()] and not is_capacity and (side := self._side_in(found)):
                yield self._tokens.folded(found.start("name")), side

    def _appearances(self) -> Iterator[tuple[str, Side]]:
        for found in _COUNSEL.all(self._tokens):
            if self._own[found.start()] and (side := self.party_at(found.end())):
                for title in _TITLE.all(self._tokens, *found.span()):
                    yield self._surname(title.end()), side

    def _surname(self, at: int) -> str:
        """The last word of a name. After a full word, a full stop ends it."""
        while _NAME_PART.at(self._tokens, at):
            last = at
            at = _DOT.after(self._tokens, at + 1) if len(self._tokens.word(at)) == 1 else at + 1
            if not _NAME_PART.at(self._tokens, at):
                return self._tokens.folded(last)
        return ""


def _titled(parties: Sequence[Party]) -> Iterator[tuple[str, Side]]:
    for party in parties:
        if capacity := _CAPACITY.search(tokenize(party.name)):
            yield capacity.lastgroup or "", party.side


def _name_words(parties: Sequence[Party]) -> Iterator[tuple[str, Side]]:
    """For "counsel for the Corporation"."""
    return ((word, party.side) for party in parties for word in telling_words(party.name))


def _settled(votes: Sequence[tuple[str, Side]]) -> dict[str, Side]:
    """Each name's side, where one has more than twice the votes of the other."""
    counts: defaultdict[str, Counter[Side]] = defaultdict(Counter)
    for name, side in votes:
        counts[name][side] += 1
    counts.pop("", None)
    return {name: side for name, count in counts.items() for side in count if count[side] > 2 * count[OPPOSITE[side]]}


def as_side(found: Match) -> Side:
    return "petitioner" if found.lastgroup == "petitioner" else "respondent"
