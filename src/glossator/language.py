"""Messages in English and Vietnamese. The English text is the key; `locale/vi.po` holds the Vietnamese."""

import gettext
import io
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["en", "vi"]
CATALOGUES = Path(__file__).parent / "locale"


@cache
def catalogue(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    import polib

    # Compiled here, so that no binary copy can fall behind what the translators edit.
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(CATALOGUES / f"{language}.po")).to_binary()))


@dataclass(frozen=True)
class Translator:
    language: Language = "en"

    def __call__(self, message: str, **values: object) -> str:
        template = catalogue(self.language).gettext(message) if message else ""
        return template.format(**{name: self.day(v) if isinstance(v, date) else v for name, v in values.items()})

    def day(self, day: date) -> str:
        return day.strftime("%d/%m/%Y") if self.language == "vi" else day.isoformat()
