"""Whether a text is Vietnamese legislation, or Vietnamese text that cites it."""

import re

from glossator.vietnam.grammar import loose_rule, rule, tokenize

_VIETNAMESE_LETTER = re.compile("[ăđơưạ-ỹ]")
_BLANK = re.compile("[-._…·][-._…· ]{4,}")
_LEGAL = rule(
    "(<types.decree> | <types.circular> | <types.joint_circular> | <types.decision> | <types.resolution>"
    " | <types.joint_resolution> | <types.directive> | <types.official_letter>) (<number_sign> | <this> | NUMBER)"
    " | <types.constitution> | <types.ordinance> | NEWLINE <units.article> NUMBER ('.' | ':')"
    " | <units.clause> NUMBER ','? <units.article> | <header.republic> | NUMBER '/' YEAR '/' WORD"
    " | ~<model.before_no_statute> <types.law> !<names.never_first> (WORD | NUMBER)"
    " | NEWLINE <types.law> !<names.never_first> (WORD | NUMBER)"
)
_TELLING = loose_rule("<types.decree> | <types.circular> | <types.code> | <header.recital> <types.law>")
_OPENING, _READ = 2_000, 200_000  # characters; the opening nearly always settles it


def is_legal_text(text: str) -> bool:
    text = _BLANK.sub(" ", text)[:_READ]
    letters = "".join(filter(str.isalpha, text.lower()))  # a form is mostly blanks, and a price list mostly figures
    is_vietnamese = len(_VIETNAMESE_LETTER.findall(letters)) > 0.025 * len(letters)
    return is_vietnamese and any(_LEGAL.search(tokenize(f"\n{text[:length]}")) for length in (_OPENING, _READ))


def lacks_accents(text: str) -> bool:
    tokens = tokenize(text[:_READ])
    return any(tokens.written(*found.span()).isascii() for found in _TELLING.all(tokens))
