"""The lexicon, from which the rules of this package take their words."""

from pathlib import Path

from glossator.text.lexicon import Lexicon

LEXICON = Lexicon(Path(__file__).with_name("draft_words.toml"))
tokenize = LEXICON.tokens
rule = LEXICON.rule
