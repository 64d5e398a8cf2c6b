"""What a sentence only reports: "Luật A đã được sửa đổi, bổ sung theo Luật B và Luật C"."""

from glossator.text.tokens import Tokens
from glossator.vietnam.citations.keys import NAMED_TYPES, may_change
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.statements import Statement
from glossator.vietnam.grammar import rule

AS_AMENDED = "<already>? (<passive> | <already>) <change_verbs>"
_AMENDED_BY = rule(f"{AS_AMENDED} (~';'){{0,16}}? <by_agent> <provided_in>? <plural>? NEWLINE?")
_ITSELF_AMENDED = rule(f"(',' | '(')? {AS_AMENDED}")
SEPARATOR = rule("(',' | <and_or> | <together_with>) (<plural> | <whole> | <number_sign> | <from> | NEWLINE){0,3}")
_BRACKET = rule("'(' | ')' | ';'")
_SAYS_AMENDING = rule("<verbs.amend>")
_OWN_TITLE = rule(
    "(~(';' | <heads> <number_sign> | <force> | <passive> | <as_follows>)){0,18}?"
    " (amending:(<verbs.amend> | <verbs.insert>) | <title_words>)"
)
_MOST_LOOKED_BACK = 20  # mentions


def amenders(wording: Tokens, statement: Statement) -> dict[Mention, Mention | None]:
    """Each mention that is said to have amended another, with that other if the sentence names it."""
    found: dict[Mention, Mention | None] = {}
    subjects: list[Mention] = []
    at, in_chain, in_brackets = statement.start, False, False
    for start, stop, mention in statement.citations:
        if not isinstance(mention, Mention) or start < at:
            continue
        gap, at = range(at, start), stop
        if opening := _AMENDED_BY.before(wording, start, gap.start):
            in_chain, in_brackets = True, wording.word(opening.start() - 1) == "("
        else:
            in_chain = in_chain and _continues_chain(wording, gap, mention, statement.stop, in_brackets)
        if in_chain:
            # In "Nghị định X hướng dẫn Luật Y đã được sửa đổi theo Nghị định Z", Z can only have amended X.
            earlier = reversed(subjects[-_MOST_LOOKED_BACK:])
            found[mention] = next((one for one in earlier if may_change(mention.rank, mention.type, one.rank)), None)
        else:
            subjects.append(mention)
    return found


def _continues_chain(wording: Tokens, gap: range, mention: Mention, stop: int, in_brackets: bool) -> bool:
    """Amenders are listed by number, or by a title that says that they amend."""
    marks = [wording.word(mark.start()) for mark in _BRACKET.all(wording, gap.start, gap.stop)]
    if marks.count(")") > marks.count("(") or (";" in marks and not in_brackets):
        return False
    if not (SEPARATOR.before(wording, gap.stop, gap.start) or wording.word(gap.stop - 1) == ";"):
        return False
    if _ITSELF_AMENDED.at(wording, mention.stop, stop):
        return False
    if mention.name:
        return bool(_SAYS_AMENDING.search(wording, mention.start, mention.stop))
    title = None if mention.type in NAMED_TYPES else _OWN_TITLE.at(wording, mention.stop, stop)
    return not title or bool(title["amending"])
