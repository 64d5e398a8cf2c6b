"""Mark the words that each comment is on, in the XML of a Word file. Runs are split, and no word changes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import deepcopy

from lxml import etree

from glossator.writers.elements import XML_SPACE, Element, Vocabulary
from glossator.writers.word_alignment import Character, Stretch

_ONLY_TEXT = {"dataBinding", "text", "comboBox", "dropDownList", "date"}
"""The kinds of content control that hold nothing but text."""


class Ranges:
    def __init__(self, namespace: str, fresh_ids: Iterator[int]) -> None:
        self._w = Vocabulary(namespace, {"w": namespace}, qualified=True)
        self._run, self._paragraph, self._control, self._id = (f"{{{namespace}}}{n}" for n in ("r", "p", "sdt", "id"))
        self._fresh_ids = fresh_ids

    def can_mark(self, stretch: Stretch) -> bool:
        return all(next(self._holder(one).iterancestors(self._paragraph), None) is not None for one in stretch)

    def mark(self, stretches: Mapping[int, Stretch]) -> None:
        """By the id of each one's comment. All are marked at once, since a split moves the characters after it."""
        cuts: defaultdict[tuple[Element, int], list[Element]] = defaultdict(list)
        ends = {number: self._w("commentRangeEnd", id=number) for number in stretches}
        for number, (_, last) in stretches.items():
            if (holder := self._holder(last)) is last.element:
                cuts[holder, last.offset + 1].append(ends[number])
            else:
                holder.addnext(ends[number])
        for number, (first, _) in stretches.items():
            start = self._w("commentRangeStart", id=number)
            if (holder := self._holder(first)) is first.element:
                cuts[holder, first.offset].append(start)
            else:
                holder.addprevious(start)
        for (element, offset), marks in sorted(cuts.items(), key=lambda cut: -cut[0][1]):
            self._insert(element, offset, marks)
        for number, end in ends.items():
            # A comment goes when its reference does, so that stands outside any link, field or tracked insertion.
            outermost = next(one for one in (end, *end.iterancestors()) if one.getparent().tag == self._paragraph)
            outermost.addnext(self._w("r", self._w("commentReference", id=number)))

    def _holder(self, character: Character) -> Element:
        """Its own element, or the text box, formula or control around it, inside which a comment is not safe."""
        holder = element = character.element
        run = element.getparent()
        for outer in element.iterancestors():
            is_formula = etree.QName(outer).localname in ("oMath", "oMathPara")
            if (outer.tag == self._run and outer is not run) or is_formula or self._holds_only_text(outer):
                holder = outer
        return holder

    def _holds_only_text(self, element: Element) -> bool:
        kinds = element.iterfind("{*}sdtPr/*") if element.tag == self._control else ()
        return any(etree.QName(kind).localname in _ONLY_TEXT for kind in kinds)

    def _insert(self, element: Element, offset: int, marks: list[Element]) -> None:
        """The element keeps the text before the offset."""
        run, text = element.getparent(), element.text or ""
        if 0 < offset < len(text):
            rest = element.makeelement(element.tag)
            element.text, rest.text = text[:offset], text[offset:]
            element.addnext(rest)
            for half in (element, rest):
                half.set(XML_SPACE, "preserve")
        content = [child for child in run if child is not run.find("{*}rPr")]
        cut = content.index(element) + bool(offset)
        if not cut:
            for mark in marks:
                run.addprevious(mark)
            return
        for following in reversed([*marks, *([self._like(run, content[cut:])] if content[cut:] else [])]):
            run.addnext(following)

    def _like(self, run: Element, content: list[Element]) -> Element:
        twin = run.makeelement(run.tag, run.attrib)
        twin.extend(map(deepcopy, run.iterfind("{*}rPr")))
        for change in twin.iterfind(f".//*[@{self._id}]"):  # a tracked change of format has an id of its own
            change.set(self._id, str(next(self._fresh_ids)))
        twin.extend(content)
        return twin
