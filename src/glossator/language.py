"""Messages in English and Vietnamese. The English text is the key; `vi.toml` holds the Vietnamese."""

import tomllib
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["en", "vi"]


@cache
def vietnamese() -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "vi.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Translator:
    language: Language = "en"

    def __call__(self, message: str, **values: object) -> str:
        template = vietnamese().get(message, message) if self.language == "vi" else message
        return template.format(**{name: self.day(v) if isinstance(v, date) else v for name, v in values.items()})

    def day(self, day: date) -> str:
        return day.strftime("%d/%m/%Y") if self.language == "vi" else day.isoformat()
