"""Turn a parsed document's mentions and provisions into references with targets."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from glossator.document import Effect, Reference, Target
from glossator.vietnam.effects import Effects
from glossator.vietnam.mentions import Mention
from glossator.vietnam.provisions import Provision, Run
from glossator.vietnam.reading import Reading, Statement

_RELATIONS = {"amends": "amends", "inserts": "amends", "corrects": "corrects", "suspends": "suspends"}
_TITLE_VERB = re.compile(r"(?P<amends>sửa đổi|bổ sung)|hướng dẫn|quy định chi tiết")
_RECITAL = re.compile(r"[-\s]*căn cứ")
_OF_ANOTHER = re.compile(r"\s?,?\s?(?:của|thuộc)\b|\s(?:quy chế|điều lệ|hiệp định|công ước|hợp đồng|quy định|mẫu)\b")
# The confidence of a reference that the model did not propose.
_BY_GRAMMAR, _BY_NAME_ALONE = 0.9, 0.4


def find_references(reading: Reading, effects: Effects) -> tuple[Reference, ...]:
    references: list[Reference] = []
    for statement in reading.statements:
        governed = defaultdict(list)
        for mention in statement.mentions:
            head = mention.head if mention.head and mention.head.start >= statement.start else mention
            governed[head].append(mention)
        references += (_external(reading, effects, statement, mentions) for mentions in governed.values())
        references += _of_provisions(reading, effects, statement)
    return tuple(sorted(references, key=lambda reference: (reference.start, -reference.end)))


def _external(reading: Reading, effects: Effects, statement: Statement, mentions: list[Mention]) -> Reference:
    first = mentions[0]
    explicit = [effect for effect in effects.by_mention.get(first, ()) if effect.explicit]
    if span := first.extracted:
        end, kind, (_, relation, partial), confidence = span.end, span.label.type, span.label, span.confidence
        if first.name and first.target.key:
            end = first.end
    else:
        recited = first is statement.mentions[0] and _RECITAL.match(reading.spellings.folded, statement.start)
        end, kind, relation, partial = first.end, first.type, "pursuant_to" if recited else "refers", False
        confidence = _BY_GRAMMAR if first.number or first.target.key else _BY_NAME_ALONE
    if first.start < reading.header.end and first.start >= reading.header.title_start > 0:
        relation, partial = _relation_in_title(reading, first) or relation, False
    if first in effects.left_alone and relation in ("expires", "supersedes"):
        relation, partial = "none", False
    if stated := _stated_relation(explicit):
        # Wording that leaves no doubt outranks the model, which alone tells ending from replacing.
        # To the corpus, a new annex or form supersedes in part; new words never do.
        swaps_words = "cụm từ" in reading.spellings.folded[max(statement.start, first.start - 1000) : first.start]
        agrees = stated in ("expires", "supersedes") or (stated == "amends" and not swaps_words)
        if not (agrees and relation in ("expires", "supersedes")):
            relation = stated
        confidence = max(confidence, _BY_GRAMMAR)
        partial = relation in ("expires", "supersedes") and all(
            e.action != "ends" or e.partial or e.target.provisions for e in explicit
        )
    targets = tuple(_target(mention, effects) for mention in mentions)
    text, provision = reading.spellings.text[first.start : end], str(statement.paragraph.provision) or None
    return Reference(first.start, end, text, kind, relation, round(confidence, 3), partial, targets, provision)


def _relation_in_title(reading: Reading, mention: Mention) -> str | None:
    """The corpus leaves titles unlabelled, so the model never learnt them."""
    first = next(other for other in reading.mentions if other.start >= reading.header.title_start)
    verbs = _TITLE_VERB.search(reading.spellings.folded, reading.header.title_start, first.start)
    if not verbs or (mention is not first and not (mention.type == first.type and not verbs["amends"])):
        return None
    return "amends" if verbs["amends"] else "guides"


def _stated_relation(effects: list[Effect]) -> str | None:
    if endings := [effect for effect in effects if effect.action == "ends"]:
        return "supersedes" if endings[0].replaces else "expires"
    return _RELATIONS.get(effects[0].action) if effects else None


def _target(mention: Mention, effects: Effects) -> Target:
    cited = _located(mention.runs, Provision())
    acted_on = (provision for effect in effects.by_mention.get(mention, ()) for provision in effect.target.provisions)
    return replace(mention.target, provisions=tuple(dict.fromkeys([*acted_on, *cited])))


def _located(runs: Iterable[Run], place: Provision) -> tuple[str, ...]:
    located = (provision.seen_from(place) for run in runs for provision in run.provisions)
    return tuple(str(provision) for provision in located if provision)


def _of_provisions(reading: Reading, effects: Effects, statement: Statement) -> Iterator[Reference]:
    """Provisions of this document ("internal"), or of one that only a heading or the title names ("provision")."""
    if not statement.internal and not statement.loose:
        return
    paragraph, identity = statement.paragraph, reading.header.identity
    amended = effects.scopes.at(paragraph)
    itself = Target(identity.key, (), identity.type, identity.number)
    for run, is_loose in [*((run, False) for run in statement.internal), *((run, True) for run in statement.loose)]:
        if is_loose and (_OF_ANOTHER.match(reading.spellings.folded, run.end) or statement.mentions):
            continue
        if paragraph.quoted or (is_loose and amended.mention):
            # In new text for another document, "Điều này" and "Luật này" are that document's.
            target, kind, place = amended.target, "provision", amended.within
        else:
            target, kind, place = itself, "internal", paragraph.provision
        if provisions := _located([run], place if run.says_this or kind == "provision" else Provision()):
            acting = (effects.by_provision.get((statement.start, provision)) for provision in provisions)
            relation = _stated_relation([effect for effect in acting if effect and kind == "provision"]) or "refers"
            targets = (replace(target, provisions=provisions),)
            text, provision = reading.spellings.text[run.start : run.end], str(paragraph.provision) or None
            yield Reference(
                run.start,
                run.end,
                text,
                kind,
                relation,
                _BY_GRAMMAR,
                relation in ("expires", "supersedes"),
                targets,
                provision,
            )
