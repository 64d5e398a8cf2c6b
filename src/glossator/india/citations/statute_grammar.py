"""The lexicon from which the rules for statutes and provisions take their words."""

from pathlib import Path

from glossator.text.lexicon import Lexicon

LEXICON = Lexicon(Path(__file__).with_name("statute_words.toml"))
tokenize = LEXICON.tokens
rule = LEXICON.rule
