"""The lexicon, from which the rules of this package take their words. Letter case is ignored."""

from pathlib import Path

from glossator.text.lexicon import Lexicon

LEXICON = Lexicon(*sorted(Path(__file__).with_name("lexicon").glob("*.toml")), capitals=True)
tokenize = LEXICON.tokens
rule = LEXICON.rule
