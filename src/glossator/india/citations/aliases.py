"""Words that stand for a case without naming a party: an alias that the judgment defines, "ibid", "supra note 4"."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from glossator.document import Footnote
from glossator.india.citations.coreference import MOST_CANDIDATES, Case, Mention
from glossator.india.citations.parties import read_party
from glossator.india.citations.short_forms import MARKER, STATUTE
from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

_QUOTE = "('\"' | ''')"
_DEFINITION = rule(
    "(NUMBER &('(' | '['))?"  # the call to a footnote
    f" (')' | ']')? ('.' | ',' | ';')? (('(' | '[')? <case.called> (',' | ':')? <the>? {_QUOTE}?"
    f" | ('(' | '[') <the>? {_QUOTE} | {_QUOTE} &((~{_QUOTE}){{1,9}} {_QUOTE} '.'? NEWLINE)) <the>?"
    " &CAPITAL alias:((WORD | NUMBER | '.' &WORD | '-' | '&' | <case.possessive> &WORD"
    " | '(' (WORD | NUMBER) ')'){1,9}?)"
    f" '.'? ({_QUOTE} (')' | ']')? | ')' | ']' | &NEWLINE)"
)
_CAPITAL = rule("CAPITAL")
_IN_NAME = rule("!<case.prose> CAPITAL")
_GOES_ON = rule("'-'? CAPITAL")
_BACK_REFERENCE = rule("'['? ANY ']'? words:(<case.ibid> | <case.note> label:NUMBER)")
_IBID = rule("('(' | '[') words:<case.ibid>")
_FARTHEST_IBID = 120  # tokens from the mention to which it points
_INTERVENES, _PROVISION = rule("NEWLINE | <case.statute>"), rule("NUMBER | ')'")


def find_aliases(tokens: Tokens, mentions: Sequence[Mention]) -> Iterator[Mention]:
    """The uses of each alias. The mention that defines one is extended over the definition."""
    aliases: defaultdict[str, dict[tuple[str, ...], set[Case]]] = defaultdict(lambda: defaultdict(set))
    defined = []
    for mention in mentions:
        found = _DEFINITION.at(tokens, mention.stop)
        if found and not STATUTE.search(tokens, *found.span("alias")):
            words, party = tuple(tokens.words(*found.span("alias"))), read_party(tokens.plain(*found.span("alias")))
            if (party.is_distinctive or words[-1].lower() == "case") and len(aliases[words[0]]) < MOST_CANDIDATES:
                aliases[words[0]][words].add(mention.case.root)
                defined.append(range(mention.stop, found.end()))
                mention.stop = found.end()
    if not defined:
        return
    tokens, stop = tokens.blanked(defined), 0
    for at in _CAPITAL.starts(tokens):
        if at < stop or tokens.word(at) not in aliases or _IN_NAME.before(tokens, at):
            continue
        for words, cases in sorted(aliases[tokens.word(at)].items(), key=lambda item: -len(item[0])):
            end = at + len(words)
            if tuple(tokens.words(at, end)) == words and len(cases) == 1 and not _GOES_ON.at(tokens, end):
                stop = MARKER.after(tokens, end)
                yield Mention(at, stop, next(iter(cases)), tokens.plain(at, end), short=True)
                break


def find_back_references(tokens: Tokens, mentions: Sequence[Mention], notes: Sequence[Footnote]) -> Iterator[Mention]:
    """They count only where the note or the paragraph to which they point has just one case."""
    starts = [mention.start for mention in mentions]
    by_label: dict[str, Case | None] = {}
    previous = None
    for note in notes:
        start, stop = tokens.index(note.start), tokens.index(note.end)
        cases = {mention.case.root for mention in mentions[bisect_left(starts, start) : bisect_left(starts, stop)]}
        if found := _BACK_REFERENCE.at(tokens, start, stop):
            meant = by_label.get(tokens.word(found.start("label"))) if found["label"] else previous
            if meant and not cases:
                cases = {meant}
                yield Mention(*found.span("words"), meant, short=True)
        previous = by_label[note.label] = cases.pop() if len(cases) == 1 else None
    for found in _IBID.all(tokens):
        last = bisect_left(starts, found.start()) - 1
        if last < 0 or found.start() - mentions[last].stop > _FARTHEST_IBID:
            continue
        between = mentions[last].stop, found.start()
        if not _INTERVENES.search(tokens, *between) and not _PROVISION.before(tokens, found.start()):
            yield Mention(*found.span("words"), mentions[last].case, short=True)
