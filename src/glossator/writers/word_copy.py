"""A copy of a user's Word file, in which only the parts that were edited differ."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, count

from lxml import etree

from glossator.errors import OutputError
from glossator.writers.elements import Element

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_TYPES = "[Content_Types].xml"
_PART_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_RELATIONS = {
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main": (
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "http://purl.oclc.org/ooxml/officeDocument/relationships",
}
"""The namespace of relations that goes with each of Word's: the usual one, and that of "Strict Open XML"."""


class WordCopy:
    def __init__(self, original: bytes, source: str) -> None:
        self._source = source
        if not original.startswith(b"PK\x03\x04"):
            raise self._not_docx()
        try:
            with zipfile.ZipFile(io.BytesIO(original)) as package:
                self._members = {member.filename: (member, package.read(member)) for member in package.infolist()}
        except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
            raise self._damaged() from None
        self._trees: dict[str, tuple[Element, bytes]] = {}
        """Each part that was opened, and what it would be written as if it were left alone."""
        mains = [name for name in self._members if name.startswith("word/document") and name.endswith(".xml")]
        if not mains:
            raise self._not_docx()
        self._main = min(mains)
        document = self._part(self._main, "absent")
        self.namespace = str(etree.QName(document).namespace)
        self.body: Element = document.find("{*}body")
        if self.namespace not in _RELATIONS or self.body is None:
            raise self._damaged()
        self._types = self._part(_TYPES, f"{{{_PACKAGE}/content-types}}Types")
        if self._declared_type(self._main) not in (None, _PART_TYPE.format("document.main")):
            raise OutputError(
                "{file}: is a template or has macros; save it as a .docx, or use --format html or csv", file=source
            )
        self.notes = [self._part(name, "absent") for name in ("word/footnotes.xml", "word/endnotes.xml")]
        self.comments = self._comments()

    def _not_docx(self) -> OutputError:
        return OutputError(
            "{file}: only a .docx can have comments; for a .doc, a PDF or a text, use --format html or csv",
            file=self._source,
        )

    def _damaged(self) -> OutputError:
        return OutputError("{file}: the Word file is damaged or encrypted; use --format html or csv", file=self._source)

    def _part(self, name: str, root_if_absent: str) -> Element:
        if name not in self._members:
            namespace = etree.QName(root_if_absent).namespace
            prefixes = {"w" if namespace in _RELATIONS else None: namespace} if namespace else None
            root = etree.Element(root_if_absent, nsmap=prefixes)
        else:
            try:
                root = etree.fromstring(self._members[name][1], etree.XMLParser(resolve_entities=False))
            except etree.XMLSyntaxError:
                raise self._damaged() from None
        self._trees[name] = root, _written(root)
        return root

    def _declared_type(self, name: str) -> str | None:
        overrides = (one for one in self._types.iterfind("{*}Override") if one.get("PartName") == f"/{name}")
        return next((str(one.get("ContentType")) for one in overrides), None)

    def _comments(self) -> Element:
        """The part that the document has, or a new one that it is made to name."""
        kind = f"{_RELATIONS[self.namespace]}/comments"
        relations = self._part(
            f"word/_rels/{posixpath.basename(self._main)}.rels", f"{{{_PACKAGE}/relationships}}Relationships"
        )
        name = next((one.get("Target", "") for one in relations if one.get("Type") == kind), None)
        if name is None:
            taken = {member.lower() for member in self._members} | {one.get("Id") for one in relations}
            name = next(f"comments{n}.xml" for n in chain([""], count(1)) if f"word/comments{n}.xml" not in taken)
            number = next(f"rId{n}" for n in count(1) if f"rId{n}" not in taken)
            etree.SubElement(relations, f"{{{_PACKAGE}/relationships}}Relationship", Id=number, Type=kind, Target=name)
        name = posixpath.normpath(posixpath.join("/word", name)).lstrip("/")
        name = next((member for member in self._members if member.lower() == name.lower()), name)
        if not self._declared_type(name):
            override = {"PartName": f"/{name}", "ContentType": _PART_TYPE.format("comments")}
            etree.SubElement(self._types, f"{{{_PACKAGE}/content-types}}Override", override)
        return self._part(name, f"{{{self.namespace}}}comments")

    def fresh_ids(self) -> Iterator[int]:
        """Comments, bookmarks and tracked changes are numbered together."""
        attribute = f"{{{self.namespace}}}id"
        taken = {one.get(attribute) for root, _ in self._trees.values() for one in root.iter(etree.Element)}
        return (number for number in count() if str(number) not in taken)

    def saved(self) -> bytes:
        """It lacks the seal by which `files` knows a Word file of ours, so it is never written over."""
        members = dict(self._members)
        for name, (root, untouched) in self._trees.items():
            if (content := _written(root)) != untouched:
                members[name] = members[name][0] if name in members else zipfile.ZipInfo(name), content
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as package:
            for member, content in members.values():
                package.writestr(zipfile.ZipInfo(member.filename, member.date_time), content, zipfile.ZIP_DEFLATED)
        return file.getvalue()


def _written(root: Element) -> bytes:
    return bytes(etree.tostring(root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True))
