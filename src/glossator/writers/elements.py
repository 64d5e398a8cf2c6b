"""XML elements that any text can go into."""

from collections.abc import Mapping
from typing import TypeAlias

from lxml import etree
from lxml.builder import ElementMaker

from glossator.writers.wording import printable_part

Element: TypeAlias = etree._Element
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Vocabulary:
    """Makes the elements of one namespace. A character that XML forbids becomes U+FFFD."""

    def __init__(self, namespace: str, prefixes: Mapping[str | None, str], qualified: bool = False) -> None:
        self._make = ElementMaker(namespace=namespace, nsmap=dict(prefixes))
        self._qualifier = f"{{{namespace}}}" if qualified else ""

    def __call__(self, tag: str, /, *content: Element | str | None, **attributes: object) -> Element:
        """Content and attributes that are None are left out."""
        return self._make(
            tag,
            *(printable_part(item) if isinstance(item, str) else item for item in content if item is not None),
            {
                (name if name.startswith("{") else self._qualifier + name): printable_part(str(value))
                for name, value in attributes.items()
                if value is not None
            },
        )


def serialized(root: Element, indented: bool = False) -> bytes:
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True, pretty_print=indented))
