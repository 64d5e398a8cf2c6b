"""The properties of Word's XML that a paragraph or a run has of itself, or takes from its styles."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from glossator.readers.formats.package import Element, local_name

_LONGEST_CHAIN = 20  # a damaged file may base a style on itself
_OFF = ("0", "false", "off")
_LOOK = ("{*}rStyle", "{*}vanish", "{*}rFonts")


def attribute(element: Element | None, name: str = "val") -> str | None:
    """By local name, since Word has had three namespaces for the same vocabulary."""
    items = [] if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def value(element: Element, path: str) -> str | None:
    return attribute(element.find("/".join(f"{{*}}{step}" for step in path.split("/"))))


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in _OFF


class Look(NamedTuple):
    """What decides the words that a run shows."""

    hidden: bool
    font: str


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in part.iter("{*}style")}
        defaults = (name for name, style in self._styles.items() if attribute(style, "default") not in (None, *_OFF))
        self._normal = next((name for name in defaults if attribute(self._styles[name], "type") == "paragraph"), None)
        self._inherited = cache(self._look_of_style)

    def of_paragraph(self, paragraph: Element) -> str | None:
        return value(paragraph, "pPr/pStyle") or self._normal

    def chain(self, name: str | None) -> Iterator[Element]:
        """A style, and then those on which it is based."""
        for _ in range(_LONGEST_CHAIN):
            if name is None or (style := self._styles.get(name)) is None:
                return
            yield style
            name = value(style, "basedOn")

    def look(self, properties: Element | None, paragraph_style: str | None, table_style: str | None) -> Look:
        """Hiding is a toggle (ECMA-376, 17.7.3): two styles that hide cancel out, and a run's own setting is final."""
        around = self._inherited(paragraph_style)
        if self._inherited(table_style).hidden:
            around = around._replace(hidden=not around.hidden)
        if properties is None:
            return around
        own = {local_name(node): node for node in properties.iterchildren(*_LOOK)}
        styled = self._inherited(attribute(own.get("rStyle")))
        hidden = is_on(own["vanish"]) if "vanish" in own else styled.hidden != around.hidden
        return Look(hidden, attribute(own.get("rFonts"), "ascii") or styled.font or around.font)

    def _look_of_style(self, name: str | None) -> Look:
        """Along a chain nothing toggles: the nearest style that speaks decides."""
        chain = list(self.chain(name))
        switches = (switch for style in chain for switch in style.iterfind("{*}rPr/{*}vanish"))
        fonts = (attribute(style.find("{*}rPr/{*}rFonts"), "ascii") for style in chain)
        return Look(is_on(next(switches, None)), next(filter(None, fonts), ""))
