"""The page or paragraph of a case that is meant: "at 558", "(SCC p. 393, para 38)", "para 12 of Kapoor"."""

from glossator.india.citations.reports import Citation
from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

_NUMBERS = "(NUMBER ('.' NUMBER)? (('-' | <to> | <and> | '&') NUMBER){0,2})"
_PINPOINT = rule(
    "(')' | ']')? (',' | ':')? (open:('(' | '['))? <report.series>? ','? (<at> | <in>)?"
    f" (<report.page> page:{_NUMBERS})? (','? <at>? <report.paragraph> paragraph:{_NUMBERS})?"
)
_BARE_PAGE = rule(f"(','? <at> | ',' | '(' &(NUMBER ')')) page:{_NUMBERS} (')' | &(MARK | NEWLINE | <case.prose>))")
_CLOSE = rule("')' | ']'")
_LEADING = rule(f"<report.paragraph> paragraph:{_NUMBERS} (<of> | <in>) (<the> <case.decision> (<of> | <in>))?")
_LONGEST_REPORT = 1200  # pages


def read_pinpoint(tokens: Tokens, at: int, citation: Citation | None = None) -> tuple[str | None, int]:
    """The pinpoint that follows a mention, and where the two end."""
    found = _PINPOINT.at(tokens, at)
    if found and (found["page"] or found["paragraph"]):
        labels = {"page": "p.", "paragraph": "para"}
        parts = [f"{label} {tokens.plain(*found.span(group))}" for group, label in labels.items() if found[group]]
        return ", ".join(parts), _CLOSE.after(tokens, found.end()) if found["open"] else found.end()
    if citation and (found := _BARE_PAGE.at(tokens, at)):
        first, page = citation.normal.rpartition(" ")[2], tokens.word(found.start("page"))
        if first.isdecimal() and len(page) <= len(first) + 1 and 0 <= int(page) - int(first) < _LONGEST_REPORT:
            return f"p. {tokens.plain(*found.span('page'))}", found.end()
    return None, at


def pinpoint_before(tokens: Tokens, start: int) -> str | None:
    found = _LEADING.before(tokens, start)
    return found and f"para {tokens.plain(*found.span('paragraph'))}"
