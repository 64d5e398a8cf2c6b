"""Messages in English and Vietnamese. The English text is the key; `locale/vi.po` holds the Vietnamese."""

import gettext
import io
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal

from glossator.document import Failure

Language = Literal["en", "vi"]
CATALOGUES = Path(__file__).parent / "locale"


def N_(message: str) -> str:  # noqa: N802 (gettext's own name for it)
    """Mark a label for the catalogue. It is translated later, where it is shown."""
    return message


@cache
def catalogue(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    import polib

    # Compiled here, so that no binary copy can fall behind what the translators edit.
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(CATALOGUES / f"{language}.po")).to_binary()))


class Message:
    """Words that are put together before the reader's language is known. `str()` gives the English.

    A value may be another message, an error or a failure. Any other but a number or a date is kept as its text,
    so that a message can always cross to another process.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = {name: _kept(value) for name, value in values.items()}

    @classmethod
    def joined(cls, separator: str, parts: Iterable[object]) -> "Message":
        values = {f"part{number}": part for number, part in enumerate(parts)}
        return cls(separator.join(f"{{{name}}}" for name in values), **values)

    def __str__(self) -> str:
        return Translator().of(self)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


def _kept(value: object) -> Message | Failure | int | float | date | str:
    if isinstance(value, Exception) and isinstance(message := getattr(value, "message", None), Message):
        return message
    return value if isinstance(value, Message | Failure | int | float | date) else str(value)


@dataclass(frozen=True)
class Translator:
    language: Language = "en"

    def __call__(self, message: str, /, **values: object) -> str:
        return self._filled(catalogue(self.language).gettext(message) if message else "", values)

    def counted(self, one: str, several: str, count: int, /, **values: object) -> str:
        """The form that goes with the number, which both have as `{count}`."""
        return self._filled(catalogue(self.language).ngettext(one, several, count), {"count": count, **values})

    def within(self, context: str, message: str, /, **values: object) -> str:
        """For English that has another meaning elsewhere. The context says which is meant."""
        return self._filled(catalogue(self.language).pgettext(context, message), values)

    def of(self, told: object) -> str:
        """A message, an error or a failure in this language. Plain text stays as it is."""
        kept = _kept(told)
        if isinstance(kept, Failure):
            return str(Failure(kept.source, Exception(self.of(kept.error))))
        return self(kept.template, **kept.values) if isinstance(kept, Message) else str(kept)

    def day(self, day: date) -> str:
        return f"{day.day:02}/{day.month:02}/{day.year:04}" if self.language == "vi" else day.isoformat()

    def _filled(self, template: str, values: dict[str, object]) -> str:
        """Without values it is no template, and may have any braces."""
        return template.format_map({name: self._shown(value) for name, value in values.items()}) if values else template

    def _shown(self, value: object) -> object:
        if isinstance(value, date):
            return self.day(value)
        if isinstance(value, Message | Failure | Exception):
            return self.of(value)
        return _VietnameseNumber(value) if self.language == "vi" and isinstance(value, int | float) else value


@dataclass(frozen=True)
class _VietnameseNumber:
    """What is 1,234.5 in English is 1.234,5."""

    number: float

    def __format__(self, form: str) -> str:
        return format(self.number, form).translate(str.maketrans(",.", ".,"))
