"""Judgments with their reporter's summary: a line of JSON for each, with its `text` and its `headnote`."""

from pathlib import Path

import msgspec

from glossator.errors import CorpusError, ReadError
from glossator.india.structure.sentences import split
from glossator.readers import read_text
from glossator.training.json_lines import read_lines


class Reported(msgspec.Struct, frozen=True):
    text: str
    headnote: str

    def sentences(self) -> list[str]:
        """As a brief meets them. None, if the text cannot be read."""
        try:
            body = read_text(self.text).body
        except ReadError:
            return []
        return [body[start:end] for start, end in split(body)]


def read_reported(corpus: Path, split: str) -> list[Reported]:
    """A file, or a folder's file of that split."""
    judgments = [one for _, one in read_lines(corpus, split, Reported) if one.text.strip() and one.headnote.strip()]
    if not judgments:
        raise CorpusError(f"{corpus}: holds no judgment with a headnote")
    return judgments
