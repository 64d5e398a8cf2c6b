"""What an upload is called. A name is only ever shown: no file is opened by it, and it never reads as a path."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from glossator.vietnam.front import unaccent

_LONGEST_NAME, _LONGEST_OPENING = 200, 60
_MOTTO = re.compile(r"\W*cong hoa xa hoi chu nghia viet nam\W+doc lap\W+tu do\W+hanh phuc[\W_]+(?:o0o[\W_]+)?(?=\w)")


def of_files(paths: Sequence[str]) -> list[str]:
    """Namesakes are told apart by their folders, or else by a number."""
    steps = [re.split(r"[/\\]", path) for path in paths]
    namesakes = Counter(path[-1] for path in steps)
    names: list[str] = []
    for path in steps:
        name = " › ".join(path if namesakes[path[-1]] > 1 else path[-1:])[-_LONGEST_NAME:]
        suffix, number, free = PurePath(name).suffix, 1, name
        while free in names:
            number += 1
            free = f"{name.removesuffix(suffix)} ({number}){suffix}"
        names.append(free)
    return names


def of_text(text: str) -> str:
    """Its opening words, in quotation marks. The national motto opens every contract, and so names none."""
    if motto := _MOTTO.match(unaccent(text[:_LONGEST_NAME])):
        text = text[motto.end() :]
    opening = " ".join(text.split(maxsplit=_LONGEST_OPENING)[:_LONGEST_OPENING])
    if len(opening) > _LONGEST_OPENING:
        opening = f"{opening[: _LONGEST_OPENING + 1].rsplit(' ', 1)[0]} …"
    opening = opening.encode(errors="replace").decode()  # JSON can carry half a character
    return f"“{opening}”".replace("/", "\N{DIVISION SLASH}").replace("\\", "\N{SET MINUS}")
