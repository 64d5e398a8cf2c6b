"""The lexicon, from which every rule of this package takes its words."""

from functools import lru_cache, partial
from pathlib import Path

from glossator.text.lexicon import Lexicon

LEXICON = Lexicon(Path(__file__).with_name("lexicon.toml"))
tokenize = LEXICON.tokens
tokenize_document = lru_cache(maxsize=1)(tokenize)
"""For a whole text, which one stage after another asks for."""
rule = LEXICON.rule
"""For wording that accents tell apart: trừ (except) is not trú (reside)."""
loose_rule = partial(LEXICON.rule, any_accents=True)
"""For citations, which people and OCR write with any accents or none."""
